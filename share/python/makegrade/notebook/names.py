"""What a name means in a test: the checker's own if the instructor defined it, else the kernel's.

The checker's own are the built-ins, the imports, functions and constants of given cells, and
whatever tests have bound. A later cell that binds such a name in the instructor's notebook makes it
the kernel's. Where the kernel has a library that the instructor imports, a test gets the checker's.
"""
from __future__ import annotations

import ast
import builtins
import contextlib
import dis
import functools
import re
import sys
from types import FunctionType, ModuleType
from typing import Any, Callable, Dict, Iterator, Sequence

from ..handle import Handle, reference
from ..patches import is_checkers_own
from ..typeof import BUILTINS
from ..work import is_in_work
from .cells import Cell, bound_by, compiled, outline
from .constants import Constants
from .running import Running
from .variables import Variables

_LISTINGS = {"dir", "globals", "locals", "vars"}


def _place(cell: Cell) -> str:
    return f"<given cell {cell.number}>"


def _only_raises(value: object) -> bool:
    return type(value) is FunctionType and not any(
        step.opname.startswith(("RETURN", "YIELD")) for step in dis.get_instructions(value))


class _Scope(Dict[str, object]):
    def __init__(self, find: Callable[[str], object], **known: object) -> None:
        super().__init__(known)
        self._find = find

    def __missing__(self, name: str) -> object:
        return self._find(name)


