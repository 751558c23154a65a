"""What an object can do, so that its handle claims no more to callable() and isinstance()."""
from __future__ import annotations

import sys

# Python and collections.abc look for these on the class, where a handle cannot ask about them.
OPTIONAL = frozenset(f"__{name}__" for name in (
    "abs", "bytes", "call", "complex", "contains", "dataclass_fields", "delitem", "enter", "exit",
    "float", "getitem", "hash", "index", "int", "iter", "len", "next", "reversed", "round",
    "setitem"))
# No plain value's class is here: isinstance(result, list) must never hold for a handle.
CLASSES: dict[str, type] = {
    "type": type,
    "function": type(lambda: None),
    "method": type((lambda: None).__get__(sys)),
    "generator": type(letter for letter in ""),
}


def of(value: object) -> str:
    """The names that apply from OPTIONAL and CLASSES, in one string to keep messages small."""
    cls = type(value)
    members = {name: vars(base)[name]
               for base in reversed(cls.__mro__) for name in vars(base).keys() & OPTIONAL}
    names = {name for name, member in members.items() if member is not None}
    names.update(name for name, nature in CLASSES.items() if issubclass(cls, nature))
    if "type" in names:  # A class can be indexed, as in Stack[int].
        names.add("__getitem__")
    if issubclass(cls, (str, bytes)):  # int() and float() parse these without any method.
        names.update(("__int__", "__float__"))
    return " ".join(sorted(names))
