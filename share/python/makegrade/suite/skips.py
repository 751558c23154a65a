"""Finds the tests that their author has switched off, which nobody could pass.

This reads the source. Whether any other test is skipped may be up to student code, so that one has
to keep its share of the points.
"""
from __future__ import annotations

import ast
import functools
import linecache
from typing import Iterator


def is_switched_off(file: str, scopes: list[str]) -> bool:
    """scopes are the names of the test's classes, and then its own."""
    return any(tuple(scopes[:count + 1]) in _skipped_in(file) for count in range(len(scopes)))


@functools.lru_cache(maxsize=None)
def _skipped_in(file: str) -> set[tuple[str, ...]]:
    source = "".join(linecache.getlines(file))
    return set(_skipped(ast.parse(source).body)) if "skip" in source else set()


def _skipped(body: list[ast.stmt]) -> Iterator[tuple[str, ...]]:
    for node in body:
        if isinstance(node, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            if any(map(_is_skip, node.decorator_list)):
                yield (node.name,)
            yield from ((node.name, *inner) for inner in _skipped(node.body))


def _is_skip(decorator: ast.expr) -> bool:
    name = decorator.func if isinstance(decorator, ast.Call) else decorator
    return getattr(name, "attr", getattr(name, "id", "")) == "skip"
