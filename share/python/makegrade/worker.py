"""The student's side: answers the checker's requests, in a process that grade-run limits.

A request is (serial, released handles, operation, encoded operands, names of the last operands).
The worker sends:

    ("ready", work)  once, before any student code has run
    ("at", place)    now and then during a long call, in case it never ends
    ("call", encoded function, arguments and keywords)    to a function of the checker's, which
                     answers ("result", whether it raised, encoded value), maybe after more requests
    ("returned", serial, encoded value, None)
    ("raised", serial, encoded exception or None, explanation)

The last two encode the changes to the operands as well, and have None if those cannot be encoded.

Student code can forge any of it. That gains nothing: it could as well return what it likes.
"""
from __future__ import annotations

import os
import sys

from . import loader, places, raised, subclasses, traits, wire
from .work import WORK, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable

    from .kinds import Split

_SAMPLE_SECONDS = 0.2
_signal = library("_signal")
_OPERATIONS: dict[str, Callable[..., object]] = {
    **vars(library("builtins")),
    **vars(library("_operator")),
    "base value": subclasses.base_value,
    "call": lambda function, /, *args, **keywords: function(*args, **keywords),
    "import": loader.load,
}


class Worker:
    def __init__(self) -> None:
        """Takes the pipes out of student code's way: input() finds nothing, print() is shown."""
        self._requests = open(os.dup(0), "rb")
        self._replies = open(os.dup(1), "wb")
        self._prints = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._objects: dict[int, object] = {}
        self._functions: dict[int, object] = {}
        self._function_numbers: dict[int, int] = {}
        self._calling = library("_thread").RLock()
        self._pid = os.getpid()

    def serve(self) -> None:
        library("faulthandler").enable(self._replies, all_threads=False)
        _signal.signal(_signal.SIGPROF, self._report_place)
        _signal.siginterrupt(_signal.SIGPROF, False)
        sys.path.insert(0, WORK)
        self._send(self._encode(("ready", WORK)))
        try:
            self._await_result()
        except BaseException:  # Student code broke the pipes; our traceback would not help it.
            os._exit(1)

    def _await_result(self) -> Any:
        """Answers requests until something else comes."""
        while header := self._requests.read(wire.FRAME.size):
            message = self._decode(self._requests.read(wire.FRAME.unpack(header)[1]))
            if message[0] == "result":
                return message
            reply = self._answer(*message)
            _flush_prints()
            os.write(self._prints, wire.END_OF_PRINTS)
            self._send(reply)

    def _find_function(self, number: int) -> object:
        def function(*args: object, **keywords: object) -> object:
            with self._calling:
                self._send(self._encode(("call", self._encode((function, args, keywords)))))
                _, failed, data = self._await_result()
            if failed:
                raise self._decode(data)
            return self._decode(data)

        if number not in self._functions:
            self._functions[number] = function
            self._function_numbers[id(function)] = number
        return self._functions[number]

    def _answer(self, serial: int, released: list[int], operation: str, encoded: bytes,
                names: tuple[str, ...]) -> bytes:
        for number in released:
            self._objects.pop(number, None)
        request = wire.Message(encoded, limited=False)
        try:
            value = self._run(_operation(operation), self._read(request), names)
            return self._encode(("returned", serial, self._encode_result(value, request), None))
        except BaseException as error:
            explanation = _explain(error)
            BaseException.with_traceback(error, None)  # The error may be kept, but not its frames.
            return self._encode(("raised", serial, self._encode_error(error, request), explanation))

    def _run(self, function: Callable[..., object], operands: tuple[object, ...],
             names: tuple[str, ...]) -> object:
        count = len(operands) - len(names)
        outer = _signal.setitimer(_signal.ITIMER_PROF, _SAMPLE_SECONDS, _SAMPLE_SECONDS)
        try:
            return function(*operands[:count], **dict(zip(names, operands[count:])))
        finally:
            _signal.setitimer(_signal.ITIMER_PROF, *outer)
            if os.getpid() != self._pid:  # A fork must not answer too.
                os._exit(0)

    def _report_place(self, _: int, frame: FrameType | None) -> None:
        try:
            place = places.of_stack(frame)
            if place:
                self._send(self._encode(("at", place)))
        except Exception:  # Such as RecursionError, which is not student code's doing here.
            pass

    def _encode_result(self, value: object, request: wire.Message) -> bytes | None:
        for form in (value, _Kept(value)):
            try:
                return bytes(wire.encode(form, self._keep, request))
            except (wire.TooDeep, RecursionError):
                pass
        return None

    def _encode_error(self, error: BaseException, request: wire.Message) -> bytes | None:
        try:
            return self._encode_result(error if isinstance(error, Exception) else None, request)
        except BaseException:  # The exception's methods are student code, and may raise.
            return self._encode_result(None, request)

    def _encode(self, value: object) -> bytes:
        return bytes(wire.encode(value, self._keep))

    def _keep(self, value: object) -> Split:
        if id(value) in self._function_numbers:
            return "function", (self._function_numbers[id(value)],)
        if type(value) is raised.Original:
            value = value.of
        comparable = subclasses.has_base_value(value)
        if type(value) is _Kept:
            value = value.value
        self._objects[id(value)] = value
        return "handle", (id(value), type(value).__name__, comparable, traits.of(value))

    def _decode(self, data: bytes) -> Any:
        return self._read(wire.Message(data, limited=False))

    def _read(self, message: wire.Message) -> Any:
        finders: dict[str, Callable[..., object]] = {
            "handle": self._objects.__getitem__, "function": self._find_function}
        return wire.Decoder(message, finders, limited=False).value()

    def _send(self, body: bytes) -> None:
        self._replies.write(wire.frame(body))
        self._replies.flush()


class _Kept:
    """Marks data that has to stay behind a handle, because it cannot be written out."""

    def __init__(self, value: object) -> None:
        self.value = value


def _operation(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(library(module), function) if module else _OPERATIONS[name]


def _flush_prints() -> None:
    """Student code may have put a buffered stream, or anything else, in place of sys.stdout."""
    try:
        sys.stdout.flush()
    except Exception:
        pass


def _explain(error: BaseException) -> str:
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)
    except BaseException:
        message = ""
    if isinstance(error, SystemExit):
        headline = f"your code called exit({message}), which ends the program"
    elif type(error) is EOFError and message == "EOF when reading a line":
        headline = "EOFError: your code called input(), but nobody types while it is graded"
    else:
        headline = type(error).__name__ + (f": {message}" if message else "")
    return headline + places.of_error(error)
