"""Imports a module from work/ and nowhere else, even if a standard one has its name."""
from __future__ import annotations

import os
import sys

from .work import WORK, is_students_module, library

_loaded: dict[str, object] = {}


class _Finder:
    """Answers for one name, ahead of Python's built-in and frozen modules."""

    def __init__(self, name: str, folder: str) -> None:
        self._name = name
        # importlib.machinery has the same class, at the cost of three more imports.
        self.spec = library("_frozen_importlib_external").PathFinder.find_spec(name, [folder])

    def find_spec(self, name: str, *_: object) -> object:
        return self.spec if name == self._name else None


def load(path: str) -> object:
    """path is a module's name, after its folder if that is not work/ itself."""
    if path not in _loaded:
        folder, name = os.path.split(os.path.join(WORK, path))
        finder = _Finder(name.partition(".")[0], folder)
        if not finder.spec:
            raise ModuleNotFoundError(f"{path.replace('.', '/')}.py is missing")
        if folder not in sys.path:
            sys.path.insert(0, folder)
        _loaded[path] = _import(name, finder)
    return _loaded[path]


def _import(name: str, finder: _Finder) -> object:
    top = finder.spec.name
    present = sys.modules.get(top)
    same = is_students_module(present) and present and present.__file__ == finder.spec.origin
    displaced = None if same else sys.modules.pop(top, None)
    sys.meta_path.insert(0, finder)  # type: ignore[arg-type]
    try:
        __import__(name)
        return sys.modules[name]
    finally:
        sys.meta_path.remove(finder)  # type: ignore[arg-type]
        if displaced:
            sys.modules[top] = displaced
