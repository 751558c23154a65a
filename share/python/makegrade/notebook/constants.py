"""The given variables whose value the instructor's notebook spells out, and never changes.

The checker works these out itself, so student code cannot set what a test expects of it.
"""
from __future__ import annotations

import ast
from typing import Sequence

from .cells import Cell, outline

# Syntax and names that give the same in any process, at any time.
_FIXED = frozenset("BinOp Call Constant Tuple UnaryOp keyword Decimal Fraction complex e exp float "
                   "frozenset inf int log nan pi range sqrt tuple".split())
_MUTABLE = frozenset("Dict List Set DataFrame Series arange array dict eye linspace list ones set "
                     "split zeros".split())


def _is_made_of(node: ast.AST, words: frozenset[str], trusted: set[str]) -> bool:
    if isinstance(node, ast.Name):
        return node.id in words and node.id in trusted
    if isinstance(node, ast.Attribute):
        in_library = isinstance(node.value, ast.Name) and node.value.id in trusted
        return node.attr in words and (in_library or _is_made_of(node.value, words, trusted))
    return type(node).__name__ in words and all(
        _is_made_of(part, words, trusted) for part in ast.iter_child_nodes(node)
        if isinstance(part, (ast.expr, ast.keyword)))


class Constants:
    def __init__(self, given: Sequence[Cell]) -> None:
        code = [cell for cell in given if cell.type == "code" and cell.role != "test"]
        nodes = [node for cell in code for statement in outline(cell.source)
                 for node in ast.walk(statement)]
        self._rebound = {name for cell in code for name in cell.binds}
        self._rebound.update(*(node.names for node in nodes if isinstance(node, ast.Global)))
        self._used = {node.id for node in nodes
                      if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        self._used.update(*(cell.mentions or () for cell in code))
        self._knows_uses = all(cell.mentions is not None for cell in code if cell.role == "answer")

    def set_by(self, statement: ast.stmt, cell: Cell, trusted: set[str]) -> list[str]:
        """Its names, if it is such an assignment. trusted are built-ins' and libraries' names."""
        if isinstance(statement, ast.Assign):
            targets, value = statement.targets, statement.value
        elif isinstance(statement, ast.AnnAssign) and statement.value:
            targets, value = [statement.target], statement.value
        else:
            return []
        parts = [part for target in targets for part in getattr(target, "elts", [target])]
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        if len(names) < len(parts) or not _is_made_of(value, _FIXED | _MUTABLE, trusted):
            return []
        # Code that reads a list may change it, and students may retune a setting that code reads.
        is_firm = cell.role == "read-only" and _is_made_of(value, _FIXED, trusted)
        return [name for name in names - self._rebound
                if is_firm or self._knows_uses and self._used.isdisjoint(names)]
