"""Gives the tests the student's modules through student(), and never runs them in the checker.

A module that the step starts from is the student's whatever else has its name, though only for the
lab's own files. Any other is the student's only if nothing else has its name.
"""
from __future__ import annotations

import builtins
import importlib
import os
import runpy
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from types import CodeType, FrameType, ModuleType
from typing import Any, Callable

from ..failures import blame, is_blamed, stop
from ..handle import forward
from ..session import Session
from ..work import WORK
from . import paths
from .anything import Anything
from .counting import Counting
from .questions import divert_questions
from .sides import Sides

_ALIAS = "@work"  # Ends the name of a student's module if a library has its own.
_IMPORT_FOR_OTHERS = ("importlib.", "_frozen_importlib", "pkgutil.", "runpy.", "unittest.mock.",
                      "mock.", "_pytest.monkeypatch.", "_pytest.outcomes.", "makegrade.suite.")
_MEAN_SOMETHING_TO_PYTEST = ("test", "pytest", "setup", "teardown", "collect_ignore")


class StudentModule(ModuleType):
    """A real module, since much of the standard library looks through sys.modules."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return _source(self).exported(sys._getframe(1))
        if name[:2] == name[-2:] == "__" and name not in ("__doc__", "__author__", "__version__"):
            raise AttributeError(name)
        return _source(self).find(name)

    def __getattribute__(self, name: str) -> Any:
        if name == "__doc__":
            raise AttributeError(name)  # Leaves it to __getattr__.
        return super().__getattribute__(name)

    def __setattr__(self, name: str, value: object) -> None:
        if name[:2] == name[-2:] == "__" or type(value) is StudentModule:
            vars(self)[name] = value
        else:
            setattr(_source(self).module(), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_source(self).module(), name)

    def __dir__(self) -> list[str]:
        return dir(_source(self).module())


def _source(module: ModuleType) -> _Source:
    source: _Source = vars(module)["__makegrade__"]
    return source


class _Source:
    """The loader of one module. path is what student() calls it."""

    def __init__(self, imports: Imports, path: str) -> None:
        self.path = path
        self._imports = imports

    def module(self) -> Any:
        counting = self._imports.counting
        counting.uses += 1
        return Anything() if counting.active else self._imports.session.module(self.path)

    def find(self, name: str) -> Any:
        try:
            return getattr(self.module(), name)
        except AttributeError:
            self._imports.counting.misses += not name.startswith("_")  # pytest probes for those.
            raise

    def exported(self, importer: FrameType) -> list[str]:
        """`from m import *` must not let student code replace what the tests judge with."""
        if self._imports.counting.active:
            names = _names_in(importer.f_code)
        else:
            names = forward("getattr", self.module(), "__all__", None) or dir(self.module())
        return [name for name in map(str, names)
                if name not in importer.f_globals and name not in vars(builtins)
                and not name.lower().startswith(("_", *_MEAN_SOMETHING_TO_PYTEST))]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StudentModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Importing a module again runs it again, as the tests of a script expect."""
        vars(module)["__makegrade__"] = self
        self._imports.counting.uses += 1
        if not self._imports.counting.active:
            self._imports.session.load_again(self.path)


class _Finder:
    def __init__(self, find: Callable[[str], ModuleSpec | None]) -> None:
        self._find = find

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self._find(name)


