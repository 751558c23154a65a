"""The notebook as it ran, with its outputs, for the class report."""
from __future__ import annotations

import json
import os
from typing import Any

from .cells import Cell

_MOST_BYTES = 8 << 20


def stream(name: str, text: str) -> dict[str, Any]:
    return {"output_type": "stream", "name": name, "text": text}


def clean(outputs: Any) -> list[dict[str, Any]]:
    """Student code can send anything in their place."""
    cleaned = []
    for output in outputs if type(outputs) is list else []:
        if type(output) is dict and type(output.get("text")) is str:
            name = "stderr" if output.get("name") == "stderr" else "stdout"
            cleaned.append(stream(name, output["text"]))
        elif type(output) is dict and type(output.get("data")) is dict:
            data = {kind: text for kind, text in output["data"].items()
                    if type(kind) is type(text) is str}
            cleaned.append({"output_type": "display_data", "data": data, "metadata": {}})
    return cleaned


class Executed:
    def __init__(self) -> None:
        self._cells: list[dict[str, object]] = []
        self._room = _MOST_BYTES
        self._count = 0

    def add(self, cell: Cell, outputs: list[dict[str, Any]], failure: str = "") -> None:
        marks = {"nbgrader": {"grade_id": cell.grade_id}} if cell.grade_id else {}
        shown: dict[str, object] = {
            "cell_type": cell.type, "source": cell.visible(), "metadata": marks}
        if cell.type == "code":
            self._count += 1
            if failure:
                name, _, value = failure.partition("\n")[0].partition(": ")
                outputs = [*outputs, {"output_type": "error", "ename": name, "evalue": value,
                                      "traceback": failure.splitlines()}]
            shown.update(execution_count=self._count, outputs=self._fitting(outputs))
        elif cell.attachments and self._fitting([cell.attachments]) == [cell.attachments]:
            shown["attachments"] = cell.attachments
        self._cells.append(shown)

    def _fitting(self, outputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
        size = len(json.dumps(outputs)) if outputs else 0
        if size > self._room:
            return [stream("stderr", "[this output is left out]\n")]
        self._room -= size
        return outputs

    def write(self, path: str) -> None:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            json.dump({"cells": self._cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4},
                      file, ensure_ascii=False)
