"""The pytest plugin: lists the tests, runs those that are left, and judges each."""
from __future__ import annotations

import inspect
import linecache
import os
import sys
from collections import Counter
from typing import Any, Callable, Generator

import pytest
from _pytest.fixtures import FixtureLookupError  # Public only from pytest 6.2.

from .. import report, step
from ..failures import explain, is_blamed, stop
from ..handle import Handle
from ..session import Session
from . import paths
from .anything import Anything
from .counting import Counting
from .imports import Imports
from .marks import Marks
from .programs import MissingTool, Programs
from .sides import HOME, Sides
from .skips import is_switched_off

_Wrapper = Generator[None, Any, None]
_hook: Callable[..., Callable[[Any], Any]] = pytest.hookimpl


class _Test:
    def __init__(self, item: Any, seen: Counter[str]) -> None:
        self.item = item
        self.file = os.path.realpath(item.fspath)
        self.function = getattr(item, "function", None)
        self.marks = Marks(item.nodeid, self.function)
        # A case's own name may be random, so a later round knows it by its number.
        family, bracket, _ = item.nodeid.partition("[")
        seen[family] += 1
        self.key = f"{family} {seen[family]}"
        file, *self._scopes = family.split("::")
        self.switched_off = is_switched_off(self.file, self._scopes)
        self._group = ".".join([os.path.splitext(file)[0].replace("/", "."), *self._scopes[:-1]])
        # That name may also spell out the case's input.
        self._case = f" (case {seen[family]})" if bracket and step.SECRET else \
            item.nodeid[len(family):]

    def entry(self, gradescope: bool) -> dict[str, object]:
        summary = inspect.cleandoc(self.function.__doc__ or "") if gradescope else ""
        title = summary.partition("\n")[0].strip() or ".".join(self._scopes)
        line = {"name": title + self._case, **(self.marks.members() if gradescope else {})}
        return {"key": self.key, "name": self.item.name, "group": self._group, "line": line,
                "weight": self.marks.weight, "hide_errors": self.marks.get("hide_errors"),
                "scored": not self.marks.get("leaderboard_column")}


