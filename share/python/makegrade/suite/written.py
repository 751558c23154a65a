"""What a test's source says of it, which unlike what happens as it loads is not up to students."""
from __future__ import annotations

import ast
import functools
import inspect
import linecache
from typing import Any, Iterator


def is_switched_off(file: str, scopes: list[str]) -> bool:
    """By its author. scopes are the names of the test's classes, and then its own."""
    return any(tuple(scopes[:count + 1]) in _skipped_in(file) for count in range(len(scopes)))


def is_always_defined(file: str, scopes: list[str], function: Any) -> bool:
    """Not in a loop or under a condition. A method may be a base class's."""
    if tuple(scopes) in _definitions_in(file) or not function:
        return True
    code = getattr(inspect.unwrap(function), "__code__", None)
    names = tuple(getattr(function, "__qualname__", "").split("."))
    return bool(code and tuple(scopes[:-1]) in _definitions_in(file) and names[-1] == scopes[-1]
                and names in _definitions_in(code.co_filename))


@functools.lru_cache(maxsize=None)
def _skipped_in(file: str) -> set[tuple[str, ...]]:
    found = _definitions_in(file) if "skip" in "".join(linecache.getlines(file)) else {}
    return {names for names, node in found.items() if any(map(_is_skip, node.decorator_list))}


@functools.lru_cache(maxsize=None)
def _definitions_in(file: str) -> dict[tuple[str, ...], Any]:
    return dict(_definitions(ast.parse("".join(linecache.getlines(file))).body))


def _definitions(body: list[ast.stmt]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for node in body:
        if isinstance(node, (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            yield (node.name,), node
            yield from (((node.name, *names), inner) for names, inner in _definitions(node.body))


def _is_skip(decorator: ast.expr) -> bool:
    name = decorator.func if isinstance(decorator, ast.Call) else decorator
    return getattr(name, "attr", getattr(name, "id", "")) == "skip"
