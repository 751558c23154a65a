"""Interrupts student code a little before grade-run would end it, so that its variables survive."""
from __future__ import annotations

import os
from types import FrameType

from ..work import is_students, library

_signal, _threading = library("signal"), library("threading")
_TICK = 0.05
_IDLE = 0.0005  # Less CPU than this in a tick means that the code is waiting.
_BRIDGE = os.path.dirname(os.path.dirname(__file__)) + "/"
# The checker may patch these.
_sleep, _all_threads, _this_thread = (
    getattr(library("time"), name) for name in ("sleep", "process_time", "thread_time"))


class Watchdog:
    """Each `with` may use `seconds` of CPU, or wait twice as long and 1 s more. 0 is no limit."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.overrun = ""  # Why it has interrupted since this was last cleared.
        self._depth = self._calls = self._overdue_call = 0
        _signal.signal(_signal.SIGUSR2, self._interrupt)
        _threading.Thread(target=self._watch, args=[_threading.get_ident()], daemon=True).start()

    def __enter__(self) -> None:
        self._calls += not self._depth
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

    def _watch(self, main_thread: int) -> None:
        call, used, waited, spent = 0, 0.0, 0.0, 0.0
        while True:
            _sleep(_TICK)
            before, spent = spent, _all_threads() - _this_thread()
            if call != self._calls or not self._depth or not self.seconds:
                call, used, waited = self._calls, 0, 0
                continue
            used += spent - before
            waited += _TICK if spent - before < _IDLE else 0
            if used > self.seconds or waited > 2 * self.seconds + 1:
                how = "" if used > self.seconds else ", mostly waiting or asleep"
                self.overrun = f"your code ran for more than {round(self.seconds, 1):g} s{how}"
                self._overdue_call = call
                _signal.pthread_kill(main_thread, _signal.SIGUSR2)

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """Never in the middle of a message to the checker. The next tick tries again."""
        while frame and not frame.f_code.co_filename.startswith(_BRIDGE):
            if is_students(frame.f_code.co_filename) and self._overdue_call == self._calls:
                raise KeyboardInterrupt(self.overrun)
            frame = frame.f_back
