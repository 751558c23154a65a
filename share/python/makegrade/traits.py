"""What an object can do, so that its handle claims no more to callable() and isinstance()."""
from __future__ import annotations

import sys

# Python and collections.abc look for these on the class, where a handle cannot ask about them.
OPTIONAL = frozenset(f"__{name}__" for name in (
    "abs", "aenter", "aexit", "aiter", "anext", "array", "await", "bytes", "call", "complex",
    "contains", "dataclass_fields", "delitem", "enter", "exit", "float", "getitem", "hash", "index",
    "int", "iter", "len", "next", "reversed", "round", "setitem"))
ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "lshift",
              "rshift", "and", "or", "xor")
# The special methods that student code may call on an object of the checker's.
LENT = OPTIONAL - {"__dataclass_fields__"} | {f"__{name}__" for name in (
    "bool", "eq", "format", "fspath", "ge", "gt", "invert", "le", "lt", "ne", "neg", "pos", "repr",
    "str", *(side + name for name in ARITHMETIC for side in ("", "r", "i")))}
NOT_OPENED = "the checker opens no file that student code names"
# No plain value's class is here: isinstance(result, list) must never hold for a handle.
CLASSES: dict[str, type] = {
    "type": type,
    "function": type(lambda: None),
    "method": type((lambda: None).__get__(sys)),
    "generator": type(letter for letter in ""),
    "module": type(sys),
}


def _defined(cls: type, names: frozenset[str]) -> set[str]:
    members = {name: vars(base)[name]
               for base in reversed(cls.__mro__) for name in vars(base).keys() & names}
    return {name for name, member in members.items() if member is not None}


def of(value: object) -> str:
    """The names that apply from OPTIONAL and CLASSES, in one string to keep messages small."""
    cls = type(value)
    names = _defined(cls, OPTIONAL)
    names.update(name for name, nature in CLASSES.items() if issubclass(cls, nature))
    if "type" in names:  # A class can be indexed, as in Stack[int].
        names.add("__getitem__")
    if _defined(cls, frozenset(["__array_interface__"])):  # As an image has.
        names.add("__array__")
    if "__array__" in names and (getattr(cls, "__array_ufunc__", 0) is None
                                 or hasattr(cls, "__array_priority__")):
        names.add("__array_priority__")  # It has its own answer to `array * it`.
    if issubclass(cls, (str, bytes)):  # int() and float() parse these without any method.
        names.update(("__int__", "__float__"))
    return " ".join(sorted(names))


def of_loan(value: object) -> str:
    """The special methods that its proxy needs."""
    cls = type(value)
    names = _defined(cls, LENT)
    if cls is CLASSES["function"]:
        names.add("__get__")
    if issubclass(cls, type):
        names.add("__instancecheck__")
    return " ".join(sorted(names))


def packaged_class(name: str) -> type | None:
    """The class "module:name", if an installed package that is already imported defines it.

    Never one whose methods a test trusts because its objects are data, such as a DataFrame.
    """
    module, _, last = name.partition(":")
    home = getattr(sys.modules.get(module), "__dict__", {})
    cls = home.get(last) if "-packages/" in str(home.get("__file__")) else None
    if not isinstance(cls, type):
        return None
    packages = {str(base.__module__).partition(".")[0] for base in cls.__mro__[:-1]}
    return None if packages & {"builtins", "collections", "numpy", "pandas"} else cls
