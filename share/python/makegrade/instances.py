"""What `isinstance` and `issubclass` mean in a checker or test file: they ask about the object."""
from __future__ import annotations

import sys

from .handle import Handle, forward, reference
from .work import is_library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONTAINERS = (list, tuple, dict, set, frozenset)
_ABSTRACT = ("abc", "collections.abc", "_collections_abc", "enum")


def _classes(wanted: Any) -> list[Any]:
    """The classes in a tuple or a union, or behind a name such as typing.List."""
    if isinstance(wanted, (Handle, type)):
        return [wanted]
    origin = getattr(wanted, "__origin__", None)
    parts = (wanted if isinstance(wanted, tuple) else [origin] if isinstance(origin, type)
             else getattr(wanted, "__args__", []))
    return [cls for part in parts for cls in _classes(part)]


def _may_be(handle: Handle, cls: Any) -> bool:
    """A test that has seen a str, a number or a DataFrame trusts its methods, so none may be."""
    return not isinstance(cls, Handle) and (cls.__module__ in _ABSTRACT or (
        issubclass(cls, _CONTAINERS) and reference(handle).has_base_value))


def _is_known_there(cls: Any) -> bool:
    return isinstance(cls, Handle) or is_library(
        getattr(sys.modules.get(cls.__module__), "__dict__", {}))


def is_instance(value: object, wanted: Any) -> bool:
    """Asked from this package, a notebook's object also names the classes that the checker has."""
    if isinstance(value, wanted):
        return True
    return isinstance(value, Handle) and any(
        _may_be(value, cls) and forward("isinstance", value, cls) for cls in _classes(wanted))


def is_subclass(value: Any, wanted: Any) -> bool:
    if not isinstance(value, Handle) or not _classes(wanted):
        return issubclass(value, wanted)
    return any(_is_known_there(cls) and forward("issubclass", value, cls)
               for cls in _classes(wanted))
