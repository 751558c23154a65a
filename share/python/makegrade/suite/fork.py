"""The process of one round, its temporary folder, and the messages that it sends."""
from __future__ import annotations

import json
import os
import select
import shutil
import signal
import tempfile
import time
from typing import Any, Callable, Iterator

from ..work import WORK
from .sides import IN_STEP


class Fork:
    def __init__(self, job: Callable[[Fork], None]) -> None:
        # In a step only work/ is open to both the tests and student code.
        self.temporary = tempfile.mkdtemp(prefix=".tmp-", dir=WORK if IN_STEP else None)
        self._reader, writer = os.pipe()
        self._gate, self._opener = os.pipe()
        self._pid = os.fork()
        if not self._pid:
            os.setpgid(0, 0)
            os.close(self._reader)
            os.close(self._opener)
            self._pipe = open(writer, "w")
            job(self)
            self.tell({"over": True})
            os._exit(0)
        os.close(writer)

    def tell(self, message: dict[str, object], wait: bool = False) -> None:
        """In the fork. With wait, it returns once the parent has called proceed()."""
        self._pipe.write(json.dumps(message) + "\n")
        self._pipe.flush()
        if wait and not os.read(self._gate, 1):  # The parent has stopped.
            os._exit(1)

    def proceed(self) -> None:
        os.write(self._opener, b"\n")

    def messages(self, patience: Callable[[], float]) -> Iterator[dict[str, Any]]:
        """Until the job is over, or TimeoutError. Something that it forked may hold the pipe."""
        unread = b""
        while True:
            deadline = time.monotonic() + patience()
            while b"\n" not in unread:
                seconds = max(0, deadline - time.monotonic())
                if not select.select([self._reader], [], [], seconds)[0]:
                    raise TimeoutError
                data = os.read(self._reader, 1 << 16)
                if not data:
                    return
                unread += data
            line, _, unread = unread.partition(b"\n")
            message = json.loads(line)
            if "over" in message:
                return
            yield message

    def end(self, kill: bool) -> int | None:
        """Its exit status. Killing also stops its programs, which would use up the step's time."""
        if kill:
            os.kill(self._pid, signal.SIGKILL)
            os.killpg(self._pid, signal.SIGTERM)
        for end in (self._reader, self._gate, self._opener):
            os.close(end)
        status = os.waitpid(self._pid, 0)[1]
        shutil.rmtree(self.temporary, ignore_errors=True)
        return os.WEXITSTATUS(status) if os.WIFEXITED(status) else None
