"""Tells the student's files from Python's own, so that neither is taken for the other."""
from __future__ import annotations

import os
import sys

# Importing typing would cost a step more than this whole package does.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WORK = os.path.realpath(os.environ.get("GRADE_WORK", "."))
_PATH = [folder for folder in sys.path if os.path.realpath(folder) != WORK]
# Outside a step, the current directory may also hold a virtual environment or this package.
_LIBRARIES = tuple(
    folder + "/" for folder in [*_PATH, os.path.dirname(__file__)] if folder.startswith(WORK + "/")
)
_PREFIXES = (os.path.dirname(os.__file__) + "/", os.path.dirname(__file__) + "/")
_MODULE = type(sys)


def is_library(names: dict[str, Any]) -> bool:
    """Whether these are the globals of a standard or installed module, or of this package."""
    file = names.get("__file__")
    if not isinstance(file, str):
        return getattr(names.get("__spec__"), "origin", None) in ("built-in", "frozen")
    installed = "/site-packages/" in file or "/dist-packages/" in file
    return names.get("__name__") != "__main__" and (installed or file.startswith(_PREFIXES))


def is_students(file: object) -> bool:
    return isinstance(file, str) and file.startswith(WORK + "/") and not file.startswith(_LIBRARIES)


def is_in_work(module: str) -> bool:
    place = os.path.join(WORK, *module.split("."))
    return os.path.isfile(place + ".py") or os.path.isdir(place)


def is_notebook(module: str) -> bool:
    """Whether student(module) means one. Without the suffix, a Python file comes first."""
    place = os.path.join(WORK, module)
    return module.endswith(".ipynb") or (os.path.isfile(place + ".ipynb")
                                         and not os.path.isfile(place + ".py"))


def is_students_module(module: object) -> bool:
    return issubclass(type(module), _MODULE) and is_students(vars(module).get("__file__"))


def library(name: str) -> Any:
    """Imports a standard or installed module as if work/ were empty."""
    if name in sys.modules and not is_students_module(sys.modules[name]):
        return sys.modules[name]
    hidden = {key: module for key, module in sys.modules.items() if is_students_module(module)}
    for key in hidden:
        del sys.modules[key]
    path, sys.path = sys.path, list(_PATH)
    try:
        __import__(name)
        return sys.modules[name]
    finally:
        sys.path = path
        sys.modules.update(hidden)
