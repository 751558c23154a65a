"""Writes check lines, and shows what student code printed between them."""
from __future__ import annotations

import os
import sys

from . import step

_write = os.write  # The checker may patch it.
_NOTE_CHARS = 8000
_PRINTED_BYTES = 1000  # Of the head, and again of the tail.
_LIVE_BYTES = 8 << 20  # As LIVE_LIMIT in run/live.h.
# The json module would import re, which takes as long as starting Python.
_ESCAPES = {code: f"\\u{code:04x}" for code in range(32)}
_ESCAPES.update({ord("\n"): "\\n", ord('"'): '\\"', ord("\\"): "\\\\"})


def line(**fields: str | float | bool) -> None:
    text = ", ".join(f'"{name}": {_json(value)}' for name, value in fields.items())
    sys.__stdout__.flush()
    data = f"{{{text}}}\n".encode(errors="replace")
    while data:
        data = data[_write(Diverted.check_lines, data):]


class Diverted:
    """Within a `with`, standard output goes to the log.

    Student code chooses what the checker's functions and streams are given, and what they print
    must not be taken for a check line.
    """

    check_lines = 1

    def __enter__(self) -> None:
        self._outermost = Diverted.check_lines == 1
        if self._outermost:
            _flush()
            Diverted.check_lines = os.dup(1)
            os.dup2(2, 1)

    def __exit__(self, *_: object) -> None:
        if self._outermost:
            _flush()
            os.dup2(Diverted.check_lines, 1)
            os.close(Diverted.check_lines)
            Diverted.check_lines = 1


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if not hasattr(stream, "mock_calls") and not getattr(stream, "closed", False):
            getattr(stream, "flush", bool)()


def _json(value: str | float | bool) -> str:
    if isinstance(value, str):
        return f'"{shorten(value).translate(_ESCAPES)}"'
    return repr(value).lower()


def shorten(text: str) -> str:
    if len(text) <= _NOTE_CHARS:
        return text
    kept = _NOTE_CHARS // 2 - 50
    return f"{text[:kept]}\n[{len(text) - 2 * kept} characters left out]\n{text[-kept:]}"


def log(text: str) -> None:
    """Past any stream with which the checker is capturing student code's output."""
    sys.__stderr__.write(shorten(text) + "\n")
    sys.__stderr__.flush()


def _show_live(data: bytes) -> None:
    try:
        if step.LIVE and os.path.getsize(step.LIVE) < _LIVE_BYTES:
            with open(step.LIVE, "ab") as file:
                file.write(data)
    except OSError:  # Watching must change no score.
        pass


class Printed:
    """The head and tail of what student code has printed since the last check."""

    def __init__(self) -> None:
        self._head = self._tail = b""
        self._size = 0

    def add(self, data: bytes) -> None:
        _show_live(data)
        room = _PRINTED_BYTES - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-_PRINTED_BYTES:]
        self._size += len(data)

    def take(self) -> str:
        missing = self._size - len(self._head) - len(self._tail)
        gap = f"\n[{missing} bytes left out]\n" if missing else ""
        text = (self._head + gap.encode() + self._tail).decode(errors="replace")
        self._head, self._tail, self._size = b"", b"", 0
        return text.rstrip("\n")

    def show(self, check: str = "") -> None:
        text = self.take()
        note = f'Your code printed, for "{check}":\n' if check else "Your code printed:\n"
        if text and step.SECRET:
            log(note + text)
        elif text:
            line(note=note + text)


printed = Printed()
