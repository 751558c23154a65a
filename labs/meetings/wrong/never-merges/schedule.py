Span = tuple[int, int]


def merge(spans: list[Span]) -> list[Span]:
    return spans


def free(busy: list[Span], day: Span) -> list[Span]:
    return [(before[1], after[0]) for before, after in zip(busy, busy[1:])]


def first_slot(calendars: list[list[Span]], day: Span, length: int) -> Span | None:
    return next(iter(free(calendars[0], day)), None)
