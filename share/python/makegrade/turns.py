"""Lets the checker's threads call student code, one call at a time."""
from __future__ import annotations

from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_sleep = library("time").sleep  # The checker may patch it.
turn: Any = library("_thread").RLock()  # threading would cost every step its import.
_waiting: list[object] = []  # The calls that wait for the checker, outermost first.


def stand_aside(act: Callable[[], object]) -> object:
    """act is the checker's own, as a thread pool's map is, and other threads may call meanwhile.

    Their calls lie within this one, so it goes on only after them.
    """
    _waiting.append(act)
    held = turn._release_save()
    try:
        return act()
    finally:
        turn._acquire_restore(held)
        while _waiting[-1] is not act:
            turn._release_save()
            _sleep(0.001)
            turn._acquire_restore(held)
        _waiting.pop()
