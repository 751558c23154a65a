"""Prints what Python files take from outside themselves: a name, a tab and FILE:LINE.

The files are parsed and never run. A name is followed through imports and assignments to the
builtin or module that it may stand for. A method of an unknown object is printed as ".NAME".
"""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.machinery import BuiltinImporter, FrozenImporter
from importlib.util import find_spec
from pathlib import PurePath

OWN = "<own>"  # The student's own class, or an instance of it.
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LAST = (sys.maxsize, 0)  # A place after every line.


@dataclass
class Binding:
    """What a name was given: a dotted name, an expression, or None if that is unknown."""

    value: str | ast.expr | None
    after: tuple[int, int]
    meanings: set[str] = field(default_factory=set)


@dataclass
class Scope:
    node: ast.AST
    parent: Scope | None
    names: dict[str, list[Binding]] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)
    global_names: set[str] = field(default_factory=set)
    stars: list[str] = field(default_factory=list)
    calls: dict[str, list[ast.Name]] = field(default_factory=dict)  # Of a whole module, by name.

    def module(self) -> Scope:
        return self.parent.module() if self.parent else self

    def bind(self, name: str, value: str | ast.expr | None, after: tuple[int, int]) -> None:
        if name in self.global_names and self.parent:
            self.module().bind(name, value, (0, 0))
        else:
            self.names.setdefault(name, []).append(Binding(value, after))


