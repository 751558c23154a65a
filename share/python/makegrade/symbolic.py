"""sympy's numbers, expressions and matrices as data: a tree of tuples, built again unevaluated."""
from __future__ import annotations

import sys

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .kinds import Split

# Their classes are made from other expressions. No text reaches one, since sympy would eval it.
_PACKAGES = tuple(f"sympy.{name}" for name in (
    "concrete.", "core.", "functions.", "integrals.", "logic.", "matrices.immutable", "series.",
    "sets."))


def split(value: Any) -> Split | None:
    """None for one that would not come back the same."""
    sympy: Any = sys.modules.get("sympy")
    try:
        if not sympy or not issubclass(type(value), (sympy.Basic, sympy.Matrix)):
            return None
        tree = _tree(sympy, value)
        rebuilt = build(tree)
        return ("sympy", (tree,)) if type(rebuilt) is type(value) and rebuilt == value else None
    except Exception:
        return None


def _tree(sympy: Any, value: Any) -> tuple[object, ...]:
    cls = type(value)
    if cls is sympy.Matrix:
        return "Matrix", _tree(sympy, value.as_immutable())
    if issubclass(cls, sympy.Rational):
        return "Rational", int(value.p), int(value.q)
    if cls is sympy.Float:
        sign, mantissa, exponent, _ = value._mpf_
        return "Float", int(-mantissa if sign else mantissa), exponent, value._prec
    if cls is sympy.Symbol:
        return "Symbol", value.name, value.assumptions0
    if isinstance(cls, sympy.core.singleton.Singleton):
        return "S", cls.__name__
    operands = [_tree(sympy, operand) for operand in value.args]
    if isinstance(cls, sympy.core.function.UndefinedFunction):
        return ("Function", cls.__name__, *operands)
    return (cls.__module__, cls.__name__, *operands)


def build(tree: Any) -> Any:
    sympy = library("sympy")
    with sympy.evaluate(False):
        return _expression(sympy, tree)


def _expression(sympy: Any, tree: Any) -> Any:
    head, *parts = tuple.__iter__(tree)
    if head == "Matrix":
        return _expression(sympy, *parts).as_mutable()
    if head == "Rational":
        return sympy.Rational(*map(int.__int__, parts))
    if head == "Float":
        mantissa, exponent, precision = map(int.__int__, parts)
        return sympy.Float._new(library("mpmath.libmp").from_man_exp(mantissa, exponent), precision)
    name = _harmless(parts[0]) if head in ("Symbol", "Function") else str.__str__(parts[0])
    if head == "Symbol":
        return sympy.Symbol(name, **{key: fact is True for key, fact in dict.items(parts[1])})
    if head == "S":
        made = getattr(sympy.S, name)
    elif head == "Function" or str.startswith(head, _PACKAGES):
        cls = sympy.Function(name) if head == "Function" else vars(sys.modules[head])[name]
        if not issubclass(cls, sympy.Basic):
            raise TypeError("not a class of expressions")
        made = cls(*(_expression(sympy, operand) for operand in parts[1:]))
    else:
        raise TypeError("not a class of sympy's")
    if not isinstance(made, sympy.Basic):
        raise TypeError("not an expression")
    return made


def _harmless(name: str) -> str:
    """lambdify() pastes names into code, which it runs."""
    word = str.translate(name, dict.fromkeys(map(ord, "\\{}^")))
    if not word.isidentifier() or word[0] == "_" or hasattr(library("builtins"), word):
        raise ValueError("a name that could be taken for code")
    return name
