"""Notices when the tests look into work/ as they load, and can show them a blank one instead.

That holds the lab's own files as they were given, and an empty file for each of the student's.
"""
from __future__ import annotations

import contextlib
import os
import shutil
from types import FrameType

from .. import step
from ..work import WORK
from .counting import Counting
from .sides import GIVEN, HOME, Sides, within

_SUPPLIED = os.path.join(HOME, ".supplied")  # Written by bin/lib/lab/stage.c.
_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + "/"


class Blank:
    def __init__(self, sides: Sides, counting: Counting, folder: str) -> None:
        self._sides = sides
        self._counting = counting
        self._folder = folder

    def divert(self, path: str, caller: FrameType | None) -> str:
        """The file to use for path, in a call that the frame caller makes."""
        whole = os.path.abspath(path)
        if not (self._sides.is_students(whole) and self._is_labs_call(caller)
                and self._counting.look()):
            return path
        if not os.path.isdir(self._folder):
            self._make()
        return self._folder + whole[len(WORK if within(whole, WORK) else GIVEN):]

    def _is_labs_call(self, frame: FrameType | None) -> bool:
        while frame and not frame.f_code.co_filename.startswith(_PACKAGE):
            if self._sides.is_labs(frame.f_code.co_filename):
                return True
            frame = frame.f_back
        return False

    def _make(self) -> None:
        os.mkdir(self._folder)
        for name in step.names("starts_from"):
            if os.path.isdir(os.path.join(GIVEN, name)):
                os.makedirs(self._place(name), exist_ok=True)
            else:
                open(self._place(name), "wb").close()
        with contextlib.suppress(FileNotFoundError), open(_SUPPLIED, "rb") as file:
            for name in map(os.fsdecode, file.read().split(b"\0")[:-1]):
                shutil.copy(os.path.join(GIVEN, name), self._place(name))

    def _place(self, name: str) -> str:
        path = os.path.join(self._folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return path
