"""A model of the 16-bit LFSR. See part 1 of README.md; check it with `make pysim`."""


def lfsr_step(state: int) -> int:
    """Return the 16-bit state one step after `state`."""
    # BEGIN SOLUTION
    feedback = (state >> 15 ^ state >> 13 ^ state >> 12 ^ state >> 10) & 1
    return (state << 1 | feedback) & 0xFFFF
    # STUB: # TODO: compute the feedback bit, shift it in, and keep 16 bits.
    # STUB: raise NotImplementedError("lfsr_step is not written yet")
    # END SOLUTION


def lfsr_stream(seed: int, nsamp: int) -> list[int]:
    """Return the first `nsamp` 8-bit samples of the generator that starts at `seed`."""
    # BEGIN SOLUTION
    state = seed
    samples = []
    for _ in range(nsamp):
        for _ in range(8):
            state = lfsr_step(state)
        samples.append(state & 0xFF)
    return samples
    # STUB: # TODO: for each sample, take eight steps and then read the state's low byte.
    # STUB: raise NotImplementedError("lfsr_stream is not written yet")
    # END SOLUTION
