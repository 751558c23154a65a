"""The verbs that give points. Each prints its check line at once."""
from __future__ import annotations

from . import report
from .failures import explain, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import SupportsFloat

_INFINITY = float("inf")


class Checks:
    def that(self, ok: object, points: SupportsFloat, name: str, note: object = "") -> bool:
        """All or nothing. Returns whether it passed, so that it can gate later checks."""
        passed = bool(ok)
        _score(float(passed), points, name, note)
        return passed

    def fraction(self, frac: SupportsFloat, points: SupportsFloat, name: str,
                 note: object = "") -> None:
        """Part marks: frac is clamped to [0, 1], and NaN counts as 0."""
        share = float(frac)
        _score(min(share, 1.0) if share > 0 else 0.0, points, name, note)

    def zero(self, points: SupportsFloat, name: str, note: object = "") -> None:
        """A check that could not be tried."""
        _score(0.0, points, name, note)

    def attempt(self, points: SupportsFloat, name: str) -> Attempt:
        """For `with`: full marks if the block ends, and 0 with the reason if it raises."""
        return Attempt(points, name)

    def note(self, message: object) -> None:
        """Feedback that is worth no points."""
        report.line(note=str(message))

    def leaderboard(self, name: str, value: SupportsFloat | str, order: str = "desc") -> None:
        """An entry for Gradescope's leaderboard; with order "asc", lower is better."""
        if order not in ("asc", "desc"):
            stop(f'leaderboard "{name}": order must be "asc" or "desc", not {order!r}')
        entry: str | float = value if isinstance(value, str) else float(value)
        if isinstance(entry, str) or abs(entry) < _INFINITY:
            report.line(leaderboard=str(name), value=entry, order=order)
        else:
            self.note(f'No leaderboard entry for "{name}": the value is {entry}.')


class Attempt:
    open_blocks = 0

    def __init__(self, points: SupportsFloat, name: str) -> None:
        self._points = points
        self._name = name

    def __enter__(self) -> None:
        if not __debug__:
            stop("every assert would pass: run the checker without -O, and unset PYTHONOPTIMIZE")
        Attempt.open_blocks += 1

    def __exit__(self, cls: type[BaseException] | None, error: BaseException | None,
                 trace: TracebackType | None) -> bool:
        Attempt.open_blocks -= 1
        if error is None:
            _score(1.0, self._points, self._name, "")
        elif isinstance(error, Exception):
            _score(0.0, self._points, self._name, explain(error))
        return isinstance(error, Exception)


def _score(share: float, points: SupportsFloat, name: str, note: object) -> None:
    if not hasattr(points, "__float__") or not 0 <= float(points) < _INFINITY:
        stop(f"check {name!r}: points must be a number, 0 or more, not {points!r}")
    worth = float(points)
    fields: dict[str, str | float] = {"name": str(name), "score": share * worth, "max_score": worth}
    if share < 1 and not worth:
        fields["passed"] = False
    if share < 1 and note is not None and str(note):
        fields["note"] = str(note)
    report.line(**fields)
    report.printed.show(name)
