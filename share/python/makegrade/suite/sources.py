"""Lets a test read the source of the student's functions and classes with inspect."""
from __future__ import annotations

import inspect
from typing import Any, Callable

from ..handle import Handle, forward


def divert_sources() -> None:
    for name in ("getsource", "getsourcelines"):
        setattr(inspect, name, _asking_student(getattr(inspect, name)))


def _asking_student(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Only the student's process knows where one of its functions or classes was defined."""
    return lambda value: (forward(f"inspect.{function.__name__}", value)
                          if issubclass(type(value), Handle) else function(value))
