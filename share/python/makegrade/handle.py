"""Stands for an object that stays in the student's process, and forwards what is done to it."""
from __future__ import annotations

import os
import sys

from . import kinds, raised, traits, wire
from .failures import is_blamed, stop_if_machines, student_error
from .work import is_library, is_students, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

    from .process import Process
    from .session import Session

LOST = "the object that this check needs was lost when your code crashed or was stopped earlier"
# Libraries probe for other special names, and would trust the answer: numpy reads memory at
# whatever address __array_interface__ gives.
_SPECIAL_ATTRIBUTES = frozenset(f"__{name}__" for name in (
    "abstractmethods", "annotations", "bases", "code", "defaults", "dict", "doc", "file", "flags",
    "func", "init", "kwdefaults", "members", "module", "mro", "name", "qualname", "repr",
    "subclasses", "wrapped"))
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_ARITHMETIC = traits.ARITHMETIC
_OTHERS = ("abs", "bool", "bytes", "complex", "contains", "delattr", "delitem", "dir", "float",
           "format", "getitem", "hash", "index", "int", "invert", "len", "neg", "next", "pos",
           "round", "setattr", "setitem", "str")
_MAX_CLASSES = 1000


class Reference:
    """Which object a handle stands for. Kept apart, so that a handle hides none of its names."""

    def __init__(self, session: Session, process: Process | None, number: int, class_name: str,
                 has_base_value: bool) -> None:
        self.session = session
        self.process = process
        self.number = number
        self.class_name = class_name
        self.has_base_value = has_base_value
        self.find_again: Callable[[], object] | None = None
        self.is_difference = False
        self.indexing: _Loop | None = None
        self._successor: object = None

    def renew(self) -> None:
        """After a crash, a module and the functions and classes in it can be found by name."""
        self._successor = self.find_again and self.find_again()
        if not isinstance(self._successor, Handle):
            raise student_error(LOST)
        found = reference(self._successor)
        self.process, self.number = found.process, found.number


class Handle:
    """Has the methods that any object may seem to have. handle_class() adds the others."""

    __slots__ = ("_makegrade", "__weakref__")
    _makegrade: Reference

    def __init__(self, target: Reference) -> None:
        object.__setattr__(self, "_makegrade", target)

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__" and not is_library(sys._getframe(1).f_globals):
            return its_class(self)
        if name[:2] == name[-2:] == "__" and name not in _SPECIAL_ATTRIBUTES:
            return _special_attribute(self, name)
        if name == "__dict__" and reference(self).class_name == "module":
            return forward("module's names", self)
        value = _attribute(self, name)
        if name == "__file__" and not (type(value) is str and is_students(os.path.normpath(value))):
            raise AttributeError(name)  # inspect would open it.
        found = raised.original(value)
        if reference(self).class_name == "module" and isinstance(found, Handle):
            if reference(found).class_name in ("function", "type", "ABCMeta", "_lru_cache_wrapper"):
                reference(found).find_again = lambda: raised.original(getattr(self, name))
        return value

    def __reduce_ex__(self, _: object) -> Any:
        """deepcopy() comes here if the object has no __deepcopy__. pickle refuses a lambda."""
        return lambda: forward("copy.deepcopy", self), ()

    def __repr__(self) -> str:
        """Never raises, because checkers write notes outside attempt()."""
        try:
            return str(forward("repr", self))
        except Exception:
            return f"<{reference(self).class_name} object>"

    def __instancecheck__(self, instance: object) -> bool:
        return bool(forward("isinstance", instance, self))

    def __subclasscheck__(self, cls: object) -> bool:
        return bool(forward("issubclass", cls, self))


class _DataclassFields:
    """Satisfies is_dataclass(), but not fields(), which would silently skip handles."""

    def values(self) -> None:
        raise TypeError("cannot list the fields of this dataclass (a checker uses "
                        'forward("dataclasses.asdict", ...) or forward("dataclasses.fields", ...))')


def its_class(handle: Handle) -> object:
    """For the checker's own code. Libraries, such as abc, need a real class and get the handle's.

    isinstance() asks too, so student code must not be able to answer with `list`.
    """
    own, target = object.__getattribute__(handle, "__class__"), reference(handle)
    if own is not type(handle) or not target.session.holds(target):
        return own
    theirs = forward("type", handle)
    return theirs if isinstance(theirs, Handle) else own


