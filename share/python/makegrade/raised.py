"""Exceptions and their classes as data."""
from __future__ import annotations

import sys

from .subclasses import stand_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

# Attributes that built-in exceptions keep outside their __dict__.
_SLOTS = ("errno", "strerror", "filename", "lineno", "msg", "name", "value")


def split(value: Any) -> Split | None:
    """SystemExit and its like are not data: raised in the checker, they would end it."""
    if issubclass(type(value), Exception):
        slots = {name: getattr(value, name, None) for name in _SLOTS}
        public = {name: item for name, item in vars(value).items() if not name.startswith("_")}
        return "error", (type(value), str(value), value.args, slots, public)
    if issubclass(type(value), type) and issubclass(value, Exception):
        bases = tuple(base for base in value.__bases__ if issubclass(base, Exception))
        return "error class", (value.__module__, value.__name__, bases)
    return None


def _error_class(module: str, name: str, bases: tuple[type, ...]) -> type:
    """The class itself if this process has it already; otherwise a stand-in."""
    known = getattr(sys.modules.get(module), "__dict__", {}).get(name)
    if isinstance(known, type) and issubclass(known, Exception):
        return known
    if not bases or not all(isinstance(base, type) for base in bases):
        raise TypeError("not an exception class")
    return stand_in(module, name, bases)


def _error(cls: type, message: str, *state: Any) -> Exception:
    """Runs no __init__, since args need not be what that takes."""
    if not issubclass(cls, Exception):
        raise TypeError("not an exception")
    members = {"__str__": lambda _: str(message), "__module__": cls.__module__}
    try:
        error = _fill(cls, *state)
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


BUILDERS: dict[str, Callable[..., object]] = {"error": _error, "error class": _error_class}
