"""What the Python checkers agree on about a stream of samples."""

import re
import reprlib
from pathlib import Path
from typing import Any

NSAMP = 1000
LEVELS = 256
VECTORS = "vectors/prng_py.csv"

# A random block holds 83 different values on average. compare.awk applies the same rule.
BLOCK = 100
FEWEST_VALUES = 50


def require(ok: bool, otherwise: str) -> None:
    """Fail the check that is being attempted, with `otherwise` as its note."""
    if not ok:
        raise AssertionError(otherwise)


def plain(value: Any) -> Any:
    """Turn a numpy or pandas array into a list, and a numpy scalar into a Python number."""
    from_library = type(value).__module__.startswith(("numpy", "pandas"))
    return value.tolist() if from_library and hasattr(value, "tolist") else value


def is_number(value: Any) -> bool:
    """NaN and the infinities do not count, nor a number too large to have been meant."""
    return type(value) in (int, float) and bool(abs(value) < 2**63)


def describe(value: Any) -> str:
    """Name a student's value briefly, without running their code or printing an address."""
    if type(value) is int and value.bit_length() >= 64:
        return f"a number of {value.bit_length()} bits"
    if value is None or type(value) in (bool, int, float, str):
        return reprlib.repr(value)
    return "a list or array" if type(value) is list else "another kind of object"


def whole_numbers(returned: Any, function: str) -> list[int]:
    """Return the list or array that a student's function returned as a list of integers."""
    sequence = plain(returned)
    require(type(sequence) in (list, tuple, bytes, bytearray),
            f"{function} must return a list, but returned {describe(sequence)}")
    items = [plain(item) for item in sequence]
    for index, item in enumerate(items):
        if not is_number(item) or item % 1:
            raise AssertionError(f"{function} must return small whole numbers, but item {index} is "
                                 + describe(item))
    return [int(item) for item in items]


def why_stuck(samples: list[int]) -> str:
    """Say how the stream is stuck or too short to tell; an empty string if it is neither."""
    if len(samples) < BLOCK:
        return f"{len(samples)} samples are too few to tell"
    if len(set(samples)) == 1:
        return f"every sample is {samples[0]}"
    for start in range(0, len(samples) - BLOCK + 1, BLOCK):
        values = len(set(samples[start:start + BLOCK]))
        if values < FEWEST_VALUES:
            return f"samples {start} to {start + BLOCK - 1} hold only {values} different value(s)"
    return ""


def write_samples(path: Path, samples: list[int]) -> None:
    path.write_text("".join(f"{line}\n" for line in ["x", *samples]))


def read_samples(path: Path) -> list[int]:
    """Skip whatever is not a sample: the file comes from a folder that student code can write."""
    with path.open("rb") as file:
        lines = file.read(32 * NSAMP).split()
    return [int(line) for line in lines if re.fullmatch(rb"-?[0-9]{1,19}", line)][:NSAMP]
