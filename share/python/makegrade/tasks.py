"""Runs the student's coroutines, a moment at a time, so that the checker's can run between."""
from __future__ import annotations

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOMENT_SECONDS = 0.005
_loops: list[Any] = []


def start(awaitable: Any) -> object:
    asyncio = library("asyncio")
    if not _loops:
        _loops.append(asyncio.new_event_loop())
        asyncio.set_event_loop(_loops[0])
    return asyncio.ensure_future(awaitable, loop=_loops[0])


def advance(task: Any) -> bool:
    """Whether it has finished."""
    _loops[0].run_until_complete(library("asyncio").wait([task], timeout=_MOMENT_SECONDS))
    return bool(task.done())
