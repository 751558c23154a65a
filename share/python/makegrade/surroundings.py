"""What a call takes along besides its operands: the checker's patches, streams and seeds."""
from __future__ import annotations

import sys

from . import patches, report
from .process import Garbled

_OUTPUTS = ("stdout", "stderr")


def describe(patched: list[patches.Patch], with_seeds: bool) -> tuple[object, ...]:
    if sys.stdin is not sys.__stdin__:
        patched = [*patched, ("sys:", "stdin", sys.stdin)]
    return patched, list(filter(_captured, _OUTPUTS)), patches.take_seeds() if with_seeds else []


def _captured(stream: str) -> bool:
    return getattr(sys, stream) is not getattr(sys, f"__{stream}__")


def write(stream: str, data: bytes) -> None:
    """Student code gets no proxy for these streams, so it cannot read or rewind them."""
    if stream not in _OUTPUTS:
        raise Garbled
    if not _captured(stream):
        report.printed.add(data)
    elif getattr(sys, stream) is not None:
        with report.Diverted():
            getattr(sys, stream).write(bytes.decode(data, errors="replace"))
