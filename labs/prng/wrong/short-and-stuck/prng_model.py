"""Shifts without feedback, so that the state drains to zero, and stops one sample early."""


def lfsr_stream(seed: int, nsamp: int) -> list[int]:
    return [seed << 8 * index & 0xFF for index in range(1, nsamp)]
