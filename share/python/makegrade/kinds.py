"""Which further classes are data: each is split into plainer parts, and built again from them."""
from __future__ import annotations

import os

from . import arrays, raised
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Tuple

    Split = Tuple[str, Tuple[Any, ...]]

# Each base's own method reads the stored value, whatever a subclass overrides.
_BASES: dict[type, Callable[[Any], object]] = {
    int: int.__int__,
    float: float.__float__,
    complex: lambda number: complex(*complex.__getnewargs__(number)),  # type: ignore[attr-defined]
    str: str.__str__,
    bytes: lambda data: bytes(memoryview(data)),
    bytearray: lambda data: bytearray(memoryview(data)),
    list: list.copy,
    tuple: lambda items: tuple(tuple.__iter__(items)),
    set: set,
    frozenset: frozenset,
    dict: lambda mapping: dict(dict.items(mapping)),
    type({}.keys()): set,
    type({}.items()): set,
}
_PLAIN_CLASSES = {cls.__name__: cls for cls in (*_BASES, bool, range, type(None))}
_NAMEDTUPLE = {"_fields", "_field_defaults", "_fields_defaults", "_field_types", "_make",
               "_replace", "_asdict"}

_SPLITTERS: dict[str, Callable[[Any], tuple[Any, ...]]] = {
    "builtins.complex": lambda number: (number.real, number.imag),
    "builtins.range": lambda span: (span.start, span.stop, span.step),
    "builtins.slice": lambda span: (span.start, span.stop, span.step),
    "collections.Counter": lambda counts: (dict(counts),),
    "collections.OrderedDict": lambda mapping: (dict(mapping.items()),),
    "collections.defaultdict": lambda mapping: (mapping.default_factory, dict(mapping)),
    "collections.deque": lambda queue: (list(queue), queue.maxlen),
    "datetime.date": lambda day: (day.isoformat(),),
    "datetime.datetime": lambda moment: (moment.isoformat(),),
    "datetime.time": lambda moment: (moment.isoformat(),),
    "datetime.timedelta": lambda span: (span.days, span.seconds, span.microseconds),
    "decimal.Decimal": lambda number: (str(number),),
    "fractions.Fraction": lambda number: (number.numerator, number.denominator),
    "pathlib.PosixPath": lambda path: (os.fspath(path),),
    "pathlib.PurePosixPath": lambda path: (os.fspath(path),),
}


def split(value: Any) -> Split | None:
    """None for an object that is more than data."""
    cls = type(value)
    package = str(cls.__module__).partition(".")[0]
    splitter = _SPLITTERS.get(f"{package}.{cls.__name__}")
    if splitter and cls is getattr(library(package), cls.__name__):
        return cls.__name__, splitter(value)
    if cls is type and _PLAIN_CLASSES.get(value.__name__) is value:
        return "class", (value.__name__,)
    found = raised.split(value) or arrays.split(package, value)
    if found or not has_base_value(value) or not _adds_nothing(value):
        return found
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return "namedtuple", (cls.__name__, value._fields, base_value(value))
    return "same", (base_value(value),)


def has_base_value(value: object) -> bool:
    return issubclass(type(value), tuple(_BASES))


def base_value(value: object) -> object:
    """The list inside an instance of a subclass of list, and so on."""
    return next(read(value) for base, read in _BASES.items() if issubclass(type(value), base))


def _adds_nothing(value: object) -> bool:
    """Whether an instance of a subclass has no methods or attributes beyond its base's."""
    own = [cls for cls in type(value).__mro__ if cls not in _BASES and cls is not object]
    for cls in own:
        members = vars(cls)
        generated = {*_NAMEDTUPLE, *members["_fields"]} if "_make" in members else set()
        for name, member in members.items():
            if name in generated or generated and _is_namedtuples(member):
                continue
            if callable(member) or not name.startswith("__"):
                return False
    return bool(own) and not getattr(value, "__dict__", None)


def _is_namedtuples(method: object) -> bool:
    code = getattr(method, "__code__", None)
    return isinstance(method, staticmethod) or bool(
        code and code.co_filename == library("collections").__file__
    )


def _namedtuple(name: str, fields: tuple[str, ...], items: tuple[Any, ...]) -> object:
    """collections.namedtuple would evaluate text made from these names."""
    members: dict[str, object] = {
        field: property(library("_operator").itemgetter(index))
        for index, field in enumerate(fields) if not field.startswith("_")
    }
    members.update(_fields=fields, _make=None, __slots__=(),
                   _asdict=lambda self: dict(zip(fields, self)))
    return type(name, (tuple,), members)(items)


def _constructor(module: str, name: str) -> Callable[..., object]:
    return lambda *parts: getattr(library(module), name)(*parts)


def _from_iso(name: str) -> Callable[..., object]:
    return lambda text: getattr(library("datetime"), name).fromisoformat(text)


BUILDERS: dict[str, Callable[..., object]] = {
    **{name.split(".")[1]: _constructor(*name.split(".")) for name in _SPLITTERS},
    **{name: _from_iso(name) for name in ("date", "datetime", "time")},
    "class": _PLAIN_CLASSES.__getitem__,
    "namedtuple": _namedtuple,
    "same": lambda value: value,
    **raised.BUILDERS,
    **arrays.BUILDERS,
}


def is_mutable(value: object) -> bool:
    """Whether this is data that a call can change in place."""
    names = {cls.__name__ for cls in type(value).__mro__}
    return not names.isdisjoint(("list", "dict", "set", "bytearray", "deque", *arrays.MUTABLE))


def overwrite(target: Any, changed: Any) -> None:
    """Gives the checker's argument the contents that the student's copy ended with."""
    if isinstance(target, (dict, set)):
        target.clear()
        target.update(changed)
    elif hasattr(target, "extend"):
        target.clear()
        target.extend(changed)
    else:
        arrays.overwrite(target, changed)
