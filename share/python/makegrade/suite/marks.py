"""What gradescope-utils' decorators say about a test. Each leaves attributes on its function."""
from __future__ import annotations

from typing import Any

from ..failures import stop

VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")  # As they come to light.
_NAMES = ("weight", "number", "visibility", "hide_errors", "tags", "leaderboard_column",
          "leaderboard_sort_order")


class Marks:
    def __init__(self, test: str, function: Any) -> None:
        self._layers = []  # A decorator that wraps a function copies what it has at that moment.
        while hasattr(function, "__dict__"):
            self._layers.append(vars(getattr(function, "__func__", function)))
            function = self._layers[-1].get("__wrapped__")
        self.used = any(self.get(name) is not None for name in _NAMES)
        self.visibility = self.get("visibility") or "visible"
        self.weight = self.get("weight")
        if self.visibility not in VISIBILITIES:
            stop(f"{test}: the visibility {self.visibility!r} is none of {', '.join(VISIBILITIES)}")
        if self.weight is not None and not (isinstance(self.weight, (int, float))
                                            and 0 <= self.weight < 1e9):
            stop(f"{test}: a weight must be a number, 0 or more, not {self.weight!r}")

    def get(self, name: str) -> Any:
        key = f"__{name}__"
        return next((layer[key] for layer in self._layers if key in layer), None)

    def take(self, name: str) -> Any:
        """A value that the test has set, and that its next case must not inherit."""
        value = self.get(name)
        for layer in self._layers:
            layer.pop(f"__{name}__", None)
        return value

    def secrecy(self) -> tuple[int, bool]:
        """Tests run in this order, so that no input can be carried into a more open message."""
        return VISIBILITIES.index(self.visibility), bool(self.get("hide_errors"))

    def members(self) -> dict[str, object]:
        """Of the test's check line."""
        members: dict[str, object] = {"visibility": self.visibility}
        if self.get("number"):
            members["number"] = str(self.get("number"))
        if self.get("tags"):
            members["tags"] = [str(tag) for tag in self.get("tags")]
        return members
