"""Takes one step for each sample, so that neighbours share seven of their bits."""


def lfsr_stream(seed: int, nsamp: int) -> list[int]:
    states = [seed]
    while len(states) <= nsamp:
        states.append(states[-1] * 2 % 65536 + bin(states[-1] & 0xB400).count("1") % 2)
    return [state % 256 for state in states[1:]]
