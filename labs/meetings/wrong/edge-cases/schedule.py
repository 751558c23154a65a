Span = tuple[int, int]  # (start, end), in minutes after midnight


def merge(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    spans.sort()
    for start, end in spans:
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], end)
        else:
            merged.append((start, end))
    return merged


def free(busy: list[Span], day: Span) -> list[Span]:
    edges = [day[0], *(edge for span in merge(busy) for edge in span), day[1]]
    gaps = [(max(a, day[0]), min(b, day[1])) for a, b in zip(edges[::2], edges[1::2])]
    return [(start, end) for start, end in gaps if start <= end]


def first_slot(calendars: list[list[Span]], day: Span, length: int) -> Span | None:
    for start, end in free([span for calendar in calendars for span in calendar], day):
        if end - start > length:
            return start, start + length
    return None
