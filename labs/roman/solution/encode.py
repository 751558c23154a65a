"""Print the Roman numeral of each number on standard input. See part 1 of README.md."""

import sys


def to_roman(number: int) -> str:
    """Return the numeral of a number from 1 to 3999."""
    # BEGIN SOLUTION
    numeral = "M" * (number // 1000)
    for unit, one, five, ten in (100, "C", "D", "M"), (10, "X", "L", "C"), (1, "I", "V", "X"):
        digit = number // unit % 10
        if digit % 5 == 4:
            numeral += one + (five if digit == 4 else ten)
        else:
            numeral += five * (digit // 5) + one * (digit % 5)
    return numeral
    # STUB: return "?"  # TODO
    # END SOLUTION


for word in sys.stdin.read().split():
    print(to_roman(int(word)))
