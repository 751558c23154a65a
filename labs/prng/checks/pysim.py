"""Runs the student's model, scores its samples and saves them for the later steps."""

import shutil
from pathlib import Path

from makegrade import Checks, explain, student
from stream import LEVELS, NSAMP, VECTORS, whole_numbers, why_stuck, write_samples

SEED = 0xB0BA
EXAMPLE_SEED, EXAMPLE = 0xACE1, [228, 85, 221, 23]  # From README.md.

COUNT = f"Generated at least {NSAMP} samples"
RANGE = "Values are in range"
NOT_STUCK = "The generator does not get stuck"


def generate(seed: int, nsamp: int) -> list[int]:
    returned = student("prng_model", timeout=5).lfsr_stream(seed, nsamp)
    return whole_numbers(returned, "lfsr_stream")[:nsamp]


def score(checks: Checks, samples: list[int]) -> None:
    shortfall = f"lfsr_stream(0x{SEED:X}, {NSAMP}) returned {len(samples)} samples"
    checks.that(len(samples) == NSAMP, 4, COUNT, shortfall)

    strays = [sample for sample in samples if not 0 <= sample < LEVELS]
    note = f"only {len(samples)} of the {NSAMP} values are there"
    if strays:
        note = f"{len(strays)} values are outside 0 to {LEVELS - 1}, such as {strays[0]}"
    checks.fraction((len(samples) - len(strays)) / NSAMP, 3, RANGE, note)

    stuck = why_stuck(samples)
    checks.that(not stuck, 3, NOT_STUCK, stuck)


def compare_with_example(checks: Checks) -> None:
    """Unscored: a slip in the taps passes every check above and would first show in svsim."""
    call = f"lfsr_stream(0x{EXAMPLE_SEED:X}, {len(EXAMPLE)})"
    try:
        samples = generate(EXAMPLE_SEED, len(EXAMPLE))
    except Exception as error:
        checks.note(f"{call}, the example in README.md, failed: {explain(error)}")
        return
    if samples != EXAMPLE:
        checks.note(f"{call} returns {samples}, but README.md has {EXAMPLE}.")


def save(samples: list[int]) -> None:
    """Make the folder anew, whatever the student's code has put in its place."""
    path = Path("work", VECTORS)
    shutil.rmtree(path.parent, ignore_errors=True)
    path.parent.unlink(missing_ok=True)
    path.parent.mkdir()
    write_samples(path, samples)


def main() -> None:
    checks = Checks()
    try:
        samples = generate(SEED, NSAMP)
    except Exception as error:
        samples = []
        checks.zero(4, COUNT, explain(error))
        for name in (RANGE, NOT_STUCK):
            checks.zero(3, name, "there are no samples to check")
    else:
        score(checks, samples)
        compare_with_example(checks)
    save(samples)


main()
