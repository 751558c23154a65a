"""Which files and module names are the lab's, and which the student's."""
from __future__ import annotations

import glob
import os
from fnmatch import fnmatchcase
from typing import Iterator

from .. import step
from ..failures import stop
from ..work import WORK, is_students

IN_STEP = "GRADE_WORK" in os.environ
HOME = os.getcwd()  # The checker's folder: eval/STEP/, or outside a step the same as WORK.
_SUFFIXES = (".py", ".ipynb")
GIVEN = os.path.join(os.path.dirname(WORK), "given")


def within(path: str, folder: str) -> bool:
    return (path + "/").startswith(folder.rstrip("/") + "/")


def _is_module(path: str) -> bool:
    """Whether work/ has a module or package at path, which lacks a suffix."""
    place = os.path.join(WORK, path)
    return any(os.path.isfile(place + suffix) for suffix in _SUFFIXES) or os.path.isdir(place)


class Sides:
    def __init__(self, tests: list[str]) -> None:
        """Outside a step nothing says whose a file is, so the tests' folders count as the lab's."""
        self.tests = [os.path.realpath(path) for path in tests]
        self.folders = [path if os.path.isdir(path) else os.path.dirname(path)
                        for path in self.tests]
        self._labs = [HOME, *self.folders] if IN_STEP else self.folders
        for name, folder in zip(tests, self.folders):
            if within(WORK, folder) and not IN_STEP or self.is_students(folder):
                stop(f"{name} is among the student's files. Put the tests in a folder of their "
                     "own, such as checks/, and name them there.")
        starts_from = step.names("starts_from")
        # Where `import m` may find m.py: work/, and the folders that the step's settings name.
        named = [*starts_from, *step.names("accepts"), *step.names("consumes")]
        self._roots = list(dict.fromkeys(
            ["", *(os.path.dirname(name) for name in named if name.endswith(_SUFFIXES)),
             *(name for name in named if os.path.isdir(os.path.join(WORK, name)))]))
        self._declared: dict[str, str] = {}
        for name in starts_from:
            top = name.partition("/")[0]
            path, suffix = os.path.splitext(name)
            if suffix in _SUFFIXES and not _is_package(os.path.dirname(name)):
                self._declared.setdefault(os.path.basename(path), path)
            if _is_package(top):
                self._declared[top] = top

    def is_students(self, path: str) -> bool:
        if IN_STEP:
            return within(path, WORK) or within(path, GIVEN)
        return is_students(path + "/") and not any(within(path, lab) for lab in self._labs)

    def is_labs(self, file: object) -> bool:
        return (isinstance(file, str) and any(within(file, lab) for lab in self._labs)
                and not self.is_students(file))

    def sources(self) -> Iterator[bytes]:
        """The student's Python files, as they arrived."""
        files = glob.glob(glob.escape(GIVEN) + "/**/*.py", recursive=True) if IN_STEP else \
            glob.glob(glob.escape(WORK) + "/*.py")
        for name in filter(os.path.isfile, files):
            with open(name, "rb") as file:
                yield file.read()

    def declared(self) -> dict[str, str]:
        """The modules that the lab asks for: each one's name, and what student() calls it."""
        return self._declared

    def other(self, name: str) -> str | None:
        """What student() calls a module that is in work/, or that the step would accept there."""
        paths = [os.path.join(root, name) for root in self._roots]
        accepted = [path for path in paths for pattern in step.names("accepts")
                    if fnmatchcase(path + ".py", pattern) or pattern.startswith(path + "/")]
        in_own_folder = [path for path in paths if os.path.dirname(path) in
                         step.names("starts_from") and not _is_package(os.path.dirname(path))]
        return next(iter([*filter(_is_module, paths), *accepted, *in_own_folder]), None)


def _is_package(folder: str) -> bool:
    return bool(folder) and os.path.isfile(os.path.join(WORK, folder, "__init__.py"))
