"""The checker's side of student(): makes calls, and starts afresh after a crash."""
from __future__ import annotations

import marshal
import sys

from . import decoding, encoding, kinds, patches, raised, report, subclasses, surroundings, wire
from .checks import Attempt
from .failures import StudentError, blame, is_blamed, stop, stop_if_machines, student_error
from .handle import LOST, Handle, Reference, reference
from .loans import Loans, as_called_from, can_cross
from .operators import handle_class
from .process import Ended, Garbled, Process
from .registry import Registry
from .shared import Shared
from .turns import stand_aside, turn
from .typeof import BUILTINS, TYPE
from .work import is_notebook, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    from .kinds import Split
    from .notebook.running import Running

RUN_CELL = "makegrade.notebook.kernel.run_cell"
_LOOKUPS = ("import", "attribute", "getattr", "type")
_GARBLED = "your code wrote to a file descriptor that it did not open, so its answer was lost"
_TANGLED = "your code changed its argument so that it holds itself or is nested too deeply to check"
_TOO_LARGE = (f"your code's answer is too large to check: the limit is {wire.MAX_BYTES >> 20} MiB "
              f"or {wire.MAX_VALUES:,} values")


class Session:
    """Student code under one time limit. Its modules share a process, as they would a program."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.bytes_received = 0
        self.losses = 0  # How often the process has ended, with all its objects.
        self.calls = 0  # Under way. A thread that a test has given up on may be left in one.
        self.answers = 0  # How often student code has told more than where to find something.
        # Tests written for one process expect SystemExit, which would end a plain checker, and
        # that an object's list is the list itself.
        self.as_one_process = False
        self.shared = Shared(self._ask)
        self._process: Process | None = None
        self._serial = 0
        self._last_seen = ""
        self._decoding = 0
        self._handles = Registry(self, None)
        self._loans = Loans()
        self.patches_at_import: dict[str, list[patches.Patch]] = {}
        self._modules: dict[str, Handle] = {}
        self._imported: dict[str, object] = {}
        self._failed_imports: dict[str, Exception] = {}
        self._notebooks: dict[str, Running] = {}

    def load(self, module: str) -> Any:
        """A failure is remembered, since an import that loops would use up the step's time."""
        if module not in self._failed_imports:
            try:
                if module not in self._imported:
                    self._imported[module] = self._import(module)
                return self._imported[module]
            except Exception as error:
                self._failed_imports[module] = error
        raise self._failed_imports[module].with_traceback(None)

    def _import(self, module: str) -> object:
        if module not in self._notebooks:
            if not is_notebook(module):
                return self.request("import", [module])
            from .notebook.module import load
            self._notebooks[module] = load(self, module)
        self._notebooks[module].revive()
        return self._notebooks[module].module

    def module(self, path: str) -> Handle:
        """A handle that imports the module at its first use, and again after a crash."""
        if path not in self._modules:
            target = Reference(self, None, 0, "module", False)
            target.find_again = lambda: self.load(path)
            self._modules[path] = handle_class("module", "__hash__ module")(target)
        return self._modules[path]

    def load_again(self, module: str) -> None:
        """Runs the module now, even if it has run before, under the patches now in force."""
        self.patches_at_import[module] = patches.current()
        if self._notebooks.pop(module, None):
            self._imported.pop(module, None)
            if module in self._modules:
                reference(self._modules[module]).process = None
        elif module in self._imported:
            self.request("importlib.reload", [self._imported[module]])
        elif not isinstance(self._failed_imports.get(module), StudentError):
            self._failed_imports.pop(module, None)
        self.load(module)

    def request(self, operation: str, operands: Sequence[object], names: Sequence[str] = ()) -> Any:
        """Runs one of the worker's operations; names are those of the last operands."""
        with turn:
            self.shared.send_changes()
            try:
                value = self._ask(operation, operands, names)
            finally:
                if operation not in _LOOKUPS:
                    self.shared.fetch_changes()
        if operation not in _LOOKUPS or operation == "attribute" and not _is_definition(value):
            self.answers += 1
        return value

    def _ask(self, operation: str, operands: Sequence[object], names: Sequence[str] = ()) -> Any:
        if patches.Lifted.active:  # Such as the import that another request has to wait for.
            return patches.Lifted.active.suspended(lambda: self._ask(operation, operands, names))
        if operation == "setattr" and operands[1] == "super":
            self._loans.parents.add(id(operands[2]))
        for operand in operands:
            if not can_cross(operand):
                stop(f"cannot send a {type(operand).__name__} to student code, which could reach "
                     "the checker's variables through it")
        patched = patches.current()
        if operation in ("import", RUN_CELL):  # It may have been put off, or come after a crash.
            patched = self.patches_at_import.get(str(operands[0]), patched)
        self.calls += 1
        try:
            with patches.Lifted() as lifted:
                plain_names = tuple(map(str.__str__, names))
                return self._request(operation, tuple(operands), plain_names, patched, lifted)
        finally:
            self.calls -= 1

    def _request(self, operation: str, operands: tuple[object, ...], names: tuple[str, ...],
                 patched: list[patches.Patch], lifted: patches.Lifted) -> Any:
        sent, around = self._message(operands), surroundings.describe(patched, operation == "call")
        encoded = bytes(self._message(around)) if any(around) else b""
        process = self._process or self._start()
        serial = self._serial = self._serial + 1
        # While a key is being hashed, the reply that is being read may still name them.
        released = [] if self._decoding else self._handles.take_released()
        process.begin_call(marshal.dumps(
            (serial, released, operation, bytes(sent), names, encoded)))
        try:
            failed, value = self._read_reply(self._await_reply(process, serial, lifted), sent)
        except Ended:
            self._forget()
            raise process.ending(self._last_seen) from None
        except Exception as error:
            if is_blamed(error):
                raise
            self.close()
            raise student_error(_TOO_LARGE if type(error) is wire.TooLarge else _GARBLED) from error
        except BaseException:  # Such as pytest.fail() in a mock, which leaves the call unfinished.
            self.close()
            raise
        if failed:
            raise value
        return value

    def _start(self) -> Process:
        process = Process(self.timeout)
        process.await_ready()
        self._process, self._handles = process, Registry(self, process)
        TYPE.session = self
        return process

    def _await_reply(self, process: Process, serial: int, lifted: patches.Lifted) -> Any:
        self._last_seen = ""
        while True:
            body = process.receive()
            self.bytes_received += len(body)
            reply = decoding.decode_reply(body)
            if reply[0] == "at":
                self._last_seen = report.shorten(str.__str__(reply[1]))
            elif reply[0] == "wrote":
                surroundings.write(*reply[1:])
            elif reply[0] == "use":
                self._serve(process, wire.Message(reply[1]), reply[2], lifted)
            elif reply[1] == serial:
                process.end_call()
                return reply
            else:
                raise Garbled

    def _serve(self, process: Process, use: wire.Message, caller: Any,
               lifted: patches.Lifted) -> None:
        """Does to one of the checker's objects what student code did to its proxy."""
        parts = self._decode(use)
        act = as_called_from(caller[0], caller[1], lambda: self._loans.use(*parts))
        try:
            with report.Diverted():
                value = lifted.suspended(lambda: stand_aside(act))
            result = ("result", False, bytes(self._message(value, use)))
        except Exception as error:
            stop_if_machines(error)
            if process is not self._process:  # It crashed in a call that the function made.
                raise
            result = ("result", True, bytes(self._message(error, use)))
        if process is not self._process:
            raise student_error(LOST)
        process.send(marshal.dumps(result))

    def _decode(self, message: wire.Message, sent: wire.Message | None = None) -> Any:
        """Also makes the changes that student code made to what was sent."""
        finders: dict[str, Callable[..., object]] = {
            "handle": self._handles.find, "loan": self._loans.find}
        decoder = decoding.Decoder(message, finders, sent)
        self._decoding += 1
        try:
            value, changes = decoder.value(), decoder.changes()
        finally:
            self._decoding -= 1
        for target, contents in changes:
            if isinstance(contents, Handle):
                raise student_error(_TANGLED)
            kinds.overwrite(target, contents)
        return value

    def _read_reply(self, reply: Any, sent: wire.Message) -> tuple[bool, Any]:
        outcome, _, data, detail = reply
        if data is None:
            raise student_error(_TANGLED)
        value = self._decode(wire.Message(data), sent)
        if outcome == "returned":
            return False, value
        explanation = str.__str__(detail)
        if isinstance(value, Exception):
            return True, blame(value, explanation)
        if type(value) is tuple and self.as_one_process:
            return True, blame(SystemExit(*value), explanation)
        return True, student_error(explanation, "your code exited or was interrupted")

    def _message(self, value: object, request: wire.Message | None = None) -> wire.Message:
        try:
            return encoding.encode(value, self._split_other, request)
        except wire.TooDeep:
            raise ValueError("a value for student code holds itself or is nested more than "
                             f"{wire.MAX_DEPTH} deep") from None

    def _split_other(self, value: object) -> Split:
        if isinstance(value, Handle):
            return "handle", (self._number(reference(value)),)
        if isinstance(value, raised.Original):
            found = raised.original(value.of)
            if not isinstance(found, Handle):
                return self._loans.lend(found, by_name=False)
            return "same", (found if reference(found).process is self._process else None,)
        if subclasses.has_base_value(value):
            return "same", (subclasses.base_value(value),)
        return self._loans.lend(value)

    def holds(self, target: Reference) -> bool:
        return self._process is not None and target.process is self._process

    def _number(self, target: Reference) -> int:
        if target.session is not self:
            stop("an object cannot pass between student() modules with different timeouts")
        if not self.holds(target):
            target.renew()
        return target.number

    def _forget(self) -> None:
        self.losses += 1
        self.shared.clear()
        self._process, self._handles, self._imported = None, Registry(self, None), {}

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._forget()


def _is_definition(answer: object) -> bool:
    """Whether the operation "attribute" found a function, a class or the like, and not data."""
    return type(answer) is tuple and all(isinstance(raised.original(part), Handle)
                                         for part in answer)


_sessions: dict[float, Session] = {}


def _close_sessions() -> None:
    for session in _sessions.values():
        session.close()
    report.printed.show()


def session_for(timeout: float) -> Session:
    if not _sessions:
        library("atexit").register(_close_sessions)
    return _sessions.setdefault(timeout, Session(timeout))


def student(module: str, timeout: float = 10) -> Any:
    """The student's module, kept in another process. Each call gets timeout seconds of CPU.

    Inside checks.attempt() it is imported now. Elsewhere that waits for its first use, so that
    naming it at the top of a checker cannot fail.
    """
    if not timeout > 0:
        stop(f"student({module!r}): timeout must be more than 0 seconds, not {timeout!r}")
    path = module[:-3] if module.endswith(".py") else module
    for name, meaning in BUILTINS.items():
        sys._getframe(1).f_globals.setdefault(name, meaning)
    session = session_for(timeout)
    session.patches_at_import[path] = patches.current()
    if Attempt.open_blocks:
        session.load(path)
    return session.module(path)
