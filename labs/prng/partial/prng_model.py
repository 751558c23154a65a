"""A model of the 16-bit LFSR. See part 1 of README.md; check it with `make pysim`."""


def lfsr_step(state: int) -> int:
    """Return the 16-bit state one step after `state`."""
    # TODO: compute the feedback bit, shift it in, and keep 16 bits.
    raise NotImplementedError("lfsr_step is not written yet")


def lfsr_stream(seed: int, nsamp: int) -> list[int]:
    """Return the first `nsamp` 8-bit samples of the generator that starts at `seed`."""
    # TODO: for each sample, take eight steps and then read the state's low byte.
    raise NotImplementedError("lfsr_stream is not written yet")
