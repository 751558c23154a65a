"""Finding time for a meeting. See part 2 of README.md."""

Span = tuple[int, int]  # (start, end), in minutes after midnight


def merge(spans: list[Span]) -> list[Span]:
    """Return the same minutes in order, as spans that neither overlap nor touch."""
    # BEGIN SOLUTION
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged
    # STUB: raise NotImplementedError  # TODO
    # END SOLUTION


def free(busy: list[Span], day: Span) -> list[Span]:
    """Return, in order, the parts of the day that no busy span covers."""
    # BEGIN SOLUTION
    edges = [day[0], *(edge for span in merge(busy) for edge in span), day[1]]
    gaps = [(max(a, day[0]), min(b, day[1])) for a, b in zip(edges[::2], edges[1::2])]
    return [(start, end) for start, end in gaps if start < end]
    # STUB: raise NotImplementedError  # TODO
    # END SOLUTION


def first_slot(calendars: list[list[Span]], day: Span, length: int) -> Span | None:
    """Return the day's earliest span of that length in which everyone is free, or None."""
    # BEGIN SOLUTION
    for start, end in free([span for calendar in calendars for span in calendar], day):
        if end - start >= length:
            return start, start + length
    return None
    # STUB: raise NotImplementedError  # TODO
    # END SOLUTION
