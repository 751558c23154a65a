"""Turns a message into a value. That runs nothing that the bytes choose, and is bounded."""
from __future__ import annotations

from . import kinds, views
from .wire import (CONSTANTS, CONTAINER_COST, HEAD, MAX_BYTES, MAX_VALUES, RETURNED, RETURNED_MARK,
                   ROOT, Message, Room, TooLarge, Walk)
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_struct = library("_struct")
_KIND_COSTS = {"error": 100, "error class": 100, "handle": 5}
_FROM_BYTES: dict[bytes, Callable[[bytes], object]] = {
    b"i": lambda data: int.from_bytes(data, "little", signed=True),
    b"f": lambda data: _struct.unpack("<d", data)[0],
    b"s": lambda data: str(data, "utf-8", "surrogatepass"),
    b"b": bytes,
    b"a": bytearray,
}
_FROM_ITEMS: dict[bytes, Callable[[list[Any]], object]] = {
    b"L": lambda items: items,
    b"T": tuple,
    b"S": set,
    b"F": frozenset,
    b"D": lambda items: dict(zip(items[::2], items[1::2])),
}


def decode(data: bytes) -> Any:
    """For a message of plain values."""
    return Decoder(Message(data), {}).value()


def decode_reply(body: bytes) -> Any:
    if not body.startswith(RETURNED_MARK):
        return decode(body)
    return "returned", RETURNED.unpack_from(body)[1], body[RETURNED.size:] or None, None


class Decoder(Walk):
    """Reads one message. Malformed bytes raise some Exception.

    A record counts against the limits each time that it is named, as it will when the checker
    compares or prints the value. Forty lists that each hold the next one twice are too large.
    """

    def __init__(self, message: Message, finders: dict[str, Callable[..., object]],
                 request: Message | None = None, limited: bool = True) -> None:
        """finders look up the kinds that stand for an object of one of the two processes."""
        super().__init__()
        self._message = message
        self._finders = finders
        self._request = request or Message()
        self._limited = limited
        self._max_bytes = MAX_BYTES + sum(map(len, self._request.records.values()))
        self._values = self._bytes = 0
        self._costs: dict[int, tuple[int, int]] = {}
        self._packed: dict[int, object] = {}
        self._data = b""
        self._offset = 0

    def value(self) -> Any:
        with Room():
            self._record(ROOT, 0)
        return self._message.objects.pop(ROOT)

    def changes(self) -> list[tuple[object, object]]:
        """Each of the request's objects that changed, with its new contents."""
        changed = [number for number in self._message.records if number in self._request.objects]
        if not changed:
            return []
        # The arguments have an allowance of their own, as the value may be one of them.
        self._values = self._bytes = 0
        with Room():
            self._revisit(self._request.records[ROOT], -1)
            for number in changed:
                if number not in self._heights:
                    self._record(number, 0)
        return [(self._request.objects[n], self._message.objects[n]) for n in changed]

    def _spend(self, values: int, size: int = 0) -> None:
        self._values += values
        self._bytes += size
        if self._limited and (self._values > MAX_VALUES or self._bytes > self._max_bytes):
            raise TooLarge

    def _record(self, number: int, depth: int) -> object:
        if number in self._heights:
            self._reach(depth + self._heights[number])
            self._spend(*self._costs[number])
        else:
            values, size, outer = self._values, self._bytes, self._enter(number, depth)
            if number in self._message.records or number == ROOT:
                place = self._data, self._offset
                self._data, self._offset = self._message.records[number], 0
                self._spend(0, len(self._data))
                self._message.objects[number] = self._value(depth)
                if self._offset != len(self._data):
                    raise ValueError("the size is wrong")
                self._data, self._offset = place
            else:
                self._revisit(self._request.records[number], depth)
            self._leave(number, depth, outer)
            self._costs[number] = self._values - values, self._bytes - size
        return (self._request if number in self._request.objects else self._message).objects[number]

    def _revisit(self, record: bytes, depth: int) -> None:
        """Counts a record of the request: it is unchanged, but those that it names may not be."""
        self._reach(depth)
        self._spend(0, len(record))
        offset = 0
        while offset < len(record):
            tag, size = HEAD.unpack_from(record, offset)
            offset += HEAD.size + size * (8 if tag in (b"q", b"d") else tag in _FROM_BYTES)
            if tag == b"R":
                self._record(size, depth + 1)

    def _take(self, size: int) -> bytes:
        start = self._offset
        self._offset += size
        return self._data[start:self._offset]

    def _value(self, depth: int) -> object:
        if depth > self._deepest:
            self._reach(depth)
        tag, size = HEAD.unpack(self._take(HEAD.size))
        if tag in _FROM_BYTES:
            return _FROM_BYTES[tag](self._take(size))
        if tag == b"c":
            return CONSTANTS[size]
        if tag == b"R":
            return self._record(size, depth)
        self._spend(size + CONTAINER_COST)
        if tag in (b"q", b"d"):
            return list(_struct.unpack(f"<{size}{tag.decode()}", self._take(8 * size)))
        items = []
        for _ in range(size):  # A comprehension would take a fourth stack frame for each level.
            items.append(self._value(depth + 1))
        return self._build(*items) if tag == b"K" else _FROM_ITEMS[tag](items)

    def _viewed(self, number: int) -> object:
        """The request's array. One with gaps or in another order crossed as a copy without them."""
        whole: Any = self._request.objects[number]
        if number not in self._packed and not whole.flags.c_contiguous:
            self._record(number, 0)
            contents: Any = self._message.objects.get(number, whole)
            self._packed[number] = contents.copy()
        return self._packed.get(number, whole)

    def _build(self, kind: Any, *parts: Any) -> object:
        self._spend(_KIND_COSTS.get(kind, 0))
        if kind in self._finders:
            return self._finders[kind](*parts)
        if kind == "view":
            view = views.build(self._viewed(parts[0]), parts[1])
            self._spend(0, view.nbytes)
            return view
        if kind == "range":
            # A few bytes here would be gigabytes once the checker made a list of them.
            start, stop, step = map(int.__index__, parts)
            self._spend(max(0, (stop - start) // step))
        return kinds.BUILDERS[kind](*parts)