def _attribute(handle: Handle, name: str) -> Any:
    """A list or the like comes with its original, if the two are to be kept in step."""
    target = reference(handle)
    shares = target.class_name == "module" or target.session.as_one_process
    if shares and name[:2] != "__" and not target.is_difference:
        answer = forward("attribute", handle, name)
        if type(answer) is tuple:  # Otherwise it holds itself, or is nested too deep.
            value, *source = answer
            is_copy = source and kinds.is_mutable(value) and not isinstance(value, Handle)
            return target.session.shared.adopt(value, *source) if is_copy else value
    return forward("getattr", handle, name)


def _special_attribute(handle: Any, name: str) -> Any:
    """Gives a special method only if the object has it, and then the handle's own version."""
    if name == "__mro_entries__":
        from .derived import Deriving
        return lambda bases: (type.__new__(Deriving, "Deriving", (), {}),)
    if name in _METHODS:
        theirs = forward("getattr", handle, name)
        if name == "__dataclass_fields__":
            return _METHODS[name]
        unbound = handle.__class__ is type and name != "__deepcopy__"
        if unbound or theirs is None or name not in vars(type(handle)):
            return theirs
    return object.__getattribute__(handle, name)


def reference(handle: Handle) -> Reference:
    target: Reference = object.__getattribute__(handle, "_makegrade")
    return target


def forward(operation: str, *operands: object) -> Any:
    """Runs a built-in, a function of `operator` or "module.function" in the student's process."""
    handles = [operand for operand in operands if isinstance(operand, Handle)]
    if not handles:
        raise TypeError("expected an object of one of your own classes, not a plain value")
    for target in map(reference, handles):
        if target.is_difference and not _may_use_difference(operation, operands):
            raise _not_plain(target, "sub")
    return reference(handles[0]).session.request(operation, operands)


class _Loop:
    """A whole loop has the limits of one call, or an endless one would end the step."""

    def __init__(self) -> None:
        self.steps = 0
        self._seconds = 0.0
        self._size = 0

    def step(self, operation: str, handle: Handle, *operands: object) -> Any:
        session, clock = reference(handle).session, library("time").monotonic
        if self._seconds > 2 * session.timeout + 1 or self._size > wire.MAX_BYTES:
            raise student_error("your code kept yielding values and did not finish")
        started, received = clock(), session.bytes_received
        item = forward(operation, handle, *operands)
        self.steps += 1
        self._seconds += clock() - started
        self._size += session.bytes_received - received
        return item


def _items(iterator: Handle) -> Iterator[Any]:
    loop = _Loop()
    while True:
        try:
            item = loop.step("next", iterator)
        except StopIteration:
            return
        yield item


def _item(self: Handle, key: object) -> Any:
    """Python loops over an object that has no __iter__ by asking for 0, 1, 2 and so on."""
    target = reference(self)
    if type(key) is not int:
        return forward("getitem", self, key)
    if not target.indexing or key != target.indexing.steps:
        target.indexing = _Loop()
    return target.indexing.step("getitem", self, key)


def _call(self: Handle, /, *args: object, **keywords: object) -> Any:
    operands = [self, *args, *keywords.values()]
    result = reference(self).session.request("call", operands, list(keywords))
    if isinstance(result, Handle) and reference(result).class_name == "coroutine":
        return _awaited(result)  # asyncio.run() takes only a real one.
    return result


async def _awaited(awaitable: Handle) -> Any:
    task, loop = forward("start task", awaitable), _Loop()
    try:
        while not loop.step("advance task", task):
            await library("asyncio").sleep(0)
    except library("asyncio").CancelledError:
        task.cancel()
        forward("advance task", task)
        raise
    return task.result()


def _shown(error: BaseException | None) -> tuple[object, object, None]:
    """What __exit__ is told. Student code may neither see nor swallow a failed assertion."""
    if not isinstance(error, Exception):
        return None, None, None
    stop_if_machines(error)
    if isinstance(error, AssertionError) and not is_blamed(error):
        return None, None, None
    return type(error), error, None


def _exit(self: Handle, cls: object, error: BaseException | None, trace: object) -> bool:
    shown = _shown(error)
    return bool(forward("getattr", self, "__exit__")(*shown)) and shown[0] is not None


async def _aexit(self: Handle, cls: object, error: BaseException | None, trace: object) -> bool:
    shown = _shown(error)
    return bool(await forward("getattr", self, "__aexit__")(*shown)) and shown[0] is not None


def _special_call(name: str) -> Callable[[Handle], Any]:
    return lambda self: forward("getattr", self, name)()


def _not_plain(target: Reference, operation: str) -> TypeError:
    return TypeError(f"expected a plain value such as a number, not a {target.class_name} object "
                     f'(to test its own operator, a checker uses forward("{operation}", ...))')


