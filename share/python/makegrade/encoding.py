"""Turns a value into a message of wire.py's format."""
from __future__ import annotations

from . import arrays, kinds, views
from .wire import CONSTANTS, HEAD, RETURNED, RETURNED_MARK, ROOT, Message, Room, Walk
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

_struct = library("_struct")
_ATOMS: dict[type, tuple[bytes, Callable[[Any], bytes]]] = {
    int: (b"i", lambda n: int.to_bytes(n, n.bit_length() // 8 + 1, "little", signed=True)),
    float: (b"f", _struct.Struct("<d").pack),
    str: (b"s", lambda text: str.encode(text, "utf-8", "surrogatepass")),
    bytes: (b"b", bytes),
    arrays.Contents: (b"b", arrays.Contents.view),
    bytearray: (b"a", bytes),
}
_CONTAINERS: dict[type, bytes] = {list: b"L", tuple: b"T", set: b"S", frozenset: b"F", dict: b"D"}


def encode(value: object, split_other: Callable[[Any], Split],
           request: Message | None = None) -> Message:
    """split_other decides about each object that is not data. request is the one being answered."""
    with Room():
        return _Encoder(split_other, request or Message()).encode(value)


class _Encoder(Walk):
    def __init__(self, split_other: Callable[[Any], Split], request: Message) -> None:
        super().__init__()
        self._split_other = split_other
        self._request = request
        self._message = Message()
        self._numbers = {id(item): number for number, item in request.objects.items()}
        self._last_number = len(request.records)
        self._bases = {views.memory_of(item): number for number, item in request.objects.items()
                       if views.is_plain_array(item)}

    def encode(self, value: object) -> Message:
        out = bytearray()
        self._put(out, value, 0)
        self._message.records[ROOT] = bytes(out)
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
            out += HEAD.pack(tag, len(data))
            out += data
        elif value is None or cls is bool or value is Ellipsis:
            out += HEAD.pack(b"c", CONSTANTS.index(value))
        elif shared and cls is not tuple and kinds.is_mutable(value):
            out += HEAD.pack(b"R", self._record(value, depth))
        elif cls not in _CONTAINERS:
            kind, parts = self._split_view(value) or kinds.split(value) or self._split_other(value)
            out += HEAD.pack(b"K", 1 + len(parts))
            for part in (kind, *parts):  # These are made afresh each time, so none is shared.
                self._put(out, part, depth + 1, False)
        elif cls is set or cls is frozenset:
            # Each process has its own order, which must not look like a change to an argument.
            members = [bytearray() for _ in value]
            for member, item in zip(members, value):
                self._put(member, item, depth + 1)
            out += HEAD.pack(_CONTAINERS[cls], len(members)) + b"".join(sorted(members))
        elif cls is not list or not _put_numbers(out, value):
            items = [part for pair in value.items() for part in pair] if cls is dict else value
            out += HEAD.pack(_CONTAINERS[cls], len(items))
            for item in items:
                self._put(out, item, depth + 1)

    def _split_view(self, value: Any) -> Split | None:
        """Of one of the request's arrays."""
        if not self._bases or not views.is_plain_array(value):
            return None
        number = self._bases.get(views.memory_of(value), ROOT)
        whole = self._request.objects.get(number)
        layout = None if whole is value else views.layout(value, whole)
        return layout and ("view", (number, layout))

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
    out += HEAD.pack(code.encode(), len(items))
    out += _struct.pack(f"<{len(items)}{code}", *items)
    return True


def returned(serial: int, data: bytes | None) -> bytes:
    """The commonest reply has a short form, which no message starts like."""
    return bytes(RETURNED.pack(RETURNED_MARK, serial) + (data or b""))
