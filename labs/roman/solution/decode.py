"""Print the value of the Roman numeral on standard input. See part 2 of README.md."""


def describe(line: str) -> str:
    """Return the numeral's value in digits, or a message that says it is invalid."""
    # BEGIN SOLUTION
    total, rest = 0, line
    for unit, letters in (1000, "M--"), (100, "CDM"), (10, "XLC"), (1, "IVX"):
        shapes = "a aa aaa ab b ba baa baaa ac".translate(str.maketrans("abc", letters)).split()
        fitting = [shape for shape in shapes if "-" not in shape and rest.startswith(shape)]
        if fitting:
            longest = max(fitting, key=len)
            total += unit * (shapes.index(longest) + 1)
            rest = rest[len(longest):]
    if rest or not total:
        return f"invalid numeral: {line}"
    return str(total)
    # STUB: return "?"  # TODO
    # END SOLUTION


print(describe(input().strip()))
