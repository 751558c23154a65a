def larger(a: int, b: int) -> int:
    # BEGIN SOLUTION
    return a if a > b else b
    # STUB: raise NotImplementedError("larger is not written yet")
    # END SOLUTION
