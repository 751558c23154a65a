"""Bounds on the comparison. A lexer can stall on one odd file, and marking a pair is quadratic in
how often a piece of code repeats."""
import contextlib
import resource
import signal
from typing import Iterator

MEMORY_MIB = 2048
CLASS_SECONDS = 900
PART_SECONDS = 10


class ClassTooSlow(Exception):
    pass


class PartTooSlow(Exception):
    pass


def _interrupt(number: int, frame: object) -> None:
    raise ClassTooSlow if number == signal.SIGXCPU else PartTooSlow


def impose() -> None:
    signal.signal(signal.SIGXCPU, _interrupt)
    signal.signal(signal.SIGPROF, _interrupt)
    for kind, most in (resource.RLIMIT_CPU, CLASS_SECONDS), (resource.RLIMIT_AS, MEMORY_MIB << 20):
        # The machine's own limit may be lower, and macOS has none on memory.
        with contextlib.suppress(ValueError):
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


@contextlib.contextmanager
def part() -> Iterator[None]:
    """Abandons the block if it takes too much of the processor, the memory or the stack."""
    with contextlib.suppress(PartTooSlow, MemoryError, RecursionError):
        signal.setitimer(signal.ITIMER_PROF, PART_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
