"""Notes what the checker replaces in Python's libraries, for student code to see it replaced too.

Comparing every module at every call would be slow, so modules report assignments to themselves.
"""
from __future__ import annotations

import os
import sys

from .failures import stop
from .loans import MOCK_MODULES, library_name
from .work import is_library, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, Callable, Tuple

    # The owner's library_name(), an attribute or key, and its value unless it is deleted.
    Patch = Tuple[Any, ...]
else:
    ModuleType = library("types").ModuleType  # Imported now: it takes the class that sys has.

# Libraries that patch on the checker's behalf. What any other assigns is its own business.
_PATCHERS = (*MOCK_MODULES, "_pytest.monkeypatch")
# How this process imports and reports, and the streams, which cross in their own way.
_OWN_IN_SYS = ("path", "modules", "meta_path", "path_hooks", "excepthook", "executable",
               "dont_write_bytecode", "stdin", "stdout", "stderr")
_GENERATORS: dict[str, Callable[[Any], object]] = {
    "random": lambda module: module.getstate(),
    "numpy.random": lambda module: (module.get_state()[1].tobytes(), module.get_state()[2]),
}
_ABSENT = object()
_is = library("_operator").is_
_environ: Any = os.environ
_first_environment = dict(_environ._data)
_modules_seen: dict[str, object] = {}
_module_patches: list[Patch] = []
_originals: dict[tuple[str, str], tuple[object, object]] = {}  # With their owners.
_seeds: dict[str, tuple[object, object]] = {}  # With the state that each gave.


def _note(owner: object, name: str) -> None:
    owners_name = "" if name.startswith("_") else library_name(owner)
    if not owners_name or owners_name.startswith(("makegrade", "_pytest")):
        return
    if not (owner is sys and name in _OWN_IN_SYS):
        _originals.setdefault((owners_name, name), (owner, vars(owner).get(name, _ABSENT)))


def _noting_setattr(owner: object, name: str, value: object) -> None:
    """A patcher's setattr, which also sees patches to classes and to the standard streams."""
    _note(owner, name)
    setattr(owner, name, value)


def _noting_delattr(owner: object, name: str) -> None:
    _note(owner, name)
    delattr(owner, name)


class _Watched(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        if name[:1] != "_" and not is_library(sys._getframe(1).f_globals):
            _note(self, name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if not is_library(sys._getframe(1).f_globals):
            _note(self, name)
        super().__delattr__(name)


class _Seedable(_Watched):
    def __getattribute__(self, name: str) -> Any:
        found = super().__getattribute__(name)
        if name != "seed" or is_library(sys._getframe(1).f_globals):
            return found

        def seed(*args: object, **keywords: object) -> None:
            found(*args, **keywords)
            _seeds[self.__name__] = (args, keywords), _GENERATORS[self.__name__](self)
        return found if hasattr(found, "mock_calls") else seed


def _watch(module: Any) -> Any:
    if type(module) is ModuleType:
        name = vars(module).get("__name__")
        module.__class__ = _Seedable if name in _GENERATORS else _Watched
        if name in _PATCHERS:
            vars(module).update(setattr=_noting_setattr, delattr=_noting_delattr)
        elif name == "sympy.parsing.sympy_parser":
            from .formulas import FOR_PARSER
            vars(module).update(FOR_PARSER)
    return module


def install() -> None:
    """Python has no public hook for a module that has just been made."""
    _Watched.__name__ = _Seedable.__name__ = "module"
    importer: Any = sys.modules["_frozen_importlib"]
    make_module = importer.module_from_spec
    importer.module_from_spec = lambda spec: _watch(make_module(spec))
    importer._new_module = ModuleType  # It would copy the class of sys.
    for module in list(sys.modules.values()):
        _watch(module)


def is_checkers_own(value: Any) -> bool:
    """Whether it is a mock, or the checker's own class, function or object."""
    cls = type(value)
    if hasattr(cls, "mock_calls") or cls is library("types").SimpleNamespace:
        return True
    home = (value if cls in (type, type(library)) else cls).__module__
    return home in sys.modules and not is_library(getattr(sys.modules[home], "__dict__", {}))


def _replaced_modules() -> list[Patch]:
    """sys.modules cannot report to us, and libraries put odd things there too."""
    modules = sys.modules
    if len(modules) != len(_modules_seen) or not all(
            map(_is, modules.values(), _modules_seen.values())):
        fresh = {name: module for name, module in modules.items()
                 if module is not _modules_seen.get(name, _ABSENT)}
        _modules_seen.clear()
        _modules_seen.update(modules)
        _module_patches[:] = [
            *(patch for patch in _module_patches if patch[1] in modules and patch[1] not in fresh),
            *(("sys:modules", *entry) for entry in fresh.items() if _replaces_module(*entry))]
    return _module_patches


def _replaces_module(name: str, value: object) -> bool:
    if not issubclass(type(value), ModuleType):
        return value is None or is_checkers_own(value)
    if name.startswith("_"):  # Cython makes such a one, for the classes that it defines.
        return False
    names = vars(value)
    if type(value) is ModuleType and not names.get("__spec__") and "__file__" not in names and any(
            map(is_checkers_own, names.values())):
        stop(f"sys.modules[{name!r}] is a module made by the checker, which student code cannot be "
             "given. Put a Mock or a types.SimpleNamespace there.")
    return False


def current() -> list[Patch]:
    patches = list(_replaced_modules())
    for key, (owner, original) in list(_originals.items()):
        value = vars(owner).get(key[1], _ABSENT)
        if value is original:
            del _originals[key]
        else:
            patches.append(key if value is _ABSENT else (*key, value))
    if _environ._data != _first_environment:
        changed = _environ._data.items() ^ _first_environment.items()
        names = {os.fsdecode(name) for name, _ in changed}
        # pytest keeps the test's name there, parameters and all.
        patches += [("os:environ", name, _environ[name]) if name in _environ
                    else ("os:environ", name)
                    for name in names if not name.startswith(("PYTEST_", "PYTHON", "GRADE_"))]
    return patches


def take_seeds() -> list[tuple[str, object]]:
    """A seed that the checker has drawn from is its own, and could give its secrets away."""
    seeds = [(name, arguments) for name, (arguments, state) in _seeds.items()
             if _GENERATORS[name](sys.modules[name]) == state]
    _seeds.clear()
    return seeds


class Lifted:
    """Within a `with`, modules are unpatched, since this package uses os and the built-ins too."""

    active: Lifted | None = None

    def __enter__(self) -> Lifted:
        Lifted.active = self
        self._lifted: list[tuple[dict[str, object], str, object]] = []
        for (owners_name, name), (owner, original) in _originals.items():
            if owners_name[-1] == ":" and original is not _ABSENT:
                self._lifted.append((owner.__dict__, name, owner.__dict__.get(name, _ABSENT)))
                owner.__dict__[name] = original
        return self

    def __exit__(self, *_: object) -> None:
        Lifted.active = None
        for attributes, name, value in self._lifted:
            attributes[name] = value
            if value is _ABSENT:
                del attributes[name]

    def suspended(self, function: Callable[[], object]) -> object:
        self.__exit__()
        try:
            return function()
        finally:
            self.__enter__()
