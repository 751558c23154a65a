"""Runs notebooks and their tests, for bin/grade-notebook.c.

Standard input is a JSON list of {"name", "given": the instructor's cells, "work": the student's}.
The report is JSON lines:

    {"test": its number, "share": 0 to 1, "note": text}
    {"note": text}
    {"cut_short": true}    the wall clock ended a cell or a test
"""
from __future__ import annotations

import ast
import io
import json
import os
import re
import sys
from importlib.util import find_spec
from typing import Any

from .. import report, step
from ..failures import stop
from ..session import session_for
from ..suite import paths
from ..suite.budget import Budget
from ..suite.programs import Programs
from ..suite.questions import divert_questions
from ..suite.sides import HOME, IN_STEP
from ..work import is_in_work
from .cells import Cell, outline
from .executed import Executed, clean, stream
from .names import Names
from .order import Turn, arrange
from .running import Running, require_kernel
from .stand_ins import StandIns
from .testing import Testing, statements_of

_GRACE = 3  # Seconds between an interrupt and the end of a kernel that ignores it.
_MOST_FAILURES_TOLD = 10


class _Printing(io.TextIOBase):
    """What a test prints is shown with what student code does."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        report.printed.add(text.encode(errors="replace"))
        return len(text)


class _Grading:
    def __init__(self, entry: Any, timeout: float, is_secret: bool) -> None:
        self._name, self._timeout, self._is_secret = entry["name"], timeout, is_secret
        self._given = [Cell(**cell) for cell in entry["given"]]
        self.turns = arrange(self._given, [Cell(**cell) for cell in entry["work"]])
        self.notebook = Running(session_for(timeout + _GRACE), self._name)
        self.names = Names(self.notebook, self._given)
        code = "\n".join(turn.cell.source for turn in self.turns if _is_run(turn))
        self._testing = Testing(self.notebook, self.names, set(re.findall(r"\w+", code)))
        self._executed = Executed()
        self._failures = 0
        self._passed = 0  # The number of the last given cell whose names are known.

    def take(self, turn: Turn, patience: float) -> bool:
        """Whether it went well."""
        cell, seconds = turn.cell, min(self._timeout, patience)
        if cell.role == "test":
            return self._test(cell, seconds, patience)
        if not _is_run(turn):
            if turn.is_present:
                self._executed.add(cell, [])
            return True
        outcome = self.notebook.run(f"cell {cell.number}", cell.source, seconds)
        self._executed.add(cell, clean(outcome.outputs) + _printed(report.printed.take()),
                           outcome.failure)
        _note_waiting(outcome.failure)
        if outcome.failure:
            self._require_packages(turn.given)
            self._failures += 1
        if outcome.failure and self._failures <= _MOST_FAILURES_TOLD:
            note = f"{self._name}, cell {cell.number}: {outcome.failure}"
            if self._is_secret:
                report.log(note)
            else:
                report.line(note=note)
        return not outcome.failure

    def _test(self, cell: Cell, seconds: float, patience: float) -> bool:
        for earlier in self._given:
            if self._passed < earlier.number < cell.number and earlier.type == "code":
                self.names.pass_cell(earlier)
        self._passed = cell.number
        verdict = self._testing.run(cell, seconds, patience)
        printed = report.printed.take()
        why = "\n".join(filter(None, [verdict.line, verdict.why]))
        self._executed.add(cell, _printed(printed), why)
        note = why + (printed and f"\nPrinted:\n{printed}")
        if self._is_secret and verdict.share < 1:
            report.log(f"{cell.title}: {note}")
        report.line(test=cell.check, share=float(verdict.share),
                    note=verdict.line if self._is_secret else note)
        _note_waiting(verdict.why, verdict.is_late)
        return verdict.share == 1

    def _require_packages(self, given: Cell | None) -> None:
        """One that the instructor's cell imports is the machine's to provide."""
        for statement in outline(given.source) if given else []:
            modules = [alias.name for alias in statement.names] if isinstance(
                statement, ast.Import) else [getattr(statement, "module", None) or "sys"]
            for top in (module.partition(".")[0] for module in modules):
                is_ours = is_in_work(top) or any(f"{top}.py" in cell.source for cell in self._given)
                if not (is_ours or top in sys.modules or find_spec(top)):
                    stop(f"{self._name} imports {top}, which {sys.executable} lacks. Add its "
                         "package to the lab's PACKAGES, and install it.")

    def finish(self) -> None:
        self.notebook.session.close()
        if IN_STEP:
            self._executed.write(os.path.join(HOME, "executed", self._name))


def _is_run(turn: Turn) -> bool:
    return turn.is_present and turn.cell.type == "code" and turn.cell.role != "test"


def _printed(text: str) -> list[dict[str, Any]]:
    return [stream("stdout", text)] if text else []


def _note_waiting(failure: str, is_late: bool = False) -> None:
    """Such a step runs again next time, since the machine may have been the cause."""
    if is_late or "mostly waiting or asleep" in failure:
        report.line(cut_short=True)


def main() -> None:
    timeout, entries = float(sys.argv[1]), json.load(sys.stdin.buffer)
    require_kernel()
    given = [Cell(**cell) for entry in entries for cell in entry["given"]]
    for cell in given:
        if cell.role == "test":
            statements_of(cell)
    is_secret = step.SECRET or any(cell.hidden_lines for cell in given)
    gradings = [_Grading(entry, timeout, is_secret) for entry in entries]

    report.Diverted().__enter__()
    vars(sys).update(dict.fromkeys(("stdout", "__stdout__"), _Printing()))
    sys.dont_write_bytecode = True
    sys.path += [HOME] if IN_STEP else []
    session, programs, stand_ins = session_for(timeout + _GRACE), Programs(timeout), StandIns()
    session.as_one_process = True
    paths.install()
    programs.install()
    stand_ins.install()
    paths.share_folder(session)
    divert_questions()

    budget = Budget(timeout)
    count = left = sum(turn.cell.type == "code" for each in gradings for turn in each.turns)
    for grading in gradings:
        stand_ins.notebook, stand_ins.names = grading.notebook, grading.names
        for turn in grading.turns:
            left -= turn.cell.type == "code"
            if not grading.take(turn, budget.begin(max(count, 1), left)):
                budget.note_failure()
        programs.end_all()
        grading.finish()
