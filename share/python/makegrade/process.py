"""One run of the worker under grade-run: starts it, moves bytes, and learns how it ended."""
from __future__ import annotations

import marshal
import os
import sys

from . import decoding, places, report, wire
from .failures import stop, student_error
from .step import CONFINED
from .work import WORK, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_CHUNK = 1 << 16
# Each comes after those that it imports.
_WORKER_MODULES = ("work", "subclasses", "raised", "arrays", "views", "symbolic", "kinds", "wire",
                   "encoding", "decoding", "places", "loader", "traits", "proxy", "shared", "tasks",
                   "worker")
# Never the whole prefix: after `python3 -m venv .` that is the lab, answers and all.
_PREFIX_PARTS = ("bin", "lib", "lib64", "pyvenv.cfg", "share/zoneinfo")
# Confined code cannot read this package, so its code arrives on standard input. work/ leaves the
# import path first, or a student's file could stand in for a module that the worker needs. Its
# modules keep a copy of the built-ins, which the checker may patch.
_BOOT = """import sys
sys.path[:] = filter(None, sys.path)
import marshal
def boot(size):
    data = b""
    while len(data) < size:
        data += sys.stdin.buffer.raw.read(size - len(data)) or sys.exit()
    return data
sys.modules["makegrade"] = type(sys)("makegrade")
def install(data, built_ins=dict(vars(__builtins__))):
    for name, code in marshal.loads(data):
        if name not in sys.modules:
            module = sys.modules[name] = type(sys)(name)
            module.__package__, module.__file__ = name.rpartition(".")[0], code.co_filename
            module.__builtins__ = built_ins
            exec(code, vars(module))
    return sys.modules[name].Worker
install(boot(int(boot(10))))(install).serve()"""


class Ended(Exception):
    """The worker is gone."""


class Garbled(Exception):
    """The worker's replies hold something that it did not write."""


def worker_modules(parts: tuple[str, ...]) -> bytes:
    """marshal is safe in this direction, and saves the worker from compiling."""
    loader = library("_frozen_importlib_external").SourceFileLoader
    modules = []
    for part in parts:
        name, file = f"makegrade.{part}", f"{os.path.dirname(__file__)}/{part.replace('.', '/')}.py"
        modules.append((name, loader(name, file).get_code(name)))
    return marshal.dumps(modules)


def _worker_code() -> bytes:
    data = worker_modules(_WORKER_MODULES)
    return b"%10d" % len(data) + data


def interpreter_reads() -> list[str]:
    """The options with which grade-run lets confined code run this Python."""
    options = []
    for prefix in sorted({sys.prefix, sys.base_prefix} - {"/usr"}):
        for path in filter(os.path.exists, (os.path.join(prefix, part) for part in _PREFIX_PARTS)):
            options += ["--read", path]
    return options


def _command(timeout: float, status: int, control: int) -> list[str]:
    return ["grade-run", "--timeout", f"{timeout:f}", "--status", str(status),
            "--control", str(control), *interpreter_reads(),
            "--", sys.executable, "-Bu", "-Xutf8", "-c", _BOOT]


def _environment() -> dict[str, str]:
    """Drops PYTHON* variables here, since -E would also drop grade-run's fixed hash seed."""
    return {name: value for name, value in os.environ.items()
            if not name.startswith("PYTHON") or name in ("PYTHONHOME", "PYTHONUSERBASE")}


def _before_mark(text: bytes) -> int:
    """How much of text is surely printed, since a read may stop in the middle of the mark."""
    starts = range(max(0, len(text) - len(wire.END_OF_PRINTS)), len(text))
    return next((at for at in starts if wire.END_OF_PRINTS.startswith(text[at:])), len(text))


def _parse_status(line: bytes) -> Any:
    return library("json").loads(line) if line else {"launched": False, "ending": "no status"}


def _cannot_run(status: Any) -> NoReturn:
    stop(f"grade-run could not run {sys.executable}: {status['ending']}\n{report.printed.take()}")


