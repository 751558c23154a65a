"""The special methods of a handle: calls, operators, loops, `with` and `await`."""
from __future__ import annotations

from . import traits, wire
from .failures import is_blamed, stop_if_machines, student_error
from .handle import Handle, Reference, forward, not_plain, reference
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_OTHERS = ("abs", "bool", "bytes", "complex", "contains", "delattr", "delitem", "dir", "float",
           "format", "getitem", "hash", "index", "int", "invert", "len", "neg", "next", "pos",
           "round", "setattr", "setitem", "str")
_MAX_CLASSES = 1000


class Loop:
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
    loop = Loop()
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
        target.indexing = Loop()
    return target.indexing.step("getitem", self, key)


def _call(self: Handle, /, *args: object, **keywords: object) -> Any:
    operands = [self, *args, *keywords.values()]
    result = reference(self).session.request("call", operands, list(keywords))
    if isinstance(result, Handle) and reference(result).class_name == "coroutine":
        return _awaited(result)  # asyncio.run() takes only a real one.
    return result


async def _awaited(awaitable: Handle) -> Any:
    task, loop = forward("start task", awaitable), Loop()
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


def _array(self: Handle, dtype: object = None, copy: object = None) -> Any:
    """Its contents as data, which is what numpy then judges."""
    array = forward("numpy.array", self)
    if isinstance(array, Handle):
        raise not_plain(reference(self), "numpy.array")
    return library("numpy").asarray(array, dtype)


def _special_call(name: str) -> Callable[[Handle], Any]:
    return lambda self: forward("getattr", self, name)()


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
        raise not_plain(target, name)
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


def _forwarded(name: str, reflected: bool = False) -> Callable[..., Any]:
    operation = name + "_" if name in ("and", "or") else name
    return lambda *operands: forward(operation, *(operands[::-1] if reflected else operands))


def _methods() -> dict[str, object]:
    methods: dict[str, object] = {
        **{name: _forwarded(name) for name in (*_OTHERS, *traits.ARITHMETIC)},
        **{f"r{name}": _forwarded(name, True) for name in traits.ARITHMETIC},
        **{f"i{name}": _forwarded(f"i{name}") for name in traits.ARITHMETIC},
        **{name: _judged_here(name) for name in (*_COMPARISONS, "sub")},
        "rsub": _judged_here("sub", True),
        **{name: _forwarded(f"math.{name}") for name in ("ceil", "floor", "trunc")},
        "divmod": _forwarded("divmod"),
        "rdivmod": _forwarded("divmod", True),
        "array": _array,
        "call": _call,
        "copy": _forwarded("copy.copy"),
        "dataclass_fields": {},  # is_dataclass() looks on the class, and fields() on the handle.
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


def _nearest_class(names: str) -> property:
    """A notebook's object passes for those of its classes that the checker has imported too."""
    def find(handle: Handle) -> type:
        known = tuple(filter(None, map(traits.packaged_class, names.split(","))))
        if known and not set(known) <= set(known[0].__mro__):
            return type("mixed", known, {})
        return known[0] if known else type(handle)
    return property(find)


def handle_class(name: str, its_traits: str) -> type[Handle]:
    """Named like the object's class, so that Python's own complaints make sense to the student."""
    if (name, its_traits) not in _classes:
        if len(_classes) == _MAX_CLASSES:
            raise wire.TooLarge
        names = its_traits.split()
        members: dict[str, object] = {"__slots__": (), "__hash__": None}
        members.update({key: METHODS[key] for key in METHODS
                        if key in names or key not in traits.OPTIONAL})
        # Without this, Python would iterate over a class by indexing it.
        if "type" in names and "__iter__" not in names:
            members["__iter__"] = None
        if "__array_priority__" in names:
            members["__array_priority__"] = 1000
        members.update({"__class__": _nearest_class(key) for key in names if ":" in key})
        members.update({"__class__": traits.CLASSES[key] for key in names if key in traits.CLASSES})
        _classes[name, its_traits] = type(name, (Handle,), members)
    return _classes[name, its_traits]


METHODS = _methods()
_classes: dict[tuple[str, str], type[Handle]] = {}
