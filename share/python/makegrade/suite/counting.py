"""Lists the tests of a file that student code keeps from loading, so that each keeps its share.

The file is loaded once more, with a stand-in for all that is the student's. If that works, it was
the student's code that broke it. Its tests then fail without running. A file that has looked at the
student's other files or programs is always taken to be broken by them.
"""
from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable

import pytest

from ..failures import explain, is_blamed, stop, stop_if_machines
from ..typeof import BUILTINS
from . import paths
from .anything import load_regardless
from .programs import Programs
from .sides import Sides, within


class Counting:
    """A finder that watches the lab's own files load."""

    def __init__(self, sides: Sides, programs: Programs, broken: dict[str, str],
                 tell: Callable[..., None], only_lists: bool) -> None:
        self.active = only_lists  # Whether the student's modules are Anything just now.
        self.complete = True  # Whether every test could be listed.
        self.uses = 0  # Of the student's modules, so far.
        self.misses = 0  # Of names in them.
        self.watching = True
        self._only_lists = only_lists
        self._sides = sides
        self._programs = programs
        self._broken = broken  # For each file, why it does not load.
        self._tell = tell

    def install(self, blame_if_students: Callable[[BaseException], None]) -> None:
        self._blame_if_students = blame_if_students
        sys.meta_path.insert(0, self)

    def why_broken(self, file: str) -> str | None:
        """A conftest.py, or a package's __init__.py, takes its whole folder with it."""
        for path, why in self._broken.items():
            folder, _, name = path.rpartition("/")
            if path == file or name in ("conftest.py", "__init__.py") and within(file, folder):
                return why
        return None

    def first_reason(self) -> str:
        return next(iter(self._broken.values()), "")

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        finders = sys.meta_path[sys.meta_path.index(self) + 1:]
        specs = (finder.find_spec(name, path, target) for finder in finders
                 if hasattr(finder, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec and self._sides.is_labs(spec.origin):
            spec.loader = _Loader(spec.loader, self)  # type: ignore[assignment]
        return spec

    def load(self, module: ModuleType, run: Callable[[ModuleType], None]) -> None:
        """What the file imports in turn is part of it, and is not watched by itself."""
        if self._only_lists and str(module.__file__).endswith(".py"):
            return load_regardless(module)
        if not self.watching or self.active:
            return run(module)
        file, fresh, uses = str(module.__file__), dict(vars(module)), self.uses
        looks = self._looks()
        failure: BaseException | None = None
        self.watching = False
        try:
            if file not in self._broken:
                self._tell(loading=file)
                failure = _failure_of(run, module)
                if not failure:
                    return
                self._blame_if_students(failure)
                is_theirs = is_blamed(failure) or self._looks() > looks
                if self.uses == uses and not is_theirs:
                    raise failure
                stop_if_machines(failure)
                self._broken[file] = explain(failure)
                self._tell(broken=file, why=self._broken[file])
            vars(module).clear()
            vars(module).update(fresh)
            if self._failure_without_student(run, module):
                if failure and not is_theirs:
                    stop(f"{file} does not load: {type(failure).__name__}: {failure}")
                self.complete = False
        finally:
            self.watching = True
            self._tell(loading=None)

    def _looks(self) -> int:
        return paths.looks_at_students + self._programs.started

    def _failure_without_student(self, run: Callable[[ModuleType], None],
                                 module: ModuleType) -> BaseException | None:
        """Helpers that were loaded with stand-ins must not serve another file."""
        before = set(sys.modules)
        self.active = True
        try:
            return _failure_of(run, module)
        finally:
            self.active = False
            for name in set(sys.modules) - before:
                if self._sides.is_labs(vars(sys.modules[name]).get("__file__")):
                    del sys.modules[name]


def _failure_of(run: Callable[[ModuleType], None], module: ModuleType) -> BaseException | None:
    try:
        run(module)
    except (Exception, SystemExit, pytest.skip.Exception, pytest.fail.Exception) as error:
        return error
    return None


class _Loader:
    def __init__(self, loader: Any, counting: Counting) -> None:
        self._loader = loader
        self._counting = counting

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        vars(module).update(BUILTINS)
        self._counting.load(module, self._loader.exec_module)