class Process:
    def __init__(self, timeout: float) -> None:
        try:
            self._spawn(timeout)
        except OSError as error:
            stop(f"cannot start grade-run: {error.strerror}. Run this checker through make, "
                 "or put makegrade's programs on PATH.")
        os.set_blocking(self._requests, False)
        self._poll = library("select").poll()
        self._readers = {self._replies, self._prints}
        for reader in self._readers:
            self._poll.register(reader, library("select").POLLIN)
        self._unsent = memoryview(_worker_code())
        self._received = bytearray()
        self._held_prints = b""
        self._as_other_user = CONFINED and os.geteuid() == 0
        self._status_start = b""
        self._marks = 0
        self._open_calls = 0
        self._work = WORK  # As the worker sees it, which under confinement may be a copy.

    def _spawn(self, timeout: float) -> None:
        stdin, self._requests = os.pipe()
        control, self._control = os.pipe()
        self._replies, stdout = os.pipe()
        self._prints, stderr = os.pipe()
        self._status, status = os.pipe()
        os.set_inheritable(status, True)
        os.set_inheritable(control, True)
        moves = [(os.POSIX_SPAWN_DUP2, *move) for move in ((stdin, 0), (stdout, 1), (stderr, 2))]
        self._pid = os.posix_spawnp("grade-run", _command(timeout, status, control),
                                    _environment(), file_actions=moves)
        for end in (stdin, stdout, stderr, status, control):
            os.close(end)

    def send(self, body: bytes) -> None:
        """Queues a message, which is written while the next reply is awaited."""
        if self._as_other_user:
            self._hand_over()
        self._unsent = memoryview(wire.frame(body))

    def _hand_over(self) -> None:
        """Waits until the files that the checker has made in work/ are the worker's."""
        self._tell_grade_run(b"h")
        self._poll.register(self._status, library("select").POLLIN)
        ready: list[int] = []
        while self._status not in ready:
            ready = [end for end, _ in self._poll.poll()]
            for end in self._readers.intersection(ready):
                self._read(end)
        self._poll.unregister(self._status)
        self._status_start += os.read(self._status, 1).strip()

    def begin_call(self, request: bytes) -> None:
        """A call within a call, made by a function of the checker's, shares its budget."""
        if not self._open_calls:
            self._tell_grade_run(b"r")
        self._open_calls += 1
        self.send(request)

    def end_call(self) -> None:
        while not self._marks:
            self._transfer()
        self._marks = 0
        self._open_calls -= 1
        if not self._open_calls:
            self._tell_grade_run(b"p")

    def _tell_grade_run(self, command: bytes) -> None:
        try:
            os.write(self._control, command)
        except BrokenPipeError:  # The next read reports that the worker has ended.
            pass

    def receive(self) -> bytes:
        """The next reply. Raises Ended, Garbled or wire.TooLarge if there is none."""
        self._wait_for(wire.FRAME.size)
        magic, size = wire.FRAME.unpack_from(self._received)
        if magic != wire.MAGIC:
            if places.FATAL.startswith(self._received[:len(places.FATAL)]):
                self._wait_for(_CHUNK)  # Waits for the rest of the crash dump, and the end.
            raise Garbled
        if size > wire.MAX_BYTES:
            raise wire.TooLarge
        end = wire.FRAME.size + size
        self._wait_for(end)
        body = bytes(memoryview(self._received)[wire.FRAME.size:end])
        del self._received[:end]
        return body

    def _wait_for(self, size: int) -> None:
        while len(self._received) < size:
            self._transfer()

    def _transfer(self) -> None:
        """Serves all three pipes, since the worker may be blocked on any of them."""
        if not self._readers:
            raise Ended
        if len(self._received) > wire.MAX_BYTES + 2 * _CHUNK:
            raise Garbled
        if self._unsent:
            self._write()
        for end, _ in self._poll.poll():
            if end in self._readers:
                self._read(end)

    def _write(self) -> None:
        self._poll.register(self._requests, library("select").POLLOUT)
        try:
            self._unsent = self._unsent[os.write(self._requests, self._unsent):]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._poll.unregister(self._requests)

    def _read(self, end: int) -> None:
        data = os.read(end, _CHUNK)
        if not data:
            self._readers.remove(end)
            self._poll.unregister(end)
        if end == self._replies:
            self._received += data
            return
        before, mark, after = (self._held_prints + data).partition(wire.END_OF_PRINTS)
        self._marks += bool(mark)
        text = before + after
        shown = len(text) if mark or not data else _before_mark(text)
        report.printed.add(text[:shown])
        self._held_prints = text[shown:]

    def close(self) -> bytes:
        """Ends the run, if it has not ended, and gives grade-run's status line."""
        os.close(self._control)
        while self._prints in self._readers:
            for end, _ in self._poll.poll():
                if end in self._readers:
                    self._read(end)
        with open(self._status, "rb") as file:
            status = (self._status_start + file.read()).strip()
        for end in (self._requests, self._replies, self._prints):
            os.close(end)
        os.waitpid(self._pid, 0)
        return status

    def await_ready(self) -> None:
        """No student code has run yet, so a failure here is never its fault."""
        try:
            _, self._work = decoding.decode(self.receive())
        except (Ended, Garbled):
            _cannot_run(_parse_status(self.close()))

    def ending(self, last_seen: str) -> Exception:
        """Closes a run that has Ended, and says why it did."""
        status = _parse_status(self.close())
        if not status["launched"]:
            _cannot_run(status)
        headline = f"your code {status['ending'] or 'ended the program before it returned'}"
        if status["status"] in (124, 137) and not status["exited"]:
            return student_error(headline + last_seen, headline)
        # Student code picks its exit status, so even that could spell out a hidden input.
        place = places.of_fatal_error(bytes(self._received[:_CHUNK]), self._work)
        return student_error(headline + place, "your code crashed or exited")
