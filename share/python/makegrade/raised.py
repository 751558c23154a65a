"""Exceptions and their classes as data, since only real ones can be raised and caught.

A class that only student code has gets a stand-in, which turns to the original for anything more.
"""
from __future__ import annotations

import sys

from .subclasses import stand_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

# Attributes that built-in exceptions keep outside their __dict__.
_SLOTS = ("errno", "strerror", "filename", "lineno", "msg", "name", "value")


class Original:
    """A part that travels as a handle, and so is the object itself in the student's process."""

    def __init__(self, of: object) -> None:
        self.of = of


class _StandInClass(type):
    def __call__(cls, /, *args: object, **keywords: object) -> Any:
        make = super().__call__ if original(cls) is cls else original(cls)
        return make(*args, **keywords)

    def __getattr__(cls, name: str) -> Any:
        return _ask_original(cls, name)


def original(value: Any) -> Any:
    """The handle behind a stand-in class or its instance. Any other value is its own original."""
    found = None
    if type(value) is _StandInClass or type(type(value)) is _StandInClass:
        found = vars(value).get("_makegrade")
    return value if found is None else found


def _ask_original(value: object, name: str) -> Any:
    if original(value) is value or name[:2] == name[-2:] == "__":
        raise AttributeError(name)
    return getattr(original(value), name)


def _text(error: Exception) -> str:
    return str(vars(error).get("_makegrade_text", BaseException.__str__(error)))


def split(value: Any) -> Split | None:
    """SystemExit and its like are not data: raised in the checker, they would end it."""
    cls = value if issubclass(type(value), type) else type(value)
    if not issubclass(cls, Exception):
        return None
    kept = None if cls.__module__ == "builtins" else Original(value)
    if cls is value:
        bases = tuple(base for base in cls.__bases__ if issubclass(base, Exception))
        return "error class", (cls.__module__, cls.__name__, bases, kept, kept and cls.__doc__)
    slots = {name: _slot(value, name) for name in _SLOTS}
    public = {name: item for name, item in vars(value).items() if not name.startswith("_")}
    return "error", (cls, str(value), value.args, slots, public, kept, value.__cause__)


def _slot(error: Exception, name: str) -> object:
    """Avoids getattr(), which on a stand-in would call into the student's process."""
    try:
        return object.__getattribute__(error, name)
    except AttributeError:
        return None


def _is_error_class(value: Any) -> bool:
    """isinstance(value, type) would also hold for a handle."""
    return issubclass(type(value), type) and issubclass(value, Exception)


def _error_class(module: str, name: str, bases: tuple[type, ...], kept: Any, doc: Any) -> Any:
    """The class itself if this process has it already; otherwise a stand-in.

    unittest's private ones steer it: a test that raises _ShouldStop has passed.
    """
    home = None if module.startswith("unittest") and name[:1] == "_" else sys.modules.get(module)
    for known in (kept, getattr(home, "__dict__", {}).get(name)):
        if _is_error_class(known):
            return known
    if not bases or not all(map(_is_error_class, bases)):
        raise TypeError("not an exception class")
    cls: Any = stand_in(module, name, bases, metaclass=_StandInClass)
    cls.__getattr__, cls.__str__, cls.__doc__, cls._makegrade = _ask_original, _text, doc, kept
    return cls


def _caused_error(*parts: Any) -> Any:
    error, cause = _error(*parts[:-1]), parts[-1]
    if error.__cause__ is None and issubclass(type(cause), Exception):
        error.__cause__ = cause
    return error


def _error(cls: type, message: str, args: Any, slots: Any, attributes: Any, kept: Any) -> Any:
    """Runs no __init__, since args need not be what that takes."""
    if issubclass(type(kept), Exception):
        return kept
    if not _is_error_class(cls):
        raise TypeError("not an exception")
    state = args, slots, attributes
    members = {"__str__": lambda _: str(message), "__module__": cls.__module__}
    try:
        error = _fill(cls, *state)
        if isinstance(cls, _StandInClass):
            vars(error).update(_makegrade_text=message, _makegrade=kept)
        if str(error) == message:
            return error
        return _fill(type(cls.__name__, (cls,), members), *state)
    except (TypeError, AttributeError):  # Such as ExceptionGroup, which cannot be made empty.
        return _fill(type(cls.__name__, (Exception,), members), *state)


def _fill(cls: Any, args: tuple[object, ...], slots: dict[str, object],
          attributes: dict[str, object]) -> Exception:
    error: Exception = cls.__new__(cls)
    error.args = args
    for name in _SLOTS:
        if slots[name] is not None:
            setattr(error, name, slots[name])
    vars(error).update({name: value for name, value in attributes.items() if name[:1] != "_"})
    return error


BUILDERS: dict[str, Callable[..., object]] = {"error": _caused_error, "error class": _error_class}
