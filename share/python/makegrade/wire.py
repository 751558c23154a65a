"""The format and the limits of messages, which encoding.py writes and decoding.py reads.

A value is a tag, a number (its size), and that many bytes or further values. Whatever has no tag
of its own travels as a kind and a tuple of parts: see kinds.py.

A message is numbered records, of which the first holds its value. Each mutable object has a record
of its own and is named by that number wherever it occurs, so that what is shared stays shared. An
answer goes on with its request's numbers, and has a record for one of those only if it changed.
"""
from __future__ import annotations

import sys

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BYTES = 60 << 20  # Below grade-run's allowance of output for one call.
MAX_VALUES = 5_000_000
MAX_DEPTH = 500
_FRAMES = 3 * MAX_DEPTH  # What walking a value of that depth adds to the stack.
_VIEWED_BYTES = 1 << 20  # The records of a longer message are not copied out of it.
CONTAINER_COST = 5  # An empty set takes the memory of about five numbers.

_struct = library("_struct")
HEAD = _struct.Struct("<cQ")
_RECORD = _struct.Struct("<II")  # Number and size.
ROOT = 0
RETURNED, RETURNED_MARK = _struct.Struct("<4sQ"), b"\xff" * 4
MAGIC = b"\0mg\xff"
FRAME = _struct.Struct("<4sQ")
# Follows each call's printed text, which has a pipe of its own and may arrive after the answer.
END_OF_PRINTS = b"\0\xffend of call\xff\0"

CONSTANTS = (None, False, True, Ellipsis)


class TooDeep(Exception):
    """The value holds itself, or is nested beyond MAX_DEPTH."""


class TooLarge(Exception):
    """The value is beyond MAX_BYTES or MAX_VALUES."""


def frame(body: bytes) -> bytes:
    return bytes(FRAME.pack(MAGIC, len(body)) + body)


class Message:
    """Its records, and the object that each stands for in this process."""

    def __init__(self, data: Any = b"", limited: bool = True) -> None:
        if len(data) > _VIEWED_BYTES:
            data = memoryview(data)
        self.records: dict[int, bytes] = {}
        self.objects: dict[int, object] = {}
        end = 0
        while end < len(data):
            number, size = _RECORD.unpack_from(data, end)
            end += _RECORD.size + size
            self.records[number] = data[end - size:end]
            if limited and len(self.records) > MAX_VALUES // CONTAINER_COST:
                raise TooLarge

    def __bytes__(self) -> bytes:
        return b"".join(part for number, record in self.records.items()
                        for part in (_RECORD.pack(number, len(record)), record))


class Room:
    """Within a `with`, the stack has room for the deepest value, however full it was."""

    def __enter__(self) -> None:
        sys.setrecursionlimit(min(sys.getrecursionlimit() + _FRAMES, (1 << 31) - 1))

    def __exit__(self, *_: object) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() - _FRAMES)


class Walk:
    """Measures depth as if each record were written out wherever it is named."""

    def __init__(self) -> None:
        self._deepest = 0
        self._heights: dict[int, int] = {}

    def _reach(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise TooDeep
        self._deepest = max(self._deepest, depth)

    def _enter(self, number: int, depth: int) -> int:
        self._heights[number] = MAX_DEPTH + 1  # Makes a record that holds itself too deep.
        outer, self._deepest = self._deepest, depth
        return outer

    def _leave(self, number: int, depth: int, outer: int) -> None:
        self._heights[number] = self._deepest - depth
        self._reach(outer)
