"""Where the tests' file names lead.

Tests run in work/, as student code does. But a relative name that is one of the lab's own files
means that file, or student code could put its own expected output there.
"""
from __future__ import annotations

import io
import os
from typing import Any, Callable

from .. import guard, step
from ..loans import is_named_by_student
from ..session import Session
from ..work import WORK
from .sides import HOME, IN_STEP, within

# Gradescope's folders. The usual script copies the submission in among the tests.
SUBMISSION, SOURCE = "/autograder/submission", "/autograder/source"
# makegrade itself, which on Gradescope really lies in the second.
_OURS = os.path.abspath(os.path.join(__file__, "../../../../.."))
_TAKE_A_PATH = ("access", "chmod", "listdir", "lstat", "mkdir", "open", "remove", "rmdir",
                "scandir", "stat", "unlink")
_labs_files: set[str] = set()
looks_at_work = 0  # How often a test has named anything in work/,
looks_at_students = 0  # and one of the student's files there.


def place(path: Any) -> Any:
    """The name of what a test means by path."""
    if not isinstance(path, (str, os.PathLike)) or is_named_by_student(path):
        return path
    name = os.fsdecode(path)
    if within(name, SUBMISSION):
        return WORK + name[len(SUBMISSION):]
    if within(name, SOURCE) and not within(name, _OURS):
        name = WORK + name[len(SOURCE):]
        return _labs(name) or name
    if name.startswith("/"):
        return _beside_tests(name) or path
    return _labs(os.path.abspath(name)) or path


def _labs(path: str) -> str | None:
    name = os.path.normpath(path)[len(WORK) + 1:]
    return os.path.join(HOME, name) if within(path, WORK) and name in _labs_files else None


def _beside_tests(path: str) -> str | None:
    """Tests often find the student's file from their own __file__. So would pytest, its plugins."""
    if not IN_STEP or not path.startswith(HOME + "/"):
        return None
    name = os.path.normpath(path)[len(HOME) + 1:]
    if name in _labs_files or os.path.basename(name) in ("conftest.py", "__init__.py"):
        return None
    return os.path.join(WORK, name) if _is_students(name) else None


def _is_students(name: str) -> bool:
    return any(within(name, start) for start in step.names("starts_from"))


def in_work(text: str) -> str:
    """For what a test gives to a program, which sees none of the lab's files."""
    return _beside_tests(text) or text.replace(SUBMISSION, WORK).replace(SOURCE, WORK)


def _count_look(path: Any) -> None:
    global looks_at_work, looks_at_students
    name = os.path.abspath(os.fsdecode(path)) if isinstance(path, (str, os.PathLike)) else ""
    if IN_STEP and within(name, WORK):
        looks_at_work += 1
        looks_at_students += _is_students(name[len(WORK) + 1:])


class _Diverted:
    """A bound method, like the built-in that it replaces, can be kept as a class's attribute."""

    __slots__ = ("_function",)  # In a dict, guard.replace() would find it.

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def call(self, /, *args: Any, **keywords: Any) -> Any:
        if args and keywords.get("dir_fd") is None:
            args = (place(args[0]), *args[1:])
        if keywords.get("dir_fd") is None:
            _count_look(args[0] if args else keywords.get("path", keywords.get("file", ".")))
        return self._function(*args, **keywords)


def install() -> None:
    """Before pytest is imported, while few objects hold the built-ins."""
    if IN_STEP:
        for folder, folders, files in os.walk(HOME):
            if folder == HOME:
                folders[:] = [name for name in folders if name not in ("work", "given", ".tmp")]
            for name in files:
                _labs_files.add(os.path.relpath(os.path.join(folder, name), HOME))
        _labs_files.update(folder for name in list(_labs_files) for folder in _folders_of(name)
                           if not any(within(start, folder) for start in step.names("starts_from")))
    functions = [io.open, *(getattr(os, name) for name in _TAKE_A_PATH)]
    guard.replace([(function, _Diverted(function).call) for function in functions])


def _folders_of(name: str) -> list[str]:
    parts = name.split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts))]


def share_folder(session: Session | None) -> None:
    """Starts in work/. Student code follows the tests to any folder that it may enter."""
    followed = WORK

    def chdir(path: Any) -> None:
        nonlocal followed
        folder = os.open(path, os.O_DIRECTORY)  # Unlike chdir, this is guarded.
        try:
            target = students_folder(os.path.realpath(place(path)))
            if session and target != followed:
                session.request("os.chdir", [target])
            followed = target
            os.fchdir(folder)
        finally:
            os.close(folder)

    os.chdir(WORK)
    os.chdir = chdir


def students_folder(folder: str) -> str:
    return WORK if IN_STEP and not within(folder, WORK) else folder
