"""The student's side: answers the checker's requests, in a process that grade-run limits.

A request is (serial, released handles, operation, encoded operands, names of the last operands,
encoded surroundings: the checker's patches, the streams that it captures, and its seeds).
What the checker sends is in marshal's format, which is safe in that direction. The worker sends:

    ("ready", work)  once, before any student code has run
    ("at", place)    now and then during a long call, in case it never ends
    ("wrote", stream, bytes)    for a stream that the checker captures
    ("use", encoded loan, action, arguments and keywords, caller)    which the checker answers with
                     ("result", whether it raised, encoded value), maybe after more requests
    ("returned", serial, encoded value, None)
    ("raised", serial, encoded exception or None, explanation)

Answers encode the changes to the operands as well. The last two have None if that cannot be done.

Student code can forge any of it. That gains nothing: it could as well return what it likes.
"""
from __future__ import annotations

import marshal
import os
import sys

from . import (decoding, encoding, kinds, loader, places, proxy, raised, shared, subclasses, tasks,
               traits, wire)
from .work import WORK, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable

    from .kinds import Split

_SAMPLE_SECONDS = 0.2
_getpid = os.getpid  # The checker may patch it.
_signal = library("_signal")
_OPERATIONS: dict[str, Callable[..., object]] = {
    **vars(library("builtins")),
    **vars(library("_operator")),
    "advance task": tasks.advance,
    "start task": tasks.start,
    "attribute": lambda owner, name: _with_original(getattr(owner, name)),
    "changed": shared.changed,
    "refill": shared.refill,
    "base value": subclasses.base_value,
    "call": lambda function, /, *args, **keywords: function(*args, **keywords),
    "import": loader.load,
    "inherited": lambda cls, instance, name: getattr(super(cls, instance), name),
    "module's names": lambda module: {name: value for name, value in vars(module).items()
                                      if name != "__builtins__"},
    "subclass": lambda name, members, *bases: library("types").new_class(
        name, bases, exec_body=lambda body: body.update(members)),
}


