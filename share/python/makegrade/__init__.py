"""Checkers in Python: score with Checks, and reach the student's code with student()."""
import sys

from . import patches, step
from .checks import Checks
from .failures import StudentError, exit_on_escape, explain
from .handle import forward
from .session import student

__all__ = ["Checks", "StudentError", "explain", "forward", "student"]

sys.excepthook = exit_on_escape
if step.CONFINED:
    from . import guard
    guard.install()
patches.install()
