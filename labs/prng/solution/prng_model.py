"""A model of the 16-bit LFSR. See part 1 of README.md; check it with `make pysim`."""


def lfsr_step(state: int) -> int:
    """Return the 16-bit state one step after `state`."""
    feedback = (state >> 15 ^ state >> 13 ^ state >> 12 ^ state >> 10) & 1
    return (state << 1 | feedback) & 0xFFFF


def lfsr_stream(seed: int, nsamp: int) -> list[int]:
    """Return the first `nsamp` 8-bit samples of the generator that starts at `seed`."""
    state = seed
    samples = []
    for _ in range(nsamp):
        for _ in range(8):
            state = lfsr_step(state)
        samples.append(state & 0xFF)
    return samples
