"""Lets a test ask inspect and unittest about the student's functions, classes and objects."""
from __future__ import annotations

import inspect
import unittest.case
from typing import Any, Callable

from ..handle import Handle, forward
from ..instances import is_instance, is_subclass


def divert_questions() -> None:
    vars(unittest.case).update(isinstance=is_instance, issubclass=is_subclass)
    for name in ("getsource", "getsourcelines"):
        setattr(inspect, name, _asking_student(getattr(inspect, name)))


def _asking_student(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Only the student's process knows where one of its functions or classes was defined."""
    return lambda value: (forward(f"inspect.{function.__name__}", value)
                          if issubclass(type(value), Handle) else function(value))
