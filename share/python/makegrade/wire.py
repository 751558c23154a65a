"""Values to bytes and back. Decoding runs nothing that the bytes choose, and is bounded.

A value is a tag, a number (its size), and that many bytes or further values. Whatever has no tag
of its own travels as a kind and a tuple of parts: see kinds.py.
"""
from __future__ import annotations

from . import kinds
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

MAX_BYTES = 60 << 20  # Below grade-run's allowance of output for one call.
MAX_VALUES = 5_000_000
MAX_DEPTH = 200
_CONTAINER_COST = 5  # An empty set takes the memory of about five numbers.
_KIND_COSTS = {"error": 100, "error class": 100, "handle": 5}

_struct = library("_struct")
_HEAD = _struct.Struct("<cQ")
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
    bytearray: (b"a", bytes),
}
_FROM_BYTES: dict[bytes, Callable[[bytes], object]] = {
    b"i": lambda data: int.from_bytes(data, "little", signed=True),
    b"f": lambda data: _struct.unpack("<d", data)[0],
    b"s": lambda data: data.decode("utf-8", "surrogatepass"),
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


def encode(value: object, split_other: Callable[[Any], Split]) -> bytes:
    """split_other decides about each object that is not data."""
    out = bytearray()
    _put(out, value, split_other, 0)
    return bytes(out)


def _put(out: bytearray, value: Any, split_other: Callable[[Any], Split], depth: int) -> None:
    cls = type(value)
    if depth > MAX_DEPTH:
        raise TooDeep
    if cls in _ATOMS:
        tag, to_bytes = _ATOMS[cls]
        data = to_bytes(value)
        out += _HEAD.pack(tag, len(data))
        out += data
    elif value is None or cls is bool or value is Ellipsis:
        out += _HEAD.pack(b"c", _CONSTANTS.index(value))
    elif cls is not list or not _put_numbers(out, value):
        if cls in _CONTAINERS:
            tag = _CONTAINERS[cls]
            items = [part for pair in value.items() for part in pair] if cls is dict else value
        else:
            kind, parts = kinds.split(value) or split_other(value)
            tag, items = b"K", (kind, *parts)
        out += _HEAD.pack(tag, len(items))
        for item in items:
            _put(out, item, split_other, depth + 1)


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


class Decoder:
    """Reads values within one allowance. Malformed bytes raise some Exception."""

    def __init__(self, finders: dict[str, Callable[..., object]],
                 allowance: float = MAX_VALUES) -> None:
        """finders look up the kinds that stand for an object of one of the two processes."""
        self._finders = finders
        self._allowance = allowance
        self._data = b""
        self._offset = 0

    def decode(self, data: bytes) -> Any:
        self._data, self._offset = data, 0
        value = self._value(0)
        if self._offset != len(data):
            raise ValueError("the size is wrong")
        return value

    def _spend(self, values: int) -> None:
        self._allowance -= values
        if self._allowance < 0:
            raise TooLarge

    def _take(self, size: int) -> bytes:
        start = self._offset
        self._offset += size
        return self._data[start:self._offset]

    def _value(self, depth: int) -> object:
        if depth > MAX_DEPTH:
            raise TooDeep
        tag, size = _HEAD.unpack(self._take(_HEAD.size))
        if tag in _FROM_BYTES:
            return _FROM_BYTES[tag](self._take(size))
        if tag == b"c":
            return _CONSTANTS[size]
        self._spend(size + _CONTAINER_COST)
        if tag in (b"q", b"d"):
            return list(_struct.unpack(f"<{size}{tag.decode()}", self._take(8 * size)))
        items = [self._value(depth + 1) for _ in range(size)]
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
