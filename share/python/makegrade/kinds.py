"""Which further classes are data: each is split into plainer parts, and built again from them."""
from __future__ import annotations

import os

from . import arrays, raised, subclasses, symbolic
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Tuple

    Split = Tuple[str, Tuple[Any, ...]]

# The same object in both processes, so that `model.C.__str__ is object.__str__` has its meaning.
_BY_NAME: dict[str, object] = {
    **{cls.__name__: cls for cls in (*subclasses.BASES, bool, object, range, type(None))},
    **{f"__{name}__": vars(object)[f"__{name}__"]
       for name in ("eq", "ge", "gt", "hash", "init", "le", "lt", "ne", "repr", "str")},
}
_SLOT_METHOD: type = type(object.__str__)
_MUTABLE = {"list": "builtins", "dict": "builtins", "set": "builtins", "bytearray": "builtins",
            "deque": "collections", "ndarray": "numpy", "Series": "pandas", "DataFrame": "pandas",
            "MutableDenseMatrix": "sympy"}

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
    if (cls is type or cls is _SLOT_METHOD) and _BY_NAME.get(value.__name__) is value:
        return "by name", (value.__name__,)
    return (raised.split(value) or arrays.split(package, value) or symbolic.split(value)
            or subclasses.split(value))


def _constructor(module: str, name: str) -> Callable[..., object]:
    return lambda *parts: getattr(library(module), name)(*parts)


def _from_iso(name: str) -> Callable[..., object]:
    return lambda text: getattr(library("datetime"), name).fromisoformat(text)


BUILDERS: dict[str, Callable[..., object]] = {
    **{name.split(".")[1]: _constructor(*name.split(".")) for name in _SPLITTERS},
    **{name: _from_iso(name) for name in ("date", "datetime", "time")},
    "by name": _BY_NAME.__getitem__,
    "same": lambda value: value,
    "subclass": subclasses.build,
    "sympy": symbolic.build,
    **raised.BUILDERS,
    **arrays.BUILDERS,
}


def is_mutable(value: object) -> bool:
    """Whether a call can change this in place, should it be data."""
    for cls in type(value).__mro__:
        if cls.__name__ in _MUTABLE and str(cls.__module__).startswith(_MUTABLE[cls.__name__]):
            return True
    return False


def overwrite(target: Any, changed: Any) -> None:
    """Gives the checker's argument the contents that the student's copy ended with."""
    if isinstance(target, (dict, set)):
        target.clear()
        target.update(changed)
    elif hasattr(type(target), "extend"):
        target.clear()
        target.extend(changed)
    elif hasattr(type(target), "as_immutable"):
        vars(target).update(vars(changed))  # sympy has no public way to change a whole matrix.
    else:
        arrays.overwrite(target, changed)
