"""Reads seven bits for each sample, so that the upper half of the range never occurs."""


def lfsr_stream(seed: int, nsamp: int) -> list[int]:
    low_bits = []
    for _ in range(8 * nsamp):
        seed = seed * 2 % 65536 + bin(seed & 0xB400).count("1") % 2
        low_bits.append(seed % 128)
    return low_bits[7::8]
