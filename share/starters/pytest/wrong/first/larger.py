def larger(a: int, b: int) -> int:
    return a
