"""Runs pytest in rounds, and reports to bin/grade-pytest.c.

A round is a fork that collects the tests and runs those that are left. It ends after a test in
which student code crashed, or is killed in one that does not end. The next test then starts as the
first did.

The report is JSON lines:

    {"tests": [...], "uncounted": why, if some could not be listed}    once, first
    {"test": its index, "share": 0 to 1, "check": its check line, without points}
    {"leaderboard": ...}                                               as a checker prints it
    {"cut_short": true}                                                the wall clock ended a test
"""
from __future__ import annotations

import contextlib
import fcntl
import json
import os
import sys
import tempfile
from typing import Any

from .. import patches, report, step
from ..failures import stop
from ..session import session_for
from ..work import WORK
from . import census, paths
from .budget import Budget
from .fork import Fork
from .programs import Programs
from .sides import HOME, IN_STEP, Sides, within

_FAULT = 2
_SETTINGS_FILES = ("pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_LOADING = 20  # More seconds for a test file than for a test, since it may import large libraries.
_KEPT_BYTES = 2000  # Of what a test itself printed.


def _send(line: dict[str, Any]) -> None:
    text = json.dumps(line, ensure_ascii=False) + "\n"
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.flush()


def _pytest_arguments(sides: Sides, temporary: str) -> list[str]:
    """Left alone, pytest would look for settings and conftest.py in all folders above."""
    folders = [sides.folders[0]]
    while IN_STEP and within(os.path.dirname(folders[-1]), HOME):
        folders.append(os.path.dirname(folders[-1]))
    files = (os.path.join(folder, name) for folder in folders for name in _SETTINGS_FILES)
    return ["-c", next(filter(os.path.isfile, files), os.devnull), "--rootdir", HOME,
            "--confcutdir", HOME if IN_STEP else os.path.commonpath(sides.folders),
            "--basetemp", os.path.join(temporary, "pytest"), "--capture=no", "--tb=native", "-qq",
            "--no-header", "-p", "no:cacheprovider", "-p", "no:faulthandler",
            *(f"--ignore={HOME}/{name}" for name in ("work", "given") if IN_STEP), *sides.tests]


class Rounds:
    def __init__(self, sides: Sides, timeout: float, has_weights: bool) -> None:
        self._sides = sides
        self._has_weights = has_weights
        self._timeout = timeout
        self._budget = Budget(timeout)
        self._patience = self._budget.usual
        self._tests: dict[str, Any] | None = None
        self._done: set[str] = set()
        self._broken: dict[str, str] = {}
        self._loading: str | None = None
        self._running: str | None = None
        # Holds what a round prints. One that is appended to can be emptied at any time.
        self._printed = tempfile.TemporaryFile(buffering=0)
        fcntl.fcntl(self._printed, fcntl.F_SETFL, os.O_APPEND)

    def run(self) -> None:
        while self._tests is None or self._tests.keys() - self._done:
            progress = len(self._done) + len(self._broken)
            self._round()
            if self._tests is None and progress == len(self._done) + len(self._broken):
                stop(f"pytest did not list the tests:\n{self._take_printed()}")
            if self._tests and progress == len(self._done) + len(self._broken):
                for key in [key for key in self._tests if key not in self._done]:
                    self._end(key, 0, "the test could not be run again after an earlier crash")

    def _round(self) -> None:
        fork = Fork(self._be_round)
        self._loading = self._running = None
        why, late = "the test was ended before it finished", False
        try:
            for message in fork.messages(self._seconds_to_wait):
                self._hear(message)
                if "tests" in message:
                    fork.proceed()
        except TimeoutError:
            why, late = f"the test did not finish in {round(self._patience, 1):g} s", True
        if fork.end(kill=late) == _FAULT:
            report.log(self._take_printed(8000))
            os._exit(_FAULT)
        if late:
            _send({"cut_short": True})
        if self._running:
            report.log(self._take_printed())
            self._end(self._running, 0, why)
        elif self._loading:
            self._broken.setdefault(self._loading, "your code kept the tests from loading")

    def _seconds_to_wait(self) -> float:
        return self._patience if self._running else self._budget.usual + _LOADING

    def _standard_tests(self) -> list[Any]:
        """As they are listed without the student's work."""
        with census.blank_work():
            fork, tests = Fork(lambda fork: self._be_round(fork, only_lists=True)), None
            with contextlib.suppress(TimeoutError):
                tests = next((message["tests"] for message in fork.messages(lambda: _LOADING)
                              if "tests" in message), None)
            fork.end(kill=True)
        printed = self._take_printed()
        if tests is None:
            stop("the tests cannot be listed without the student's work, which could then decide "
                 f"what each is worth. List them with --weights.\n{printed}".rstrip())
        return list(tests)

    def _be_round(self, fork: Fork, only_lists: bool = False) -> None:
        import pytest

        from .plugin import Plugin

        def tell(**message: object) -> None:
            with patches.Lifted():  # A test's patch of open or print may outlast it.
                if "began" in message or "ended" in message:
                    printing.flush()
                    message["said"] = self._take_printed()
                fork.tell(message, wait="tests" in message)

        printing = sys.stdout
        for stream in (1, 2):
            os.dup2(self._printed.fileno(), stream)
        tempfile.tempdir = fork.temporary
        session, programs = session_for(self._timeout), Programs(self._timeout, only_lists)
        session.as_one_process = True
        programs.install()
        paths.share_folder(None if only_lists else session)
        pytest.main(_pytest_arguments(self._sides, fork.temporary),
                    [Plugin(self._sides, session, programs, tell, self._broken, self._done,
                            only_lists)])
        programs.end_all()
        if not session.calls:
            session.close()
        printing.flush()

    def _hear(self, message: dict[str, Any]) -> None:
        if "loading" in message:
            self._loading = message["loading"]
        elif "broken" in message:
            self._broken[message["broken"]] = message["why"]
        elif "began" in message:
            self._running, tests = message["began"], self._tests or {}
            self._patience = self._budget.begin(len(tests), len(tests.keys() - self._done) - 1)
        elif "tests" in message and self._tests is None:
            self._list(message["tests"], message["uncounted"], message["consulted"])
        elif "ended" in message:
            self._running = None
            if message.get("leaderboard"):
                _send(message["leaderboard"])
            self._end(message["ended"], message["share"], message["why"], message["said"],
                      message.get("printed", ""))

    def _list(self, tests: list[Any], uncounted: str | None, consulted: bool) -> None:
        """consulted is whether the tests' files turned to the student's work as they loaded."""
        needs_census = (consulted or uncounted) and not self._has_weights
        missing = census.settle(tests, self._standard_tests()) if needs_census else []
        tests = tests + missing
        scored = [test for test in tests if test["scored"]]
        if not scored and (uncounted is None or needs_census):
            stop(f"there is no test in {', '.join(map(os.path.relpath, self._sides.tests))}")
        for number, test in enumerate(scored):
            test["number"] = number
        self._tests = {test["key"]: test for test in tests}
        _send({"tests": scored, "uncounted": None if needs_census else uncounted})
        for test in missing:
            self._end(test["key"], 0, uncounted or "your code kept this test from being defined")

    def _end(self, key: str, share: float, why: str, said: str = "", printed: str = "") -> None:
        """said is what the test printed, and printed what student code did."""
        self._done.add(key)
        if share < 1:
            self._budget.note_failure()
        test = (self._tests or {}).get(key)
        if not test or not test["scored"]:
            return
        shown = "\n".join(filter(None, [said, printed and "Your code printed:\n" + printed]))
        if step.SECRET or test["hide_errors"]:
            if share < 1:
                report.log(f"{test['name']}: {why}\n{shown}".rstrip())
            why, shown = why and str(test["hide_errors"] or why), ""
        note = report.shorten(f"{why}\n{shown}".strip().replace(WORK + "/", ""))
        _send({"check": {**test["line"], "note": note}, "test": test["number"], "share": share})

    def _take_printed(self, most: int = _KEPT_BYTES) -> str:
        file = self._printed.fileno()
        text = os.pread(file, most, max(0, os.fstat(file).st_size - most))
        os.ftruncate(file, 0)
        return text.decode(errors="replace").strip()


def main() -> None:
    timeout, weights, *tests = sys.argv[1:]
    sides = Sides(tests)
    if IN_STEP:
        sys.path.append(HOME)
    else:
        sys.path[:] = [folder for folder in sys.path
                       if not sides.is_students(os.path.realpath(folder))
                       or within(__file__, folder)]
    paths.install()
    try:
        from . import plugin  # noqa: F401 (once for all rounds)
    except ImportError as error:
        stop(f"{sys.executable} lacks pytest: {error}. Add python3-pytest to the lab's PACKAGES, "
             "and install it.")
    sys.dont_write_bytecode = True
    Rounds(sides, float(timeout), bool(weights)).run()
    os._exit(0)