class Names(Dict[str, Any]):
    """The tests' globals."""

    def __init__(self, notebook: Running, given: Sequence[Cell]) -> None:
        # A class's body looks up a global without calling __missing__, and then tries these.
        outer = _Scope(self.__missing__, **vars(builtins))
        super().__init__(__name__="__main__", __doc__=None, __builtins__=outer)
        self.in_hidden_lines = False
        self._notebook = notebook
        self._given: dict[str, list[Any]] = {}  # The code that binds each, run at its first use.
        self._answers: set[str] = set()  # The kernel's, even if a built-in has the name.
        self._modules: list[str] = []  # That given cells import.
        self._imports: dict[str, Any] = {}  # The code for each full name, in answers too.
        self._imported: dict[str, str] = {}  # The full name that each variable was last given.
        self._constants = Constants(given)
        self._fixed: dict[str, Callable[[], dict[str, object]]] = {}  # What gives each constant.
        self._words: set[str] = set()  # Of this test.
        self._used: set[str] = set()  # The kernel's names that this test has read or deleted.
        self._known: set[str] = set()  # All that the instructor's cells bind.
        self._globals: set[str] = set()  # That the instructor's functions assign to.
        self._replaced: set[str] = set()  # That a test has bound on both sides.
        self._variables = Variables(notebook)

    def pass_cell(self, cell: Cell) -> None:
        """Takes in what the instructor's copy of a cell binds. It is no test."""
        for statement in outline(cell.source):
            self._pass_statement(statement, cell)
        for statement in (each for line in cell.imports for each in outline(line)):
            self._note_imports(statement, cell)
        for name in cell.binds:
            self._leave_to_kernel(name)
        self._globals.update(cell.globals)
        self._known.update(self._answers, self._given, self._imported)

    def _pass_statement(self, statement: ast.stmt, cell: Cell) -> None:
        for name, code in self._note_imports(statement, cell):
            self._import_later(name, code)
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            return
        for name in bound_by(statement):
            self._leave_to_kernel(name)
        if cell.role == "answer":
            return
        declared = [part.names for part in ast.walk(statement) if isinstance(part, ast.Global)]
        self._globals.update(*declared)
        if isinstance(statement, ast.FunctionDef) and not declared:
            self._given[statement.name] = [compiled(statement, _place(cell))]
        trusted = set(vars(builtins)) - self._answers | set(self._imported)
        for name in self._constants.set_by(statement, cell, trusted):
            self._fixed[name] = functools.lru_cache(None)(
                lambda: self._run_given([compiled(statement, _place(cell))]))

    def _note_imports(self, statement: ast.stmt, cell: Cell) -> list[tuple[str, Any]]:
        """Each name that it imports, with the code for that alone."""
        if not isinstance(statement, (ast.Import, ast.ImportFrom)):
            return []
        found, package = [], getattr(statement, "module", None)
        for alias in statement.names:
            statement.names = [alias]
            name, code = next(bound_by(alias)), compiled(statement, _place(cell))
            whole = f"{package}.{alias.name}" if package else alias.name if alias.asname else name
            self._modules.append(package or alias.name)
            if not is_in_work(whole.partition(".")[0]):
                self._imports[whole], self._imported[name] = code, whole
            found.append((name, code))
        return found

    def _import_later(self, name: str, code: Any) -> None:
        if name != "*":
            super().pop(name, None)
            self._given.setdefault(name, []).append(code)
            return
        for name, value in self._run_given([code]).items():
            self._bind(name, value)

    def _leave_to_kernel(self, name: str) -> None:
        self._replaced.discard(name)
        super().pop(name, None)
        self._given.pop(name, None)
        self._imported.pop(name, None)
        self._fixed.pop(name, None)
        self._answers.add(name)

    def _run_given(self, codes: list[Any]) -> dict[str, object]:
        """An import that only the kernel can make is left to it."""
        bound = _Scope(self.__getitem__)
        for code in codes:
            with contextlib.suppress(ImportError):
                exec(code, self, bound)
        return bound

    def begin_test(self, cell: Cell) -> None:
        self._words = set(re.findall(r"\w+", cell.source))
        self._used.clear()
        self._variables = Variables(self._notebook, sorted(self._words & self._known))

    def __missing__(self, name: str) -> object:
        if name in self._given:
            for bound, value in self._run_given(self._given.pop(name)).items():
                self._bind(bound, value)
            return self[name]
        if name in vars(builtins) and name not in self._answers:
            return BUILTINS.get(name, vars(builtins)[name])
        if name[:2] == "__":
            raise KeyError(name)
        value, reader = self._fetch(name), sys._getframe(1)
        if reader.f_globals is self and name in reader.f_code.co_names:
            self._used.add(name)
        return value

    def _fetch(self, name: str) -> object:
        if name in self._fixed:
            return self._fixed[name]()[name]
        try:
            value = self._variables.fetch(name)
        except AttributeError:
            if name != "display":
                raise KeyError(name) from None
            return print
        is_module = isinstance(value, Handle) and reference(value).class_name == "module"
        whole_name = str(getattr(value, "__name__", "")) if is_module else ""
        meant = self._library(self._imported.get(name, ""))
        if meant and meant.__name__ != whole_name:
            raise NameError(f"{name} should be the module {meant.__name__}")
        return meant or self._library(whole_name) or value

    def _library(self, whole_name: str) -> Any:
        """The checker's own module of that name, if the instructor's notebook imports it."""
        codes = [self._imports[whole_name]] if whole_name in self._imports else []
        for value in self._run_given(codes).values():
            if issubclass(type(value), ModuleType):
                return self._with_parts(value)
        return None

    def __setitem__(self, name: str, value: object) -> None:
        """Any other value stays here: it may be an expected answer, under a name in common use."""
        is_kernels = name in self._used or name in self._globals and not self.in_hidden_lines
        if is_kernels and not super().__contains__(name):
            self._fixed.pop(name, None)
            return setattr(self._notebook.module, name, value)
        self._put_back(name)
        if self._replaces(name, value):
            self._replaced.add(name)
            self._notebook.session.request("makegrade.notebook.kernel.replace",
                                           [self._notebook.module, name, value])
        self._bind(name, value)

    def _replaces(self, name: str, value: object) -> bool:
        """Under a name of the notebook's own, a function that answers may be a reference."""
        if name in self._imported or name in vars(builtins) and name not in self._known:
            return value is None or callable(value) and is_checkers_own(value)
        return name in self._known and (value is None or _only_raises(value))

    def _put_back(self, name: str) -> None:
        if name in self._replaced:
            self._replaced.remove(name)
            self._notebook.session.request("makegrade.notebook.kernel.put_back",
                                           [self._notebook.module, name])

    def _bind(self, name: str, value: Any) -> None:
        self._given.pop(name, None)
        super().__setitem__(name, self._with_parts(value))

    def _with_parts(self, value: Any) -> Any:
        """A package has the parts that the notebook has imported, under whatever name."""
        for module in self._modules if issubclass(type(value), ModuleType) else []:
            if module.startswith(f"{value.__name__}."):
                with contextlib.suppress(ImportError):
                    __import__(module)
        return value

    def __delitem__(self, name: str) -> None:
        """A given function can be taken away too, to see whether an answer calls it."""
        self._put_back(name)
        if super().__contains__(name) and name not in self._answers:
            return super().__delitem__(name)
        self._leave_to_kernel(name)
        try:
            delattr(self._notebook.module, name)
        except AttributeError:
            raise KeyError(name) from None
        self._used.add(name)

    def own(self) -> dict[str, object]:
        return dict(super().items())

    def keys(self) -> Any:
        """All only if the test asks for them. pandas' query(), for one, would copy each."""
        theirs = (name for name in dir(self._notebook.module) if type(name) is str)
        listed = filter(self._is_listed, [*self._given, *theirs])
        return dict.fromkeys([*super().keys(), *listed]).keys()

    def _is_listed(self, name: str) -> bool:
        return name[:2] != "__" and (name in self._words or bool(self._words & _LISTINGS))

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __contains__(self, name: Any) -> bool:
        return super().__contains__(name) or name in self._given or (
            name[:2] != "__" and hasattr(self._notebook.module, name))

    def get(self, name: str, default: object = None) -> Any:
        return self[name] if name in self else default

    def items(self) -> Any:
        return [(name, self[name]) for name in self]

    def values(self) -> Any:
        return [value for _, value in self.items()]
