"""What the checker is told about its step, in the file that GRADE_STEP names."""
from __future__ import annotations

import os

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Decoder:
    """The settings of json's scanner. The json module itself would import re, which is slow."""
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = parse_float = parse_constant = float


def _facts() -> dict[str, object]:
    path = os.environ.get("GRADE_STEP")
    if not path:
        return {}
    with open(path, encoding="utf-8", errors="replace") as file:
        return dict(library("_json").make_scanner(_Decoder)(file.read().strip(), 0)[0])


def names(setting: str) -> list[str]:
    """A name that is not UTF-8 arrives as its bytes."""
    listed: Any = _FACTS.get(setting, [])
    return [name if isinstance(name, str) else os.fsdecode(bytes(map(int, name)))
            for name in listed]


_FACTS = _facts()
CONFINED = _FACTS.get("confined") is True
SECRET = _FACTS.get("secret") is True  # What student code prints or raises is for staff alone.
_TIMES: Any = [_FACTS.get("seconds"), _FACTS.get("deadline")]
SECONDS: float = min(filter(None, _TIMES), default=0)  # For the whole step; 0 outside one.
LIVE = str(_FACTS.get("live", ""))  # The file from which `make V=1` shows what is printed.
