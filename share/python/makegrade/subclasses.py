"""Subclasses of built-in values. One that adds nothing, such as a namedtuple, is still data."""
from __future__ import annotations

import sys

from .work import is_students_module, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

# Each base's own method reads the stored value, whatever a subclass overrides.
BASES: dict[type, Callable[[Any], object]] = {
    int: int.__int__,
    float: float.__float__,
    complex: complex,
    str: str.__str__,
    bytes: lambda data: bytes(memoryview(data)),
    bytearray: bytearray,
    list: list.copy,
    tuple: lambda items: tuple(tuple.__iter__(items)),
    set: set,
    frozenset: frozenset,
    dict: lambda mapping: dict(dict.items(mapping)),
    type({}.keys()): set,
    type({}.items()): set,
}
_NAMEDTUPLE = ("_fields", "_field_defaults", "_fields_defaults", "_field_types", "_make", "__new__")
_MAX_STAND_INS = 1000
_stand_ins: dict[tuple[object, ...], type] = {}


def has_base_value(value: object) -> bool:
    return issubclass(type(value), tuple(BASES))


def base_value(value: object) -> object:
    """The list inside an instance of a subclass of list, and so on."""
    return next(read(value) for base, read in BASES.items() if issubclass(type(value), base))


def split(value: object) -> Split | None:
    cls = type(value)
    if cls.__module__ == "builtins" or not has_base_value(value) or getattr(value, "__dict__", {}):
        return None
    if not all(base in BASES or _adds_nothing(base) for base in cls.__mro__[:-1]):
        return None
    fields = getattr(cls, "_fields", ())
    return "subclass", (cls.__module__, cls.__name__, fields, base_value(value))


def _adds_nothing(cls: type) -> bool:
    members = dict(vars(cls))
    if "_make" in members:
        generated = (*_NAMEDTUPLE, *members["_fields"])
        members = {name: member for name, member in members.items()
                   if name not in generated and not _is_namedtuples(member)}
    return all(name.startswith("__") and not callable(member) for name, member in members.items())


def _is_namedtuples(method: object) -> bool:
    code = getattr(method, "__code__", None)
    return bool(code and code.co_filename in (library("collections").__file__, __file__))


def build(module: str, name: str, fields: tuple[str, ...], value: Any) -> object:
    """Makes an instance: of the real class for the student, of a stand-in for the checker."""
    base: Any = type(value)
    if base not in BASES:
        raise TypeError("not a built-in value")
    home = sys.modules.get(module)
    cls = vars(home).get(name) if is_students_module(home) else None
    if not (isinstance(cls, type) and issubclass(cls, base)):
        cls = stand_in(module, name, (base,), fields)
    return tuple.__new__(cls, value) if base is tuple else cls(value)


def stand_in(module: str, name: str, bases: tuple[type, ...], fields: tuple[str, ...] = (),
             metaclass: type = type) -> type:
    """A class for one that only the other process has: the same class every time."""
    key = (module, name, bases, fields)
    if key not in _stand_ins:
        if len(_stand_ins) == _MAX_STAND_INS:
            del _stand_ins[next(iter(_stand_ins))]
        members = _namedtuple_members(fields) if fields else {}
        members["__module__"] = module
        _stand_ins[key] = metaclass(name, bases, members)
    return _stand_ins[key]


def is_stand_in(value: object) -> bool:
    return has_base_value(value) and any(type(value) is cls for cls in _stand_ins.values())


def _namedtuple_members(fields: tuple[str, ...]) -> dict[str, object]:
    """collections.namedtuple would evaluate text made from these names."""
    getter = library("_operator").itemgetter
    getters: dict[str, object] = {
        field: property(getter(index)) for index, field in enumerate(fields) if field[:2] != "__"
    }
    return {
        **getters,
        "_fields": fields,
        "_make": classmethod(tuple.__new__),
        "_asdict": lambda self: dict(zip(fields, self)),
        "_replace": lambda self, **new: type(self)({**self._asdict(), **new}.values()),
    }
