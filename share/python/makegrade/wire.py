"""Values to bytes and back. Decoding runs nothing that the bytes choose, and is bounded.

A value is a tag, a number (its size), and that many bytes or further values. Whatever has no tag
of its own travels as a kind and a tuple of parts: see kinds.py.

A message is numbered records, of which the first holds its value. Each mutable object has a record
of its own and is named by that number wherever it occurs, so that what is shared stays shared. An
answer goes on with its request's numbers, and has a record for one of those only if it changed.
"""
from __future__ import annotations

import sys

from . import arrays, kinds
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

MAX_BYTES = 60 << 20  # Below grade-run's allowance of output for one call.
MAX_VALUES = 5_000_000
MAX_DEPTH = 500
_FRAMES = 3 * MAX_DEPTH  # What walking a value of that depth adds to the stack.
_VIEWED_BYTES = 1 << 20  # The records of a longer message are not copied out of it.
_CONTAINER_COST = 5  # An empty set takes the memory of about five numbers.
_KIND_COSTS = {"error": 100, "error class": 100, "handle": 5}

_struct = library("_struct")
_HEAD = _struct.Struct("<cQ")
_RECORD = _struct.Struct("<II")  # Number and size.
_ROOT = 0
_RETURNED, _RETURNED_MARK = _struct.Struct("<4sQ"), b"\xff" * 4
MAGIC = b"\0mg\xff"
FRAME = _struct.Struct("<4sQ")
# Follows each call's printed text, which has a pipe of its own and may arrive after the answer.
END_OF_PRINTS = b"\0\xffend of call\xff\0"

