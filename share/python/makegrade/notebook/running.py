"""The checker's side of a notebook that runs in a kernel, and is run again if that is lost."""
from __future__ import annotations

import sys
import tempfile
from importlib.util import find_spec
from typing import Any, NamedTuple

from .. import report, step
from ..failures import is_blamed, stop
from ..process import worker_modules
from ..session import RUN_CELL, Session

_KERNEL_MODULES = ("notebook.watchdog", "notebook.outputs", "notebook.identity", "notebook.kernel")
_REPLAYED_SHARE = 0.25  # Of its time, for a cell that had to be interrupted.


class Outcome(NamedTuple):
    outputs: Any  # Whatever student code has made of what outputs.py gives.
    failure: str
    overrun: str = ""


class _Done(NamedTuple):
    place: str
    source: str
    seconds: float


def require_kernel() -> None:
    if not find_spec("ipykernel"):
        stop(f"{sys.executable} lacks ipykernel. Add python3-ipykernel to the lab's PACKAGES, "
             "and install it.")


class Running:
    def __init__(self, session: Session, name: str) -> None:
        self.session = session
        self.module: Any = None  # A handle. It holds the notebook's variables.
        self._name = name
        # Confined code has a temporary folder of its own, which ends with it.
        self._scratch = None if step.CONFINED else tempfile.TemporaryDirectory(prefix="kernel-")
        self._losses = -1
        self._done: list[_Done] = []

    def is_lost(self) -> bool:
        return self._losses != self.session.losses

    def revive(self) -> None:
        """Starts a kernel if there is none, and runs the cells so far but those that end it."""
        while self.is_lost():
            self._start()
            for cell in self._done:
                self._execute(cell)
                if self.is_lost():
                    self._done.remove(cell)
                    break

    def _start(self) -> None:
        is_untouched = not self.session.bytes_received
        try:
            self.session.request("extend", [worker_modules(_KERNEL_MODULES)])
            self.module = self.session.request("makegrade.notebook.kernel.new_notebook",
                                               [self._scratch and self._scratch.name])
        except Exception as error:
            if is_untouched:
                stop(f"{sys.executable} cannot start a Jupyter kernel: {error}")
            raise
        self._losses = self.session.losses

    def allow(self, seconds: float) -> str:
        """Limits the calls to come. Says why any was interrupted since the last limit was set."""
        if self.is_lost():
            return ""
        try:
            return str(self.session.request("makegrade.notebook.kernel.allow", [seconds]))
        except Exception:  # Student code has broken the kernel.
            self.session.close()
            return ""

    def run(self, place: str, source: str, seconds: float) -> Outcome:
        self.revive()
        outcome = self._execute(_Done(place, source, seconds))
        if not self.is_lost():
            self.remember(place, source, seconds * (_REPLAYED_SHARE if outcome.overrun else 1))
        return outcome

    def remember(self, place: str, source: str, seconds: float) -> None:
        """A new kernel runs this too."""
        self._done.append(_Done(place, source, seconds))

    def _execute(self, cell: _Done) -> Outcome:
        self.allow(cell.seconds)
        try:
            outputs, failure = self.session.request(
                RUN_CELL, [self._name, self.module, f"{self._name}, {cell.place}", cell.source])
        except Exception as error:
            self.session.close()
            why = vars(error)["_explanation"][0] if is_blamed(error) else "the kernel broke"
            return Outcome([], why)
        overrun = self.allow(0)
        return Outcome(outputs, report.shorten(str(failure) or overrun), overrun)
