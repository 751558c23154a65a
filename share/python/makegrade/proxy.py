"""Stands, in the student's process, for an object that stays in the checker: see loans.py."""
from __future__ import annotations

import io
import sys

from . import kinds, traits
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_open, _environ = open, library("os").environ
_ABSENT = object()


def make(class_name: str, its_traits: str, ask: Callable[..., Any]) -> object:
    """ask(proxy, action, *args, **keywords) has the checker do something to the object."""
    def method(action: str) -> Callable[..., Any]:
        return lambda self, /, *args, **keywords: ask(self, action, *args, **keywords)

    async def result(self: object) -> object:
        return ask(self, "await")

    def bind(self: Any, instance: object, owner: object = None) -> object:
        return self if instance is None else library("types").MethodType(self, instance)

    def assign(self: object, name: str, value: object) -> None:
        """Libraries mark up functions, as pyplot does with a mock of show."""
        if name[:2] == "__" and name != "__class__":
            return object.__setattr__(self, name, value)
        ask(self, "setattr", name, value)

    actions = {"__call__": "call", "__instancecheck__": "isinstance"}
    members: dict[str, object] = {
        name: method(actions.get(name, name)) for name in ("__init__", *its_traits.split())}
    members.update(__getattr__=method("getattr"), __setattr__=assign,
                   __copy__=method("copy"), __deepcopy__=lambda self, memo: ask(self, "deepcopy"))
    classes: list[object] = []

    def its_class(self: object) -> object:
        classes[:] = classes or [ask(self, "class")]
        return classes[0]

    members["__class__"] = property(its_class)
    if "__await__" in members:
        members["__await__"] = lambda self: result(self).__await__()
    if "__get__" in members:
        members["__get__"] = bind
    return object.__new__(type(class_name, (), members))


class Copies:
    """Keeps a lent object's attribute that is a list or the like in step with its copy here."""

    def __init__(self, ask: Callable[..., Any], encode: Callable[[object], bytes]) -> None:
        self._ask, self._encode = ask, encode
        self._copies: dict[tuple[int, str], _Copy] = {}

    def get(self, loan: object, name: str) -> object:
        key = id(loan), name
        if key not in self._copies:
            value = self._ask(loan, "getattr", (name,), {})
            if not kinds.is_mutable(value):
                return value
            self._copies[key] = _Copy(loan, value, self._encode(value))
        self._copies[key].just_used = True
        return self._copies[key].value

    def send_changes(self) -> None:
        for (_, name), copy in list(self._copies.items()):
            before, copy.encoded = copy.encoded, self._encode(copy.value)
            if copy.encoded != before:
                self._ask(copy.loan, "refill", (name, copy.value), {})

    def fetch_changes(self) -> None:
        """Forgets those that student code has let go of, or every step would be slower."""
        for key, copy in list(self._copies.items()):
            if not copy.just_used and sys.getrefcount(copy.value) <= 2:
                self._copies.pop(key, None)
                continue
            copy.just_used, value = False, self._ask(copy.loan, "getattr", key[1:], {})
            if not isinstance(value, type(copy.value)):
                self._copies.pop(key, None)
            elif self._encode(value) != copy.encoded:
                kinds.overwrite(copy.value, value)
                copy.encoded = self._encode(copy.value)

    def forget(self, loan: object, name: str) -> None:
        self._copies.pop((id(loan), name), None)


class _Copy:
    def __init__(self, loan: object, value: object, encoded: bytes) -> None:
        self.loan, self.value, self.encoded, self.just_used = loan, value, encoded, True


def find(name: str) -> Any:
    """The object that loans.library_name() names."""
    module, _, attribute = name.partition(":")
    return getattr(library(module), attribute) if attribute else library(module)


class _Relay(io.RawIOBase):
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._send(bytes(data))
        return len(data)

    def close(self) -> None:
        """Later calls print here too."""


def relay(send: Callable[[bytes], None]) -> object:
    """A text stream that hands over at once whatever is written to it."""
    raw: Any = _Relay(send)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


class Patched:
    """Makes the checker's patches in this process, for the length of a `with`."""

    def __init__(self, patches: list[tuple[Any, ...]]) -> None:
        self._patches = patches
        self._undo: list[tuple[object, str, object]] = []

    def __enter__(self) -> None:
        for owner, name, value, *_ in [(_owner(owner), *rest, _ABSENT)
                                       for owner, *rest in self._patches]:
            if owner is None:
                continue
            if name == "open" and value is not _ABSENT and owner in (sys.modules["builtins"], io):
                value = _or_own_open(value)
            self._undo.append((owner, name, _attributes(owner).get(name, _ABSENT)))
            _put(owner, name, value)

    def __exit__(self, *_: object) -> None:
        while self._undo:
            _put(*self._undo.pop())


def _owner(name: str) -> object:
    try:
        return find(name)
    except ImportError:  # Then student code cannot use it either.
        return None


def _attributes(owner: Any) -> Any:
    return owner if owner is _environ or owner is sys.modules else vars(owner)


def _put(owner: Any, name: str, value: object) -> None:
    if _attributes(owner) is owner:
        if value is _ABSENT:
            owner.pop(name, None)
        else:
            owner[name] = value
    elif value is not _ABSENT:
        setattr(owner, name, value)
    elif name in vars(owner):
        delattr(owner, name)


def _or_own_open(stand_in: Any) -> Any:
    def open(*args: Any, **keywords: Any) -> Any:
        try:
            return stand_in(*args, **keywords)
        except PermissionError as error:
            if str(error) != traits.NOT_OPENED:
                raise
        return _open(*args, **keywords)
    return open
