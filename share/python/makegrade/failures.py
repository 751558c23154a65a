"""Whose fault a failure is: the student's is explained, the lab's or machine's ends the checker."""
from __future__ import annotations

import os
import sys

from . import report, step
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import NoReturn, TypeVar

    Error = TypeVar("Error", bound=BaseException)

_SHORTAGES = ("ENOSPC", "EDQUOT", "EMFILE", "ENFILE", "EROFS")


class StudentError(Exception):
    """Student code gave no answer: it crashed, exited or passed a limit."""


def blame(error: Error, explanation: str, in_secret: str = "") -> Error:
    """Marks error as student code's. in_secret is wording that student code had no say in."""
    vars(error)["_explanation"] = (explanation, in_secret)
    return error


def student_error(explanation: str, in_secret: str = "") -> Exception:
    return blame(StudentError(explanation), explanation, in_secret or explanation)


def is_blamed(error: BaseException) -> bool:
    return "_explanation" in vars(error)


def explain(error: BaseException) -> str:
    """What to tell the student about error. Ends the checker if it is the machine's fault."""
    stop_if_machines(error)
    if is_blamed(error):
        explanation, in_secret = vars(error)["_explanation"]
    elif isinstance(error, AssertionError):
        in_secret = "the result is not the expected one"
        explanation = str(error) or in_secret
    else:
        explanation, in_secret = f"{type(error).__name__}: {error}", ""
    if not step.SECRET:
        return report.shorten(explanation)
    report.log(explanation)
    builtin = next(cls for cls in type(error).__mro__
                   if vars(library("builtins")).get(cls.__name__) is cls)
    return str(in_secret) or f"{builtin.__name__} (a hidden check shows no details)"


def stop_if_machines(error: BaseException) -> None:
    if not is_blamed(error) and _is_machines(error):
        stop(f"the checker cannot run on this machine: {type(error).__name__}: {error}")


def _is_machines(error: BaseException) -> bool:
    if not isinstance(error, OSError):
        return isinstance(error, ImportError)
    if isinstance(error, FileNotFoundError) and "/" not in str(error.filename):
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        # Whether subprocess raised it, which means that a tool is not on PATH.
        return bool(trace and trace.tb_frame.f_globals.get("__name__") == "subprocess")
    return library("errno").errorcode.get(error.errno) in _SHORTAGES


def stop(message: str) -> NoReturn:
    """Exits at once, since the checker's own `except` could turn an exception into a score."""
    report.log(f"makegrade: {message}".rstrip())
    sys.stdout.flush()
    os._exit(2)


def exit_on_escape(cls: type[BaseException], error: BaseException,
                   trace: TracebackType | None) -> None:
    """Python's own status would be 1, which counts as a checker that finished."""
    sys.__excepthook__(cls, error, trace)
    library("atexit")._run_exitfuncs()
    if is_blamed(error):
        stop(f"student code failed outside checks.attempt(): {vars(error)['_explanation'][0]}\n"
             "Put the call in `with checks.attempt(...)`, or catch Exception and use explain().")
    stop("the checker raised an exception")
