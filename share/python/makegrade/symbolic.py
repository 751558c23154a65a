"""sympy's numbers, expressions and matrices as data: a tree of tuples, built again node by node."""
from __future__ import annotations

import sys

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

# Their classes are made from other expressions. No text reaches one, since sympy would eval it.
PACKAGES = tuple(f"sympy.{name}." for name in (
    "concrete", "core", "functions", "geometry", "integrals", "logic", "matrices", "polys",
    "series", "sets", "tensor"))


def split(value: Any) -> Split | None:
    """None for one that would not come back the same, which then stays in its process."""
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
        return "matrix", _tree(sympy, value.as_immutable())
    if issubclass(cls, sympy.Rational):
        return "rational", int(value.p), int(value.q)
    if cls is sympy.Float:
        sign, mantissa, exponent, _ = value._mpf_
        return "float", int(-mantissa if sign else mantissa), exponent, value._prec
    if cls is sympy.Symbol:
        return "symbol", value.name, value.assumptions0
    if cls is sympy.Dummy:
        return "dummy", value.name, value.assumptions0, value.dummy_index
    if cls is sympy.core.symbol.Str:
        return "name", value.name
    if str(cls.__module__).startswith("sympy.physics.units."):
        return "unit", str(value.name)
    if isinstance(cls, sympy.core.singleton.Singleton):
        return "constant", cls.__name__
    operands = [_tree(sympy, operand) for operand in value.args]
    if isinstance(cls, sympy.core.function.UndefinedFunction):
        return ("function", cls.__name__, cls._kwargs, *operands)
    return ("compound", cls.__module__, cls.__name__, *operands)


def build(tree: Any) -> Any:
    sympy = library("sympy")
    kind, *parts = tuple.__iter__(tree)
    made = _BUILDERS[kind](sympy, *parts)
    if not issubclass(type(made), (sympy.Basic, sympy.Matrix)):
        raise TypeError("not an expression")
    return made


def _compound(sympy: Any, module: str, name: str, *trees: object) -> Any:
    """Arithmetic is not carried out again, which keeps its form and costs no time."""
    cls = vars(sys.modules[module])[name] if str.startswith(module, PACKAGES) else None
    operands = list(map(build, trees))
    if not isinstance(cls, type) or not issubclass(cls, sympy.Basic):
        raise TypeError("not a class of expressions")
    arithmetic = (sympy.Add, sympy.Mul, sympy.Pow, sympy.core.function.Application, sympy.Rel)
    with sympy.evaluate(not issubclass(cls, arithmetic)):
        return cls(*operands)


def harmless(name: str) -> str:
    """lambdify() pastes names into code, which it runs."""
    re, as_code = library("re"), library("unicodedata").normalize("NFKC", name)
    if not re.fullmatch(r"[\w\\{}^,+\- ]+", as_code) or "__" in as_code or any(
            hasattr(library("builtins"), word) for word in re.findall(r"\w\w+", as_code)):
        raise ValueError("a name that could be taken for code")
    return name


def _facts(assumptions: dict[str, object]) -> dict[str, bool]:
    known = library("sympy.core.assumptions")._assume_defined
    return {key: fact is True for key, fact in dict.items(assumptions) if key in known}


_whole = int.__int__
_BUILDERS: dict[str, Callable[..., Any]] = {
    "compound": _compound,
    "constant": lambda sympy, name: getattr(sympy.S, name),
    "dummy": lambda sympy, name, facts, index: sympy.Dummy(
        harmless(name), _whole(index), **_facts(facts)),
    "float": lambda sympy, mantissa, exponent, bits: sympy.Float._new(
        library("mpmath.libmp").from_man_exp(_whole(mantissa), _whole(exponent)), _whole(bits)),
    "function": lambda sympy, name, facts, *trees: sympy.Function(
        harmless(name), **_facts(facts))(*map(build, trees)),
    "matrix": lambda sympy, tree: build(tree).as_mutable(),
    "name": lambda sympy, name: sympy.core.symbol.Str(harmless(name)),
    "rational": lambda sympy, p, q: sympy.Rational(_whole(p), _whole(q)),
    "symbol": lambda sympy, name, facts: sympy.Symbol(harmless(name), **_facts(facts)),
    "unit": lambda sympy, name: vars(library("sympy.physics.units"))[name],
}