def start(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def end(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)


def literal(call: ast.Call, index: int) -> str | None:
    argument = call.args[index] if index < len(call.args) else None
    is_text = isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    return str(ast.literal_eval(argument)) if argument and is_text else None


@lru_cache(maxsize=None)
def has_own_meaning(name: str) -> bool:
    """If not, a rule that says `sqrt` or `sort` can only mean math.sqrt or the method."""
    return not name.isidentifier() or name in {*vars(builtins), *sys.modules} or \
        find_spec(name) is not None


class Program:
    def __init__(self) -> None:
        self.modules: dict[str, Scope] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        self.parents: dict[ast.AST, ast.AST] = {}

    def add(self, path: str, tree: ast.Module) -> None:
        name, module = ".".join(PurePath(path).with_suffix("").parts), Scope(tree, None)
        # No file can stand in for a module that is a part of the interpreter.
        if not (BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name)):
            self.modules[name] = module
        pending: list[tuple[ast.AST, ast.AST, Scope]] = [(tree, tree, module)]
        while pending:
            node, parent, scope = pending.pop()
            self.scopes[node], self.parents[node] = scope, parent
            self.note_bindings(node, parent, scope)
            pending += reversed([(child, node, its) for child, its in self.children(node, scope)])

    def children(self, node: ast.AST, scope: Scope) -> Iterator[tuple[ast.AST, Scope]]:
        """Defaults, decorators and bases belong to the scope around a function or class."""
        inner = scope
        inside: list[ast.AST] = []
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            inner = Scope(node, scope)
            inside = [*node.body] if isinstance(node.body, list) else [node.body]
        if isinstance(node, FUNCTIONS):
            given = node.args
            positional = [*given.posonlyargs, *given.args]
            for each in [*positional, *given.kwonlyargs, given.vararg, given.kwarg]:
                if each:
                    is_self = isinstance(scope.node, ast.ClassDef) and each in positional[:1]
                    inner.bind(each.arg, OWN if is_self else None, (0, 0))
        if isinstance(node, COMPREHENSIONS):
            scope = Scope(node, scope)
        for child in ast.iter_child_nodes(node):
            yield child, inner if child in inside else scope

    def note_bindings(self, node: ast.AST, parent: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Global):
            scope.global_names.update(node.names)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            scope.module().calls.setdefault(node.func.id, []).append(node.func)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                scope.bind(alias.asname or top, alias.name if alias.asname else top, end(node))
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if alias.name == "*":
                    scope.stars.append(node.module or "")
                else:
                    source = ".".join(filter(None, (node.module, alias.name)))
                    scope.bind(alias.asname or alias.name, source, end(node))
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            scope.bind(node.name, OWN if isinstance(node, ast.ClassDef) else None, end(node))
        elif type(node).__name__ in ("ExceptHandler", "MatchAs", "MatchStar"):
            if getattr(node, "name", None):
                scope.bind(getattr(node, "name"), None, start(node))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del):
            scope.deleted.add(node.id)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            if isinstance(parent, ast.NamedExpr):
                while isinstance(scope.node, COMPREHENSIONS) and scope.parent:
                    scope = scope.parent
            if isinstance(parent, (ast.Assign, ast.AnnAssign, ast.NamedExpr)):
                if parent.value:
                    scope.bind(node.id, parent.value, end(parent))
            else:
                scope.bind(node.id, self.unpacked(node, parent), end(node))

    def unpacked(self, node: ast.Name, parent: ast.AST) -> ast.expr | None:
        """What NODE is given in `a, b = x, y`."""
        value = getattr(self.parents[parent], "value", None)
        if isinstance(parent, ast.Tuple) and isinstance(value, ast.Tuple):
            if len(parent.elts) == len(value.elts):
                return value.elts[parent.elts.index(node)]
        return None

    def follow(self, bindings: list[Binding]) -> set[str]:
        found: set[str] = set()
        for binding in bindings:
            value, binding.value = binding.value, None  # Once only, which also ends a cycle.
            if isinstance(value, str):
                binding.meanings = self.imported(value)
            elif value:
                binding.meanings = self.meanings(value)
            found |= binding.meanings
        return found

    def imported(self, name: str) -> set[str]:
        module, _, member = name.rpartition(".")
        return self.member(module, member) if module else {name}

    def member(self, owner: str, name: str) -> set[str]:
        if owner in self.modules:
            module = self.modules[owner]
            if name in module.names:
                return self.follow(module.names[name])
            return {f"{star}.{name}" for star in module.stars}
        if owner == OWN:
            return set()
        return {name if owner in ("builtins", "__builtins__") else f"{owner}.{name}"}

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while not isinstance(node, ast.Module):
            yield (node := self.parents[node])

    def function_around(self, node: ast.AST) -> ast.AST | None:
        """The outermost one whose body holds NODE."""
        function, scope = None, self.scopes[node]
        while scope.parent:
            function = scope.node if isinstance(scope.node, FUNCTIONS) else function
            scope = scope.parent
        return function

    def first_run(self, node: ast.AST, seen: set[ast.AST]) -> tuple[int, int]:
        """The first place at the top level that is known to lead to NODE."""
        function = self.function_around(node)
        if not function:
            return start(node)
        module = self.scopes[node].module()
        if function in seen or self.scopes[function] is not module:
            return LAST
        seen.add(function)
        calls = module.calls.get(getattr(function, "name", ""), [])
        return min((self.first_run(call, seen) for call in calls), default=LAST)

    def time_of(self, node: ast.Name) -> tuple[int, int]:
        """A function is wanted on the first pass; a variable may be read only once it is set."""
        if getattr(self.parents[node], "func", None) is node:
            return self.first_run(node, set())
        if self.function_around(node):
            return LAST
        for outer in reversed([*self.around(node)]):
            in_for = isinstance(outer, ast.For) and end(outer.iter) < start(node)
            if in_for or isinstance(outer, ast.While):
                return end(outer)
        return start(node)

    def look_up(self, node: ast.Name) -> set[str]:
        """Outside a function, a name is the builtin until the line that first binds it."""
        found: set[str] = set()
        first = self.scopes[node]
        scope: Scope | None = first
        while scope:
            is_function = isinstance(scope.node, FUNCTIONS)
            if scope is first or not isinstance(scope.node, ast.ClassDef):
                bindings = scope.names.get(node.id, [])
                found |= self.follow(bindings)
                if bindings and (is_function or isinstance(scope.node, COMPREHENSIONS)):
                    return found
                now = self.time_of(node) if bindings and not scope.parent else start(node)
                is_bound = any(each.after <= now for each in bindings)
                if is_bound and node.id not in scope.deleted:
                    return found
            scope = scope.parent
        for star in first.module().stars:
            found |= self.member(star, node.id)
            if star in self.modules and node.id in self.modules[star].names:
                return found
        return found | {node.id}

    def attribute(self, owner: ast.expr, name: str) -> set[str]:
        return {each for one in self.meanings(owner) for each in self.member(one, name)}

    def meanings(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.Name):
            return self.look_up(node)
        if isinstance(node, ast.Attribute):
            return self.attribute(node.value, node.attr)
        if isinstance(node, ast.Call):
            called = self.meanings(node.func)
            if called & {"__import__", "importlib.import_module"} and (name := literal(node, 0)):
                return {name}
            if "getattr" in called and (name := literal(node, 1)):
                return self.attribute(node.args[0], name) | {f".{name}"}
            return called & {OWN}
        return set()

    def only_annotates(self, node: ast.AST) -> bool:
        for outer in self.around(node):
            if node in (getattr(outer, "annotation", None), getattr(outer, "returns", None)):
                return True
            if isinstance(outer, (ast.Call, ast.NamedExpr)):
                return False
            node = outer
        return False

    def uses(self, node: ast.AST) -> set[str]:
        if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
            return set()
        if isinstance(node, (ast.Name, ast.Attribute)) and self.only_annotates(node):
            return set()
        names = self.meanings(node) - {OWN}
        if isinstance(node, ast.Attribute):
            owners = self.meanings(node.value)
            if not owners or owners - {OWN, *self.modules}:
                names.add(f".{node.attr}")
        parts = [name.split(".") for name in names]
        short = {each[-1] for each in parts if not has_own_meaning(each[-1])}
        return short | {".".join(each[: n + 1]) for each in parts for n in range(len(each))} - {""}


def main(paths: list[str]) -> None:
    program, trees = Program(), {}
    for path in paths:
        try:
            with open(path, "rb") as source:
                trees[path] = ast.parse(source.read(), path)
        except (SyntaxError, ValueError) as error:
            sys.exit(f"{path}:{getattr(error, 'lineno', 1)}: {getattr(error, 'msg', error)}")
        program.add(path, trees[path])
    for path, tree in trees.items():
        for node in sorted(ast.walk(tree), key=start):
            for name in sorted(program.uses(node)):
                print(f"{name}\t{path}:{start(node)[0]}")


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    main(sys.argv[1:])