class Imports:
    def __init__(self, sides: Sides, session: Session, counting: Counting) -> None:
        self.session = session
        self.counting = counting
        self._sides = sides
        self._shadowing = {name for name in sides.declared()
                           if name in sys.modules or name.isidentifier() and find_spec(name)}
        self._sources = set(map(_plain, sides.sources())) - {b""}
        self._compiled: object = None

    def install(self) -> None:
        sys.meta_path.insert(0, _Finder(self._find_declared))
        sys.meta_path.append(_Finder(self._find_other))
        sys.path_hooks.insert(0, self._close_folder)
        sys.path_importer_cache.clear()
        if self._shadowing:
            self._divert_shadowed()
        self._divert_loaders()
        divert_questions()
        sys.addaudithook(self._refuse_running)

    def blame_if_students(self, error: BaseException) -> None:
        """Python itself raises this one, when `from m import f` finds no f."""
        if not isinstance(error, ImportError) or is_blamed(error):
            return
        if type(sys.modules.get(str(error.name).partition(".")[0])) is StudentModule:
            blame(error, "ImportError: " + str(error).replace(_ALIAS, "").partition(" (")[0])

    def _spec(self, name: str, path: str) -> ModuleSpec:
        folder, dotted = os.path.split(path)
        place = os.path.join(WORK, folder, *dotted.split("."))
        package = os.path.isdir(place) and not os.path.isfile(place + ".py")
        spec = ModuleSpec(name, _Source(self, path), is_package=package,  # type: ignore[arg-type]
                          origin=place + ("/__init__.py" if package else ".py"))
        spec.has_location = True
        return spec

    def _find_declared(self, name: str) -> ModuleSpec | None:
        package, _, last = name.rpartition(".")
        parent = sys.modules.get(package)
        if type(parent) is StudentModule:
            return self._spec(name, f"{_source(parent).path}.{last}")
        path = self._sides.declared().get(name.replace(_ALIAS, ""))
        return self._spec(name, path) if path and name not in self._shadowing else None

    def _find_other(self, name: str) -> ModuleSpec | None:
        path = "." not in name and self._lab_imports() and self._sides.other(name)
        return self._spec(name, path) if path else None

    def _lab_imports(self) -> bool:
        """A library that tries an optional import must not get a student's file of that name."""
        frame: FrameType | None = sys._getframe()
        while frame and not self._sides.is_labs(frame.f_code.co_filename):
            module = f"{frame.f_globals.get('__name__')}."
            if frame.f_code.co_name == "<module>" or not module.startswith(_IMPORT_FOR_OTHERS):
                return False
            frame = frame.f_back
        return bool(frame)

    def _divert_shadowed(self) -> None:
        """No finder is asked about a library that is already imported."""
        statement, by_name = builtins.__import__, importlib.import_module

        def meant(name: str) -> str:
            top, dot, rest = name.partition(".")
            students = top in self._shadowing and self._lab_imports()
            return top + _ALIAS + dot + rest if students else name

        def divert(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (),
                   level: int = 0) -> ModuleType:
            return statement(name if level else meant(name), globals, locals, fromlist, level)

        builtins.__import__ = divert
        importlib.import_module = lambda name, package=None: by_name(meant(name), package)

    def _close_folder(self, folder: str) -> Any:
        """Tests often add the student's folder to sys.path. Nothing is found there."""
        if not self._sides.is_students(os.path.realpath(paths.place(folder))):
            raise ImportError
        return _Finder(lambda name: None)

    def _students_file(self, name: Any) -> str | None:
        file = os.path.abspath(paths.place(name))
        return os.path.relpath(file, WORK) if self._sides.is_students(file) else None

    def _divert_loaders(self) -> None:
        """For tests that load a file by its path, with importlib or runpy."""
        exec_module, run_path, run_module = (
            SourceFileLoader.exec_module, runpy.run_path, runpy.run_module)

        def exec_either(loader: SourceFileLoader, module: ModuleType) -> None:
            file = self._students_file(loader.path)
            if not file:
                return exec_module(loader, module)
            module.__class__ = StudentModule
            _Source(self, os.path.splitext(file)[0]).exec_module(module)

        def run_file(path_name: Any, init_globals: Any = None, run_name: Any = None) -> Any:
            file = self._students_file(path_name)
            if not file:
                return run_path(path_name, init_globals, run_name)
            self.counting.uses += 1
            return self.session.request(
                "runpy.run_path", [os.path.join(WORK, file), init_globals, run_name])

        def run_named(mod_name: str, init_globals: Any = None, run_name: Any = None,
                      alter_sys: bool = False) -> Any:
            top = mod_name.partition(".")[0]
            if top not in self._sides.declared() and not self._sides.other(top):
                return run_module(mod_name, init_globals, run_name, alter_sys)
            self.counting.uses += 1
            return self.session.request(
                "runpy.run_module", [mod_name, init_globals, run_name, alter_sys])

        setattr(SourceFileLoader, "exec_module", exec_either)
        runpy.run_path, runpy.run_module = run_file, run_named

    def _refuse_running(self, event: str, args: tuple[Any, ...]) -> None:
        """Compiling a student's file is harmless, as in a test of its style. Running it is not."""
        if event == "compile":
            if isinstance(args[0], (str, bytes)) and _plain(args[0]) in self._sources:
                self._compiled = args[1]
        elif event == "exec":
            name = getattr(args[0], "co_filename", "")
            compiled, self._compiled = self._compiled, None
            if name == compiled or name.startswith("/") and self._sides.is_students(name):
                stop("a test would run the student's code inside the checker, with exec(). "
                     "Import the module, or use runpy.run_path().")
        elif event == "ctypes.dlopen" and "/" in str(args[0]) and self._students_file(args[0]):
            stop(f"a test would load {args[0]} into the checker. Load it in a module that the "
                 "step consumes, and import that.")


def _names_in(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


def _plain(source: str | bytes) -> bytes:
    """The same however the file was read: in any encoding, with any line ends."""
    data = source.encode(errors="ignore") if isinstance(source, str) else source
    return data.translate(None, bytes([*range(33), *range(128, 256)]))
