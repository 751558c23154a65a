"""Turns what the kernel publishes into a cell's outputs, and keeps only the first of a flood."""
from __future__ import annotations

from typing import Any

from ..work import library

_MOST_OUTPUTS = 100
_MOST_TEXT = 20_000
_MOST_DISPLAYED = 2 << 20


class Outputs:
    def __init__(self) -> None:
        self._idle = library("queue").SimpleQueue()
        self._clear()

    def _clear(self) -> None:
        self._kept: list[dict[str, Any]] = []
        self._text = self._displayed = 0
        self._is_cut = self._clears_next = False

    def hear(self, message: dict[str, Any]) -> None:
        """In the thread that publishes."""
        kind, content = message["msg_type"], message["content"]
        if kind == "status" and content["execution_state"] == "idle":
            self._idle.put(True)
        elif kind == "clear_output":
            self._clears_next = True
            if not content.get("wait"):
                self._clear()
        elif kind in ("stream", "display_data", "execute_result"):
            if self._clears_next:
                self._clear()
            if len(self._kept) >= _MOST_OUTPUTS:
                self._is_cut = True
            elif kind == "stream":
                self._add_text(content["name"], content["text"])
            else:
                self._add_display(content["data"])

    def _add_text(self, name: str, text: str) -> None:
        shown = text[:_MOST_TEXT - self._text]
        self._text += len(shown)
        self._is_cut |= shown != text
        if self._kept and self._kept[-1].get("name") == name:
            self._kept[-1]["text"] += shown
        elif shown:
            self._kept.append({"name": name, "text": shown})

    def _add_display(self, data: dict[str, object]) -> None:
        texts = {kind: text for kind, text in data.items() if isinstance(text, str)}
        size = sum(map(len, texts.values()))
        if self._displayed + size > _MOST_DISPLAYED:
            self._is_cut = True
        else:
            self._displayed += size
            self._kept.append({"data": texts})

    def take(self) -> list[dict[str, Any]]:
        """Once the cell is over: a stream's name and text, or a display's data by MIME type."""
        self._idle.get()
        kept, is_cut = self._kept, self._is_cut
        self._clear()
        return kept + [{"name": "stderr", "text": "\n[further output is left out]\n"}] * is_cut
