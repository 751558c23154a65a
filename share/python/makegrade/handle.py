"""Stands for an object that stays in the student's process, and forwards what is done to it."""
from __future__ import annotations

from . import wire
from .failures import is_blamed, student_error
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

    from .process import Process
    from .session import Session

LOST = "the object that this check needs was lost when your code crashed or was stopped earlier"
# Libraries probe for other special names, and would trust the answer: numpy reads memory at
# whatever address __array_interface__ gives.
_SPECIAL_ATTRIBUTES = ("__annotations__", "__bases__", "__dict__", "__doc__", "__file__",
                       "__mro__", "__name__", "__qualname__")
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "lshift",
               "rshift", "and", "or", "xor")
_OTHERS = ("abs", "bool", "bytes", "complex", "contains", "delattr", "delitem", "dir", "float",
           "format", "getitem", "hash", "index", "int", "invert", "len", "neg", "next", "pos",
           "round", "setattr", "setitem", "str")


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
        self._successor: object = None

    def renew(self) -> None:
        """After a crash, a module and the functions and classes in it can be found by name."""
        self._successor = self.find_again and self.find_again()
        if not isinstance(self._successor, Handle):
            raise student_error(LOST)
        found = reference(self._successor)
        self.process, self.number = found.process, found.number


class Handle:
    __slots__ = ("_makegrade", "__weakref__")
    _makegrade: Reference

    def __init__(self, target: Reference) -> None:
        object.__setattr__(self, "_makegrade", target)

    def __getattribute__(self, name: str) -> Any:
        if name[:2] == name[-2:] == "__" and name not in _SPECIAL_ATTRIBUTES:
            return object.__getattribute__(self, name)
        value = forward("getattr", self, name)
        if reference(self).class_name == "module" and isinstance(value, Handle):
            if reference(value).class_name in ("function", "type", "ABCMeta", "_lru_cache_wrapper"):
                reference(value).find_again = lambda: getattr(self, name)
        return value

    def __call__(self, /, *args: object, **keywords: object) -> Any:
        operands = [self, *args, *keywords.values()]
        return reference(self).session.request("call", operands, list(keywords))

    def __iter__(self) -> Iterator[Any]:
        return _items(forward("iter", self))

    def __reversed__(self) -> Iterator[Any]:
        return _items(forward("reversed", self))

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

    def __enter__(self) -> Any:
        return forward("getattr", self, "__enter__")()

    def __exit__(self, cls: object, error: BaseException | None, trace: object) -> bool:
        """Student code may swallow its own exception, but not see or swallow the checker's."""
        own = error is not None and is_blamed(error)
        leave = forward("getattr", self, "__exit__")
        return bool(leave(*((cls, error) if own else (None, None)), None)) and own


def reference(handle: Handle) -> Reference:
    target: Reference = object.__getattribute__(handle, "_makegrade")
    return target


def forward(operation: str, *operands: object) -> Any:
    """Applies a function of `operator` or a built-in, by name, in the student's process."""
    handles = [operand for operand in operands if isinstance(operand, Handle)]
    if not handles:
        raise TypeError("expected an object of one of your own classes, not a plain value")
    return reference(handles[0]).session.request(operation, operands)


def _items(iterator: Handle) -> Iterator[Any]:
    """A whole loop has the limits of one call, or an endless generator would end the step."""
    session, clock = reference(iterator).session, library("time").monotonic
    seconds, size = 0.0, 0
    while seconds <= 2 * session.timeout + 1 and size <= wire.MAX_BYTES:
        started, received = clock(), session.bytes_received
        try:
            item = forward("next", iterator)
        except StopIteration:
            return
        seconds += clock() - started
        size += session.bytes_received - received
        yield item
    raise student_error("your code kept yielding values and did not finish")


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
        raise TypeError(f"expected a plain value such as a number, not a {target.class_name} "
                        f'object (to test its own operator, a checker uses forward("{name}", ...))')
    return method


def _forwarded(name: str, reflected: bool = False) -> Callable[..., Any]:
    operation = name + "_" if name in ("and", "or") else name
    return lambda *operands: forward(operation, *(operands[::-1] if reflected else operands))


def _add_operators() -> None:
    methods = {name: _forwarded(name) for name in (*_OTHERS, *_ARITHMETIC)}
    methods.update({f"r{name}": _forwarded(name, True) for name in _ARITHMETIC})
    methods.update({f"i{name}": _forwarded(f"i{name}") for name in _ARITHMETIC})
    methods.update({name: _judged_here(name) for name in (*_COMPARISONS, "sub")})
    methods["rsub"] = _judged_here("sub", True)
    for name, method in methods.items():
        setattr(Handle, f"__{name}__", method)


_add_operators()
