"""Runs pytest in rounds, and reports to bin/grade-pytest.c.

A round is a fork that collects the tests and runs those that are left. It ends after a test in
which student code crashed, or is killed in one that does not end. The next test then starts as the
first did.

The report is JSON lines:

    {"tests": [...], "uncounted": why, if some could not be listed}    once, first
    {"test": its index, "share": 0 to 1, "check": its check line, without points}
    {"leaderboard": ...}                                               as a checker prints it
    {"cut_short": true}                                                the wall clock ended a test
"""
from __future__ import annotations

import fcntl
import json
import os
import select
import shutil
import signal
import sys
import tempfile
import time
from typing import Any, Iterator, NoReturn

from .. import patches, report, step
from ..failures import stop
from ..session import session_for
from ..work import WORK
from . import paths
from .programs import Programs
from .sides import HOME, IN_STEP, Sides, within

_FAULT = 2
_SETTINGS_FILES = ("pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_LOADING = 20  # More seconds for a test file than for a test, since it may import large libraries.
_KEPT_BYTES = 2000  # Of what a test itself printed.


def _send(line: dict[str, Any]) -> None:
    text = json.dumps(line, ensure_ascii=False) + "\n"
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()


def _pytest_arguments(sides: Sides, temporary: str) -> list[str]:
    """Left alone, pytest would look for settings and conftest.py in all folders above."""
    folders = [sides.folders[0]]
    while IN_STEP and within(os.path.dirname(folders[-1]), HOME):
        folders.append(os.path.dirname(folders[-1]))
    files = (os.path.join(folder, name) for folder in folders for name in _SETTINGS_FILES)
    return ["-c", next(filter(os.path.isfile, files), os.devnull), "--rootdir", HOME,
            "--confcutdir", HOME if IN_STEP else os.path.commonpath(sides.folders),
            "--basetemp", os.path.join(temporary, "pytest"), "--capture=no", "--tb=native", "-qq",
            "--no-header", "-p", "no:cacheprovider", "-p", "no:faulthandler",
            *(f"--ignore={HOME}/{name}" for name in ("work", "given") if IN_STEP), *sides.tests]


class Rounds:
    def __init__(self, sides: Sides, timeout: float) -> None:
        self._sides = sides
        self._timeout = timeout
        self._patience = 3 * timeout + 2  # More than grade-run gives a call that only waits.
        self._tests: dict[str, Any] | None = None
        self._done: set[str] = set()
        self._broken: dict[str, str] = {}
        self._loading: str | None = None
        self._running: str | None = None
        # Holds what a round prints. One that is appended to can be emptied at any time.
        self._printed = tempfile.TemporaryFile(buffering=0)
        fcntl.fcntl(self._printed, fcntl.F_SETFL, os.O_APPEND)

    def run(self) -> None:
        while self._tests is None or self._tests.keys() - self._done:
            progress = len(self._done) + len(self._broken)
            self._round()
            if self._tests is None and progress == len(self._done) + len(self._broken):
                stop(f"pytest did not list the tests:\n{self._take_printed()}")
            if self._tests and progress == len(self._done) + len(self._broken):
                for key in [key for key in self._tests if key not in self._done]:
                    self._end(key, 0, "the test could not be run again after an earlier crash")

    def _round(self) -> None:
        # In a step only work/ is open to both the tests and student code.
        temporary = tempfile.mkdtemp(prefix=".tmp-", dir=WORK if IN_STEP else None)
        reader, writer = os.pipe()
        pid = os.fork()
        if not pid:
            os.close(reader)
            self._be_round(writer, temporary)
        os.close(writer)
        self._loading = self._running = None
        why, late = "the test was ended before it finished", False
        try:
            for message in self._messages(reader):
                self._hear(message)
        except TimeoutError:
            why, late = f"the test did not finish in {self._patience:g} s", True
            os.kill(pid, signal.SIGKILL)
        os.close(reader)
        status = os.waitpid(pid, 0)[1]
        shutil.rmtree(temporary, ignore_errors=True)
        if os.WIFEXITED(status) and os.WEXITSTATUS(status) == _FAULT:
            report.log(self._take_printed(8000))
            os._exit(_FAULT)
        if late:
            _send({"cut_short": True})
        if self._running:
            report.log(self._take_printed())
            self._end(self._running, 0, why)
        elif self._loading:
            self._broken.setdefault(self._loading, "your code kept the tests from loading")

    def _be_round(self, writer: int, temporary: str) -> NoReturn:
        import pytest

        from .plugin import Plugin

        def tell(**message: object) -> None:
            with patches.Lifted():  # A test's patch of open or print may outlast it.
                if "began" in message or "ended" in message:
                    printing.flush()
                    message["said"] = self._take_printed()
                print(json.dumps(message), file=pipe, flush=True)

        pipe, printing = open(writer, "w"), sys.stdout
        for stream in (1, 2):
            os.dup2(self._printed.fileno(), stream)
        tempfile.tempdir = temporary
        session, programs = session_for(self._timeout), Programs(self._timeout)
        session.raises_exits = True
        programs.install()
        paths.share_folder(session)
        pytest.main(_pytest_arguments(self._sides, temporary),
                    [Plugin(self._sides, session, programs, tell, self._broken, self._done)])
        programs.end_all()
        session.close()
        printing.flush()
        tell(over=True)
        os._exit(0)

    def _messages(self, reader: int) -> Iterator[dict[str, Any]]:
        """Until the round is over. Something that it forked may keep the pipe open."""
        unread = b""
        while True:
            deadline = time.monotonic() + self._patience + (0 if self._running else _LOADING)
            while b"\n" not in unread:
                if not select.select([reader], [], [], max(0, deadline - time.monotonic()))[0]:
                    raise TimeoutError
                data = os.read(reader, 1 << 16)
                if not data:
                    return
                unread += data
            line, _, unread = unread.partition(b"\n")
            message = json.loads(line)
            if "over" in message:
                return
            yield message

    def _hear(self, message: dict[str, Any]) -> None:
        if "loading" in message:
            self._loading = message["loading"]
        elif "broken" in message:
            self._broken[message["broken"]] = message["why"]
        elif "began" in message:
            self._running = message["began"]
        elif "tests" in message and self._tests is None:
            self._list(message["tests"], message["uncounted"])
        elif "ended" in message:
            self._running = None
            if message.get("leaderboard"):
                _send(message["leaderboard"])
            self._end(message["ended"], message["share"], message["why"], message["said"],
                      message.get("printed", ""))

    def _list(self, tests: list[Any], uncounted: str | None) -> None:
        scored = [test for test in tests if test["scored"]]
        if not scored and uncounted is None:
            stop(f"there is no test in {', '.join(map(os.path.relpath, self._sides.tests))}")
        for number, test in enumerate(scored):
            test["number"] = number
        self._tests = {test["key"]: test for test in tests}
        _send({"tests": scored, "uncounted": uncounted})

    def _end(self, key: str, share: float, why: str, said: str = "", printed: str = "") -> None:
        """said is what the test printed, and printed what student code did."""
        self._done.add(key)
        test = (self._tests or {}).get(key)
        if not test or not test["scored"]:
            return
        shown = "\n".join(filter(None, [said, printed and "Your code printed:\n" + printed]))
        if step.SECRET or test["hide_errors"]:
            if share < 1:
                report.log(f"{test['name']}: {why}\n{shown}".rstrip())
            why, shown = why and str(test["hide_errors"] or why), ""
        note = report.shorten(f"{why}\n{shown}".strip().replace(WORK + "/", ""))
        _send({"check": {**test["line"], "note": note}, "test": test["number"], "share": share})

    def _take_printed(self, most: int = _KEPT_BYTES) -> str:
        file = self._printed.fileno()
        text = os.pread(file, most, max(0, os.fstat(file).st_size - most))
        os.ftruncate(file, 0)
        return text.decode(errors="replace").strip()


def main() -> None:
    timeout, *tests = sys.argv[1:]
    sides = Sides(tests)
    if IN_STEP:
        sys.path.append(HOME)
    else:
        sys.path[:] = [folder for folder in sys.path
                       if not sides.is_students(os.path.realpath(folder))
                       or within(__file__, folder)]
    paths.install()
    try:
        from . import plugin  # noqa: F401 (once for all rounds)
    except ImportError as error:
        stop(f"{sys.executable} lacks pytest: {error}. Add python3-pytest to the lab's PACKAGES, "
             "and install it.")
    sys.dont_write_bytecode = True
    Rounds(sides, float(timeout)).run()
    os._exit(0)