class Worker:
    def __init__(self, install: Callable[[bytes], type]) -> None:
        """Takes the pipes out of student code's way: input() finds nothing, print() is shown.

        install loads more of this package, and gives the subclass that this worker then becomes.
        """
        _OPERATIONS["extend"] = lambda modules: setattr(self, "__class__", install(modules))
        self._requests = open(os.dup(0), "rb")
        self._replies = open(os.dup(1), "wb")
        self._prints = os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._objects: dict[int, object] = {}
        self._loans: dict[int, object] = {}
        self._loan_parts: dict[int, tuple[object, ...]] = {}
        self._copies = proxy.Copies(self._ask, self._encode)
        self._relays = {name: proxy.relay(self._writer(name)) for name in ("stdout", "stderr")}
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
            message = marshal.loads(self._requests.read(wire.FRAME.unpack(header)[1]))
            if message[0] == "result":
                return message
            reply = self._answer(*message)
            _flush_prints()
            os.write(self._prints, wire.END_OF_PRINTS)
            self._send(reply)

    def _writer(self, stream: str) -> Callable[[bytes], None]:
        def write(data: bytes) -> None:
            if _getpid() == self._pid:
                self._send(self._encode(("wrote", stream, data)))
            else:
                os.write(2, data)
        return write

    def _find_loan(self, number: int, class_name: str, its_traits: str, name: str) -> object:
        if number not in self._loans:
            found = proxy.find(name) if name else proxy.make(class_name, its_traits, self._use)
            self._loans[number] = found
            self._loan_parts[id(found)] = number, class_name, its_traits, name
        return self._loans[number]

    def _use(self, loan: object, action: str, /, *args: Any, **keywords: object) -> object:
        with self._calling:
            if action == "getattr":
                return self._copies.get(loan, *args)
            self._copies.send_changes()
            if action == "setattr":
                self._copies.forget(loan, args[0])
            value = self._ask(loan, action, args, keywords)
            self._copies.fetch_changes()
            return value

    def _ask(self, *use: object) -> object:
        sent = encoding.encode(use, self._keep)
        self._send(self._encode(("use", bytes(sent), places.caller(sys._getframe()))))
        _, failed, data = self._await_result()
        decoder = self._decoder(wire.Message(data, limited=False), sent)
        value = decoder.value()
        for target, contents in decoder.changes():
            kinds.overwrite(target, contents)
        if failed:
            raise value
        return value

    def _surroundings(self, encoded: bytes) -> proxy.Patched:
        patches, captured, seeds = self._decode(encoded) if encoded else ([], [], [])
        for module, (args, keywords) in seeds:
            library(module).seed(*args, **keywords)
        return proxy.Patched([*(("sys:", name, self._relays[name]) for name in captured), *patches])

    def _answer(self, serial: int, released: list[int], operation: str, encoded: bytes,
                names: tuple[str, ...], surroundings: bytes) -> bytes:
        for number in released:
            self._objects.pop(number, None)
        request = wire.Message(encoded, limited=False)
        try:
            function, operands = _operation(operation), self._decoder(request).value()
            with self._surroundings(surroundings):
                value = self._run(function, operands, names)
            return encoding.returned(serial, self._encode_result(value, request))
        except BaseException as error:
            explanation = explain(error)
            BaseException.with_traceback(error, None)  # The error may be kept, but not its frames.
            return self._encode(("raised", serial, self._encode_error(error, request), explanation))

    def _run(self, function: Callable[..., object], operands: tuple[object, ...],
             names: tuple[str, ...]) -> object:
        count = len(operands) - len(names)
        outer_copies, self._copies = self._copies, proxy.Copies(self._ask, self._encode)
        outer = _signal.setitimer(_signal.ITIMER_PROF, _SAMPLE_SECONDS, _SAMPLE_SECONDS)
        try:
            return function(*operands[:count], **dict(zip(names, operands[count:])))
        finally:
            _signal.setitimer(_signal.ITIMER_PROF, *outer)
            if _getpid() != self._pid:  # A fork must not answer too.
                os._exit(0)
            copies, self._copies = self._copies, outer_copies
            copies.send_changes()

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
                return bytes(encoding.encode(form, self._keep, request))
            except (wire.TooDeep, RecursionError):
                pass
        return None

    def _encode_error(self, error: BaseException, request: wire.Message) -> bytes | None:
        try:
            if isinstance(error, SystemExit):
                return self._encode_result(error.args, request)
            return self._encode_result(error if isinstance(error, Exception) else None, request)
        except BaseException:  # The exception's methods are student code, and may raise.
            return self._encode_result(None, request)

    def _encode(self, value: object) -> bytes:
        return bytes(encoding.encode(value, self._keep))

    def _keep(self, value: object) -> Split:
        if type(value) is raised.Original:
            value = raised.original(value.of)
        if id(value) in self._loan_parts:
            return "loan", self._loan_parts[id(value)]
        comparable = subclasses.has_base_value(value)
        if type(value) is _Kept:
            value = value.value
        self._objects[id(value)] = value
        return "handle", (id(value), type(value).__name__, comparable, self._traits(value))

    def _traits(self, value: object) -> str:
        return traits.of(value)

    def _decode(self, data: bytes) -> Any:
        return self._decoder(wire.Message(data, limited=False)).value()

    def _decoder(self, message: wire.Message,
                 sent: wire.Message | None = None) -> decoding.Decoder:
        finders: dict[str, Callable[..., object]] = {
            "handle": self._objects.__getitem__, "loan": self._find_loan}
        return decoding.Decoder(message, finders, sent, limited=False)

    def _send(self, body: bytes) -> None:
        self._replies.write(wire.frame(body))
        self._replies.flush()


class _Kept:
    """Marks data that has to stay behind a handle, because it cannot be written out."""

    def __init__(self, value: object) -> None:
        self.value = value


def _with_original(value: object) -> tuple[object, ...]:
    try:
        if kinds.is_mutable(value):
            return value, _Kept(value), shared.fingerprint(value)
    except (wire.TooDeep, RecursionError):
        pass
    return (value,)


def _operation(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(library(module), function) if module else _OPERATIONS[name]


def _flush_prints() -> None:
    """Student code may have put a buffered stream, or anything else, in place of sys.stdout."""
    try:
        sys.stdout.flush()
    except Exception:
        pass


def explain(error: BaseException) -> str:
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
