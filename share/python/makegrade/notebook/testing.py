"""Runs one of the instructor's test cells in the checker, a statement at a time."""
from __future__ import annotations

import ast
import inspect
import numbers
import signal
import traceback
from typing import Any, NamedTuple, NoReturn

from .. import encoding, report
from ..failures import is_blamed, stop, stop_if_machines
from ..handle import Handle
from ..work import is_in_work
from .cells import Cell, bound_by, compiled, parse
from .names import Names
from .running import Running

_LOADING = 5  # More seconds for a test than for a call, since it may import large libraries.
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign)


class Verdict(NamedTuple):
    share: float
    line: str = ""  # Which one failed, in words that neither side's secrets can choose.
    why: str = ""
    is_late: bool = False


class _Late(BaseException):
    pass


def _raise_late(*_: object) -> NoReturn:
    raise _Late


def statements_of(cell: Cell) -> list[ast.stmt]:
    try:
        statements = parse(cell.source)
        for statement in statements:
            compiled(statement, cell.title)
    except SyntaxError as error:
        stop(f'the test "{cell.title}" is not Python: line {error.lineno}: {error.msg}')
    if cell.hidden_lines and cell.source.lstrip().startswith("%%") and len(statements) == 1:
        if "run_cell_magic" in ast.dump(statements[0]):
            stop(f'the test "{cell.title}" starts with a %% magic, which would hand its hidden '
                 "lines to student code. Remove that line.")
    return statements


def _can_be_copied(value: object) -> bool:
    """Any other object would be lent, and student code could change how it judges."""
    def handles_only(other: object) -> tuple[str, tuple[()]]:
        if not isinstance(other, Handle):
            raise TypeError
        return "handle", ()

    try:
        return bool(encoding.encode(value, handles_only))
    except Exception:
        return False


class Testing:
    def __init__(self, notebook: Running, names: Names, mentioned: set[str]) -> None:
        """mentioned holds every word of the code that the kernel runs."""
        self._notebook, self._names, self._mentioned = notebook, names, mentioned

    def run(self, cell: Cell, seconds: float, patience: float) -> Verdict:
        """Each call to student code gets seconds, and the whole test patience."""
        statements = statements_of(cell)
        self._notebook.revive()
        self._notebook.allow(seconds)
        self._names.begin_test(cell)
        signal.signal(signal.SIGALRM, _raise_late)
        try:
            try:
                signal.setitimer(signal.ITIMER_REAL, patience + _LOADING, 0.1)
                verdict = self._judge(cell, statements, seconds)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
        except _Late as late:
            verdict = Verdict(0, _failed_line(cell, late), "the test did not finish in time", True)
        except BaseException as error:
            if not _is_missing_answer(error):
                stop_if_machines(error)
            verdict = Verdict(0, _failed_line(cell, error), _explain(error))
        # A test that expects an exception may have caught these.
        overrun = "your code crashed" if self._notebook.is_lost() else self._notebook.allow(0)
        return Verdict(0, "", overrun) if overrun and verdict.share else verdict

    def _judge(self, cell: Cell, statements: list[ast.stmt], seconds: float) -> Verdict:
        """As in nbgrader, a number that the cell ends with is its score."""
        place, last = _place(cell), None
        for statement in statements:
            code = compiled(statement, place)
            if statement is statements[-1] and isinstance(statement, ast.Expr):
                code = compile(ast.Expression(statement.value), place, "eval", dont_inherit=True,
                               flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            self._names.in_hidden_lines = cell.hides(statement)
            last = eval(code, self._names)
            if code.co_flags & inspect.CO_COROUTINE:
                import asyncio
                last = asyncio.run(last)
            if not cell.hides(statement):
                self._share(cell, statement, seconds)
        is_score = issubclass(type(last), numbers.Real) and type(last) is not bool
        score: Any = last
        if is_score and 0 <= score < cell.points and not cell.source.rstrip().endswith(";"):
            return Verdict(score / cell.points, "", f"the test gave {score:g} of {cell.points:g}")
        return Verdict(1)

    def _share(self, cell: Cell, statement: ast.stmt, seconds: float) -> None:
        """The student's cells may use what a visible statement has bound."""
        names = set(bound_by(statement))
        wanted = {name: value for name, value in self._names.own().items()
                  if name in self._mentioned and name in names}
        if not wanted and "*" not in names:
            return
        source = ast.get_source_segment(cell.source, statement) or ""
        for decorator in reversed(getattr(statement, "decorator_list", [])):
            source = f"@{ast.get_source_segment(cell.source, decorator)}\n{source}"
        copied = {name: value for name, value in wanted.items() if _can_be_copied(value)}
        if isinstance(statement, _DEFINITIONS) and (len(copied) < len(wanted) or not wanted):
            self._notebook.run("a test", source, seconds)
            self._notebook.allow(seconds)
            return
        for name, value in copied.items():
            setattr(self._notebook.module, name, value)
        self._notebook.remember("a test", source, seconds)


def _is_missing_answer(error: BaseException) -> bool:
    """Python itself raises this one, when `from m import f` finds no f in the student's m."""
    return isinstance(error, ImportError) and bool(error.name) and (
        error.name == "__main__" or is_in_work(str(error.name)))


def _place(cell: Cell) -> str:
    return f"<test cell {cell.number}>"


def _failed_line(cell: Cell, error: BaseException) -> str:
    numbers = [number for frame, number in traceback.walk_tb(error.__traceback__)
               if frame.f_code.co_filename == _place(cell)]
    if set(numbers) & set(cell.hidden_lines):
        return "a hidden test failed"
    return "failed: " + cell.source.split("\n")[numbers[0] - 1].strip() if numbers else ""


def _explain(error: BaseException) -> str:
    if is_blamed(error):
        return report.shorten(vars(error)["_explanation"][0])
    if type(error) is AssertionError:
        return report.shorten(_text(error))
    return report.shorten(f"{type(error).__name__}: {_text(error)}")


def _text(error: BaseException) -> str:
    """Its message may be a handle, which asks student code."""
    try:
        return str(error)
    except BaseException:
        return ""
