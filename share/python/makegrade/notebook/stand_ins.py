"""The modules that a test must find in the kernel: __main__, pyplot, and those in work/."""
from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable

from ..handle import Handle
from ..work import is_in_work
from .names import Names
from .running import Running

_PYPLOT = "matplotlib.pyplot"  # It holds the student's figures, and judges nothing.


def _is_finding_tests() -> bool:
    """Student code must not give unittest a load_tests() or a setUpModule()."""
    return sys._getframe(2).f_globals.get("__name__") in ("unittest.loader", "unittest.suite")


def _stand_in(name: str, find: Callable[[], Any],
              own: Callable[[], dict[str, object]] = dict) -> ModuleType:
    """A real module, since much of the standard library looks through sys.modules."""
    class StandIn(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name == "__all__":
                return []  # `import *` must not replace what the tests judge with.
            if name in own():
                return own()[name]
            if name[:2] == "__" or _is_finding_tests():
                raise AttributeError(name)
            return getattr(find(), name)

        def __setattr__(self, name: str, value: object) -> None:
            if name[:2] == "__" or isinstance(value, ModuleType) and not isinstance(value, Handle):
                vars(self)[name] = value  # The import system does this.
            else:
                setattr(find(), name, value)

        def __delattr__(self, name: str) -> None:
            delattr(find(), name)

        def __dir__(self) -> list[str]:
            return list(own()) if _is_finding_tests() else dir(find())

    return StandIn(name)


class _Finder:
    def __init__(self, wanted: Callable[[str], bool], find: Callable[[str], Any]) -> None:
        self._wanted, self._find = wanted, find

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if self._wanted(name) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _stand_in(spec.name, lambda: self._find(spec.name))

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ == _PYPLOT:
            importlib.import_module("matplotlib.figure")  # Tests count on pyplot for the rest.


def _test_imports() -> bool:
    """A library that tries an optional import must not get a student's file of that name."""
    frame: Any = sys._getframe(3)
    while frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return isinstance(frame.f_globals, Names)


class StandIns:
    notebook: Running
    names: Names

    def install(self) -> None:
        def in_kernel(name: str) -> Any:
            return self.notebook.session.request("importlib.import_module", [name])

        def tests_classes() -> dict[str, object]:
            """For unittest.main()."""
            return {name: value for name, value in self.names.own().items()
                    if type(value) is type and value.__module__ == "__main__"}

        sys.modules["__main__"] = _stand_in("__main__", lambda: self.notebook.module, tests_classes)
        finders: Any = sys.meta_path
        finders.insert(0, _Finder(_PYPLOT.__eq__, in_kernel))
        finders.append(_Finder(lambda name: is_in_work(name) and _test_imports(), in_kernel))