class Plugin:
    """tell sends a message to rounds.py. broken and done are what earlier rounds have found.

    only_lists is for census.py: no student code runs.
    """

    def __init__(self, sides: Sides, session: Session, programs: Programs,
                 tell: Callable[..., None], broken: dict[str, str], done: set[str],
                 only_lists: bool) -> None:
        self._sides = sides
        self._session = session
        self._programs = programs
        self._tell = tell
        self._done = done
        self._counting = Counting(sides, programs, broken, tell, only_lists)
        self._imports = Imports(sides, session, self._counting)
        self._failures: list[str] = []
        self._passed = False

    @_hook(tryfirst=True)
    def pytest_load_initial_conftests(self) -> None:
        """By now pytest has its plugins and its own finder, and none of the lab's files."""
        self._imports.install()
        self._counting.install(self._imports.blame_if_students)

    @_hook(trylast=True)
    def pytest_sessionstart(self, session: Any) -> None:
        """pytest resolves this path once. Later, student code could have made it a link."""
        session.config._tmp_path_factory.getbasetemp()

    @_hook(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[object] | None:
        """A student's function is no test, whatever it is called."""
        return [] if issubclass(type(obj), (Handle, Anything)) else None

    @_hook(hookwrapper=True)
    def pytest_report_teststatus(self) -> _Wrapper:
        """Keeps pytest's own account out of what a test printed."""
        (yield).force_result(("", "", ""))

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            stop(f"{report.nodeid} is skipped as a whole, so its tests cannot be counted: "
                 f"{report.longrepr}")
        if report.failed:
            stop(f"pytest cannot collect {report.nodeid}:\n{report.longreprtext}")

    @_hook(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> bool:
        self._counting.watching = False
        seen: Counter[str] = Counter()
        tests = [_Test(item, seen) for item in session.items]
        tests = sorted((test for test in tests if not test.switched_off),
                       key=lambda test: test.marks.secrecy())
        gradescope = any(test.marks.used for test in tests)
        self._tell(tests=[test.entry(gradescope) for test in tests],
                   uncounted=None if self._counting.complete else self._counting.first_reason(),
                   consulted=self._has_consulted_work())
        if self._counting.active:
            return True
        runnable = []
        for test in (test for test in tests if test.key not in self._done):
            why = self._counting.why_broken(test.file)
            if why is None:
                runnable.append(test)
            else:
                self._tell(ended=test.key, share=0, why=why)
        for test, following in zip(runnable, [*(test.item for test in runnable[1:]), None]):
            losses = self._session.losses
            self._run(test, following)
            if self._session.losses > losses or self._session.calls:
                break  # Fixtures and the tops of the files may hold objects that are now lost.
        return True

    def _has_consulted_work(self) -> bool:
        """SQLite opens files by itself."""
        return bool(self._session.answers or self._counting.misses or self._programs.started
                    or paths.looks_at_work or "sqlite3" in sys.modules)

    def _run(self, test: _Test, following: object) -> None:
        self._failures, self._passed = [], False
        self._programs.endings.clear()
        report.printed.take()
        losses = self._session.losses
        self._tell(began=test.key)
        test.item.ihook.pytest_runtest_protocol(item=test.item, nextitem=following)
        if self._session.losses > losses and not self._failures:
            self._failures.append("your code crashed, exited or passed a limit")
        share = float(self._passed and not self._failures)
        score = test.marks.take("score")
        if score is not None and test.marks.weight:
            share = min(1.0, max(0.0, float(score) / test.marks.weight))
        self._tell(ended=test.key, share=share, printed=report.printed.take(),
                   why="\n".join([*self._failures[:1], *self._programs.endings[:1]]),
                   leaderboard=_leaderboard_line(test.marks))

    @_hook(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> _Wrapper:
        """Outermost, so that the report is as xfail and unittest's outcomes leave it."""
        result = (yield).get_result()
        if result.passed:
            self._passed |= result.when == "call"
        elif result.skipped and hasattr(result, "wasxfail"):
            self._failures.append("the test is expected to fail, and earns nothing")
        elif call.excinfo:
            self._failures.append(self._explain(call.excinfo.value, item))
        else:
            self._failures.append("the test failed" if step.SECRET else result.longreprtext)

    def _explain(self, error: BaseException, item: Any) -> str:
        self._imports.blame_if_students(error)
        if isinstance(error, MissingTool):
            stop(f"{error.filename} is not installed, or is not on PATH")
        if isinstance(error, FixtureLookupError):
            stop(f"{item.nodeid} needs the fixture {error.argname!r}. If a conftest.py has it, "
                 "name its folder, or add it to the step's `uses`.")
        if isinstance(error, pytest.skip.Exception):
            return "skipped" if step.SECRET else f"skipped: {error}"
        if isinstance(error, pytest.fail.Exception):
            error = AssertionError(str(error)).with_traceback(error.__traceback__)
        if step.SECRET or is_blamed(error) or Marks("", getattr(item, "function", None)).used:
            return explain(error)
        return explain(error) + self._place(error)

    def _place(self, error: BaseException) -> str:
        """The last line of the lab's own that the error passed through."""
        place, trace = "", error.__traceback__
        while trace:
            file, line = trace.tb_frame.f_code.co_filename, trace.tb_lineno
            if self._sides.is_labs(file):
                source = linecache.getline(file, line).strip()
                place = f"\nat {os.path.relpath(file, HOME)}, line {line}: {source}"
            trace = trace.tb_next
        return place


def _leaderboard_line(marks: Marks) -> dict[str, object] | None:
    value = marks.take("leaderboard_value")
    if value is None or marks.visibility != "visible":
        return None
    if not isinstance(value, str):
        value = float(value)
        if not abs(value) < float("inf"):
            return None
    return {"leaderboard": str(marks.get("leaderboard_column")), "value": value,
            "order": marks.get("leaderboard_sort_order")}
