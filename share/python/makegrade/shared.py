"""Keeps a list or the like that the checker read from an attribute in step with its original."""
from __future__ import annotations

import marshal
import sys

from . import encoding, kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

_MOST = 64  # Each one slows every call.


def fingerprint(value: Any) -> int:
    """Differs once value has changed. It means nothing to another process."""
    try:
        return hash(marshal.dumps(value, 2))  # Later versions depend on reference counts.
    except ValueError:
        return hash(bytes(encoding.encode(value, lambda other: ("object", (id(other),)))))


def changed(originals: Sequence[object], marks: Sequence[int]) -> dict[int, tuple[object, int]]:
    """In the student's process: by index, each that has lost its mark, and the new one."""
    return {index: (originals[index], mark)
            for index, mark in enumerate(map(fingerprint, originals)) if mark != marks[index]}


def refill(original: object, contents: object) -> int:
    """In the student's process."""
    kinds.overwrite(original, contents)
    return fingerprint(original)


class _Copy:
    def __init__(self, value: object, original: object, theirs: object) -> None:
        self.value, self.original = value, original
        self.ours, self.theirs = fingerprint(value), theirs


class Shared:
    """The checker's side. ask(operation, operands) runs one of the worker's operations."""

    def __init__(self, ask: Callable[[str, list[object]], Any]) -> None:
        self._ask = ask
        self._copies: dict[int, _Copy] = {}

    def adopt(self, value: object, original: object, mark: object) -> object:
        """The one copy of original, which is a handle. value has its present contents."""
        copy = self._copies.pop(id(original), None)
        if not copy:
            copy = _Copy(value, original, mark)
        elif copy.theirs != mark:
            _update(copy, value, mark)
        self._copies[id(original)] = copy
        if len(self._copies) > _MOST:
            del self._copies[next(iter(self._copies))]
        return copy.value

    def send_changes(self) -> None:
        """Also forgets those that the checker has let go of."""
        for key, copy in list(self._copies.items()):
            before, copy.ours = copy.ours, fingerprint(copy.value)
            if copy.ours != before:
                copy.theirs = self._ask("refill", [copy.original, copy.value])
            if sys.getrefcount(copy.value) <= 2:
                self._copies.pop(key, None)

    def fetch_changes(self) -> None:
        copies = list(self._copies.values())
        if copies:
            # In a list, the originals would come back whole, as changes to an argument.
            news = self._ask("changed", [tuple(copy.original for copy in copies),
                                         tuple(copy.theirs for copy in copies)])
            for index, (contents, mark) in dict.items(news):
                _update(copies[index], contents, mark)

    def clear(self) -> None:
        self._copies.clear()


def _update(copy: _Copy, contents: object, mark: object) -> None:
    if isinstance(contents, type(copy.value)):
        kinds.overwrite(copy.value, contents)
    copy.ours, copy.theirs = fingerprint(copy.value), mark