_CONSTANTS = (None, False, True, Ellipsis)
_ATOMS: dict[type, tuple[bytes, Callable[[Any], bytes]]] = {
    int: (b"i", lambda n: int.to_bytes(n, n.bit_length() // 8 + 1, "little", signed=True)),
    float: (b"f", _struct.Struct("<d").pack),
    str: (b"s", lambda text: str.encode(text, "utf-8", "surrogatepass")),
    bytes: (b"b", bytes),
    arrays.Contents: (b"b", arrays.Contents.view),
    bytearray: (b"a", bytes),
}
_FROM_BYTES: dict[bytes, Callable[[bytes], object]] = {
    b"i": lambda data: int.from_bytes(data, "little", signed=True),
    b"f": lambda data: _struct.unpack("<d", data)[0],
    b"s": lambda data: str(data, "utf-8", "surrogatepass"),
    b"b": bytes,
    b"a": bytearray,
}
_CONTAINERS: dict[type, bytes] = {list: b"L", tuple: b"T", set: b"S", frozenset: b"F", dict: b"D"}
_FROM_ITEMS: dict[bytes, Callable[[list[Any]], object]] = {
    b"L": lambda items: items,
    b"T": tuple,
    b"S": set,
    b"F": frozenset,
    b"D": lambda items: dict(zip(items[::2], items[1::2])),
}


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
            if limited and len(self.records) > MAX_VALUES // _CONTAINER_COST:
                raise TooLarge

    def __bytes__(self) -> bytes:
        return b"".join(part for number, record in self.records.items()
                        for part in (_RECORD.pack(number, len(record)), record))


class _Room:
    """Within a `with`, the stack has room for the deepest value, however full it was."""

    def __enter__(self) -> None:
        sys.setrecursionlimit(min(sys.getrecursionlimit() + _FRAMES, (1 << 31) - 1))

    def __exit__(self, *_: object) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() - _FRAMES)


class _Walk:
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


def encode(value: object, split_other: Callable[[Any], Split],
           request: Message | None = None) -> Message:
    """split_other decides about each object that is not data. request is the one being answered."""
    with _Room():
        return _Encoder(split_other, request or Message()).encode(value)


class _Encoder(_Walk):
    def __init__(self, split_other: Callable[[Any], Split], request: Message) -> None:
        super().__init__()
        self._split_other = split_other
        self._request = request
        self._message = Message()
        self._numbers = {id(item): number for number, item in request.objects.items()}
        self._last_number = len(request.records)

    def encode(self, value: object) -> Message:
        out = bytearray()
        self._put(out, value, 0)
        self._message.records[_ROOT] = bytes(out)
        for number, item in self._request.objects.items():
            if number not in self._heights:
                self._put(bytearray(), item, 0)
        return self._message

    def _put(self, out: bytearray, value: Any, depth: int, shared: bool = True) -> None:
        cls = type(value)
        if depth > self._deepest:
            self._reach(depth)
        if cls in _ATOMS and not (shared and cls is bytearray):
            tag, to_bytes = _ATOMS[cls]
            data = to_bytes(value)
            out += _HEAD.pack(tag, len(data))
            out += data
        elif value is None or cls is bool or value is Ellipsis:
            out += _HEAD.pack(b"c", _CONSTANTS.index(value))
        elif shared and cls is not tuple and kinds.is_mutable(value):
            out += _HEAD.pack(b"R", self._record(value, depth))
        elif cls not in _CONTAINERS:
            kind, parts = kinds.split(value) or self._split_other(value)
            out += _HEAD.pack(b"K", 1 + len(parts))
            for part in (kind, *parts):  # These are made afresh each time, so none is shared.
                self._put(out, part, depth + 1, False)
        elif cls is set or cls is frozenset:
            # Each process has its own order, which must not look like a change to an argument.
            members = [bytearray() for _ in value]
            for member, item in zip(members, value):
                self._put(member, item, depth + 1)
            out += _HEAD.pack(_CONTAINERS[cls], len(members)) + b"".join(sorted(members))
        elif cls is not list or not _put_numbers(out, value):
            items = [part for pair in value.items() for part in pair] if cls is dict else value
            out += _HEAD.pack(_CONTAINERS[cls], len(items))
            for item in items:
                self._put(out, item, depth + 1)

    def _record(self, value: object, depth: int) -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = self._last_number = self._last_number + 1
        number = self._numbers[id(value)]
        if number in self._heights:
            self._reach(depth + self._heights[number])
            return number
        self._message.objects[number] = value
        out, outer = bytearray(), self._enter(number, depth)
        self._put(out, value, depth, False)
        self._leave(number, depth, outer)
        if out != self._request.records.get(number):
            self._message.records[number] = bytes(out)
        return number


def _put_numbers(out: bytearray, items: list[Any]) -> bool:
    """Packs a list of only floats or only 64-bit integers at once, if it is one."""
    classes = set(map(type, items))
    if classes == {float}:
        code = "d"
    elif classes == {int} and -(1 << 63) <= min(items) and max(items) < 1 << 63:
        code = "q"
    else:
        return False
    out += _HEAD.pack(code.encode(), len(items))
    out += _struct.pack(f"<{len(items)}{code}", *items)
    return True


def decode(data: bytes) -> Any:
    """For a message of plain values."""
    return Decoder(Message(data), {}).value()


def returned(serial: int, data: bytes | None) -> bytes:
    """The commonest reply has a short form, which no message starts like."""
    return bytes(_RETURNED.pack(_RETURNED_MARK, serial) + (data or b""))


def decode_reply(body: bytes) -> Any:
    if not body.startswith(_RETURNED_MARK):
        return decode(body)
    return "returned", _RETURNED.unpack_from(body)[1], body[_RETURNED.size:] or None, None


class Decoder(_Walk):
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
        self._data = b""
        self._offset = 0

    def value(self) -> Any:
        with _Room():
            self._record(_ROOT, 0)
        return self._message.objects.pop(_ROOT)

    def changes(self) -> list[tuple[object, object]]:
        """Each of the request's objects that changed, with its new contents."""
        changed = [number for number in self._message.records if number in self._request.objects]
        if not changed:
            return []
        # The arguments have an allowance of their own, as the value may be one of them.
        self._values = self._bytes = 0
        with _Room():
            self._revisit(self._request.records[_ROOT], -1)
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
            if number in self._message.records or number == _ROOT:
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
            tag, size = _HEAD.unpack_from(record, offset)
            offset += _HEAD.size + size * (8 if tag in (b"q", b"d") else tag in _FROM_BYTES)
            if tag == b"R":
                self._record(size, depth + 1)

    def _take(self, size: int) -> bytes:
        start = self._offset
        self._offset += size
        return self._data[start:self._offset]

    def _value(self, depth: int) -> object:
        if depth > self._deepest:
            self._reach(depth)
        tag, size = _HEAD.unpack(self._take(_HEAD.size))
        if tag in _FROM_BYTES:
            return _FROM_BYTES[tag](self._take(size))
        if tag == b"c":
            return _CONSTANTS[size]
        if tag == b"R":
            return self._record(size, depth)
        self._spend(size + _CONTAINER_COST)
        if tag in (b"q", b"d"):
            return list(_struct.unpack(f"<{size}{tag.decode()}", self._take(8 * size)))
        items = []
        for _ in range(size):  # A comprehension would take a fourth stack frame for each level.
            items.append(self._value(depth + 1))
        return self._build(*items) if tag == b"K" else _FROM_ITEMS[tag](items)

    def _build(self, kind: Any, *parts: Any) -> object:
        self._spend(_KIND_COSTS.get(kind, 0))
        if kind in self._finders:
            return self._finders[kind](*parts)
        if kind == "range":
            # A few bytes here would be gigabytes once the checker made a list of them.
            start, stop, step = map(int.__index__, parts)
            self._spend(max(0, (stop - start) // step))
        return kinds.BUILDERS[kind](*parts)
