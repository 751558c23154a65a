"""What a name means in a test: the checker's own if the instructor defined it, else the kernel's.

The checker's own are the built-ins, the imports and functions of given cells, and whatever tests
have bound. A later cell that binds such a name in the instructor's notebook makes it the kernel's.
"""
from __future__ import annotations

import ast
import builtins
import contextlib
import re
import sys
from types import ModuleType
from typing import Any, Callable, Dict, Iterator

from ..typeof import BUILTINS
from .cells import Cell, bound_by, compiled, outline
from .running import Running

_LISTINGS = {"dir", "globals", "locals", "vars"}


class _Scope(Dict[str, object]):
    def __init__(self, find: Callable[[str], object], **known: object) -> None:
        super().__init__(known)
        self._find = find

    def __missing__(self, name: str) -> object:
        return self._find(name)


class Names(Dict[str, Any]):
    """The tests' globals."""

    def __init__(self, notebook: Running) -> None:
        # A class's body looks up a global without calling __missing__, and then tries these.
        outer = _Scope(self.__missing__, **vars(builtins))
        super().__init__(__name__="__main__", __doc__=None, __builtins__=outer)
        self._notebook = notebook
        self._given: dict[str, list[Any]] = {}  # The code that binds each, run at its first use.
        self._answers: set[str] = set()  # The kernel's, even if a built-in has the name.
        self._modules: list[str] = []  # That given cells import.
        self._words: set[str] = set()  # Of this test.
        self._used: set[str] = set()  # The kernel's names that this test has read or deleted.
        self._fetched: dict[str, object] = {}
        self._fetched_at = 0

    def pass_cell(self, cell: Cell) -> None:
        """Takes in what the instructor's copy of a cell binds. It is no test."""
        for statement in outline(cell.source):
            self._pass_statement(statement, cell)
        for name in cell.binds:
            self._leave_to_kernel(name)

    def _pass_statement(self, statement: ast.stmt, cell: Cell) -> None:
        place, parts = f"<given cell {cell.number}>", list(ast.walk(statement))
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            for alias in statement.names:
                statement.names = [alias]
                self._modules.append(getattr(statement, "module", None) or alias.name)
                self._import_later(next(bound_by(alias)), compiled(statement, place))
            return
        for name in bound_by(statement):
            self._leave_to_kernel(name)
        if isinstance(statement, ast.FunctionDef) and cell.role != "answer":
            if not any(isinstance(part, ast.Global) for part in parts):
                self._given[statement.name] = [compiled(statement, place)]

    def _import_later(self, name: str, code: Any) -> None:
        if name != "*":
            super().pop(name, None)
            self._given.setdefault(name, []).append(code)
            return
        for name, value in self._run_given([code]).items():
            self._bind(name, value)

    def _leave_to_kernel(self, name: str) -> None:
        super().pop(name, None)
        self._given.pop(name, None)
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
        self._fetched.clear()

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
        """A loop over a large array must not copy it each time. Only a call can rebind a name."""
        session = self._notebook.session
        if self._fetched_at != session.answers:
            self._fetched.clear()
        if name not in self._fetched:
            try:
                self._fetched[name] = getattr(self._notebook.module, name)
            except AttributeError:
                if name != "display":
                    raise KeyError(name) from None
                return print
        self._fetched_at = session.answers
        return self._fetched[name]

    def __setitem__(self, name: str, value: object) -> None:
        """A test replaces a variable of the notebook's only once it has used that variable."""
        if name in self._used and not super().__contains__(name):
            setattr(self._notebook.module, name, value)
        else:
            self._bind(name, value)

    def _bind(self, name: str, value: Any) -> None:
        """A package has the parts that the notebook has imported, under whatever name."""
        self._given.pop(name, None)
        super().__setitem__(name, value)
        for module in self._modules if issubclass(type(value), ModuleType) else []:
            if module.startswith(f"{value.__name__}."):
                with contextlib.suppress(ImportError):
                    __import__(module)

    def __delitem__(self, name: str) -> None:
        """A given function can be taken away too, to see whether an answer calls it."""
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
