"""Keeps sympy from running text as code. Its functions parse any text or strange object that they
are given, and a test that calls simplify(answer) cannot know what the answer is."""
from __future__ import annotations

import ast
import builtins
import sys
from typing import Any

from .symbolic import PACKAGES, harmless

_MATHEMATICS = (*PACKAGES, "sympy.calculus.", "sympy.ntheory.", "sympy.simplify.", "sympy.solvers.")
_ARITHMETIC = ("abs", "max", "min", "pow", "round")
_NAMERS, _NUMBERS = ("Dummy", "Function", "Symbol"), ("Float", "Integer", "Rational")
_SYNTAX = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.Call, ast.keyword,
           ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Subscript, ast.Slice, ast.Index, ast.Load,
           ast.operator, ast.unaryop, ast.boolop, ast.cmpop)


def _is_mathematics(name: str) -> bool:
    """A name that neither sympy nor Python has is one that the test has supplied."""
    exported = vars(sys.modules["sympy"])
    if name in exported:
        return str(getattr(exported[name], "__module__", "")).startswith(_MATHEMATICS)
    return name in _ARITHMETIC or name not in vars(builtins) and "__" not in name


def _check(node: ast.AST, callee: str = "") -> None:
    if isinstance(node, ast.Name):
        is_allowed = _is_mathematics(node.id)
    elif isinstance(node, ast.Constant):
        is_allowed = not isinstance(node.value, (str, bytes)) or callee in _NUMBERS or (
            callee in _NAMERS and bool(harmless(str(node.value))))
    else:
        is_allowed = isinstance(node, _SYNTAX)
    if not is_allowed:
        raise ValueError("this text is code, and sympy is given only formulas here")
    callee = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    for child in ast.iter_child_nodes(node):
        _check(child, callee)


def _compile(source: Any, *options: Any) -> Any:
    _check(ast.parse(source, mode="eval") if isinstance(source, str) else source)
    return compile(source, *options)


def _eval(code: Any, *scopes: Any) -> Any:
    return eval(_compile(code, "<string>", "eval") if isinstance(code, str) else code, *scopes)


FOR_PARSER = {"compile": _compile, "eval": _eval}