def _judged_here(name: str, reflected: bool = False) -> Callable[[Handle, Any], Any]:
    """Comparing with a plain value, or taking one away, is how checkers test an answer.

    Student code that was asked would learn the expected answer, and could simply agree with it.
    """
    def method(self: Handle, other: Any) -> Any:
        plain_number = hasattr(type(other), "__float__") or hasattr(type(other), "__array__")
        if isinstance(other, Handle) or (name == "sub" and not plain_number):
            return forward(name, *((other, self) if reflected else (self, other)))
        target = reference(self)
        if target.has_base_value:
            value = forward("base value", self)
            if not isinstance(value, Handle):
                operands = (other, value) if reflected else (value, other)
                return getattr(library("_operator"), name)(*operands)
        if name in ("eq", "ne"):
            return name == "ne"
        if name == "sub" and not hasattr(type(other), "__len__") and not target.has_base_value:
            difference = _difference(self, other, reflected)
            if difference is not None:
                return difference
        raise _not_plain(target, name)
    return method


def _difference(handle: Handle, number: Any, reflected: bool) -> Handle | None:
    """`clock - 3` may test an operator, but `abs(x - 42) < 0.1` tests an answer.

    So the number is held back until the result is put to a use that only the first can have.
    Meanwhile a copy and a decoy show whether the operator takes numbers and gives an object.
    """
    def subtract(operand: object, amount: object) -> object:
        return forward("sub", *((amount, operand) if reflected else (operand, amount)))

    try:
        sample = subtract(forward("copy.deepcopy", handle), type(number)(1))
    except (ArithmeticError, ValueError):
        sample = handle
    if not isinstance(sample, Handle):
        return None
    target = Reference(reference(handle).session, None, 0, reference(sample).class_name, False)
    target.find_again, target.is_difference = lambda: subtract(handle, number), True
    return type(sample)(target)


def _may_use_difference(operation: str, operands: tuple[Any, ...]) -> bool:
    if operation != "getattr":
        return operation in ("str", "repr", "format", "hash", "isinstance", "type", "eq", "ne")
    answers = [complex, *(getattr(sys.modules.get(module), name, None) for module, name in (
        ("numpy", "ndarray"), ("pandas", "Series"), ("pandas", "DataFrame")))]
    return not any(hasattr(cls, operands[1]) for cls in answers)


def _forwarded(name: str, reflected: bool = False) -> Callable[..., Any]:
    operation = name + "_" if name in ("and", "or") else name
    return lambda *operands: forward(operation, *(operands[::-1] if reflected else operands))


def _methods() -> dict[str, object]:
    methods: dict[str, object] = {
        **{name: _forwarded(name) for name in (*_OTHERS, *_ARITHMETIC)},
        **{f"r{name}": _forwarded(name, True) for name in _ARITHMETIC},
        **{f"i{name}": _forwarded(f"i{name}") for name in _ARITHMETIC},
        **{name: _judged_here(name) for name in (*_COMPARISONS, "sub")},
        "rsub": _judged_here("sub", True),
        **{name: _forwarded(f"math.{name}") for name in ("ceil", "floor", "trunc")},
        "divmod": _forwarded("divmod"),
        "rdivmod": _forwarded("divmod", True),
        "call": _call,
        "copy": _forwarded("copy.copy"),
        "dataclass_fields": _DataclassFields(),
        "deepcopy": lambda self, memo: forward("copy.deepcopy", self),
        **{name: _special_call(f"__{name}__") for name in ("enter", "aenter", "aiter", "anext")},
        "aexit": _aexit,
        "await": lambda self: _awaited(self).__await__(),
        "exit": _exit,
        "getitem": _item,
        "iter": lambda self: _items(forward("iter", self)),
        "reversed": lambda self: _items(forward("reversed", self)),
    }
    return {f"__{name}__": method for name, method in methods.items()}


def handle_class(name: str, its_traits: str) -> type[Handle]:
    """Named like the object's class, so that Python's own complaints make sense to the student."""
    if (name, its_traits) not in _classes:
        if len(_classes) == _MAX_CLASSES:
            raise wire.TooLarge
        names = its_traits.split()
        members: dict[str, object] = {"__slots__": (), "__hash__": None}
        members.update({key: _METHODS[key] for key in _METHODS
                        if key in names or key not in traits.OPTIONAL})
        # Without this, Python would iterate over a class by indexing it.
        if "type" in names and "__iter__" not in names:
            members["__iter__"] = None
        members.update({"__class__": traits.CLASSES[key] for key in names if key in traits.CLASSES})
        _classes[name, its_traits] = type(name, (Handle,), members)
    return _classes[name, its_traits]


_METHODS = _methods()
_classes: dict[tuple[str, str], type[Handle]] = {}
