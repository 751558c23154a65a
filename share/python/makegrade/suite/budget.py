"""How long a test may last, so that endless loops in early tests leave time for the later ones."""
from __future__ import annotations

import time

from .. import step

_USABLE, _KEPT_BACK = 0.9, 0.4  # Of the step's time, as in grade-cases.
_LEAST = 0.3


class Budget:
    def __init__(self, timeout: float) -> None:
        self.usual = 3 * timeout + 2  # More than grade-run gives a call that only waits.
        self._start = self._test_start = time.monotonic()
        self._share = 0.0
        self._overrun = False

    def begin(self, tests: int, later: int) -> float:
        """The seconds for a test that starts now, with later ones still to come.

        The clock counts only once a failure has been slow, so a busy machine does not hurry
        right work.
        """
        self._test_start = time.monotonic()
        if not step.SECONDS:
            return self.usual
        kept = _KEPT_BACK * step.SECONDS / tests
        self._share = max(_LEAST, kept / 2)  # The other half is for starting the next round.
        used = self._test_start - self._start if self._overrun else 0
        return min(self.usual, max(self._share, _USABLE * step.SECONDS - used - kept * later))

    def note_failure(self) -> None:
        self._overrun |= time.monotonic() - self._test_start >= min(self._share, self.usual / 3)
