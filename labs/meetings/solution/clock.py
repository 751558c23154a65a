"""Times of day, as text and as minutes after midnight. See part 1 of README.md."""


def parse_time(text: str) -> int:
    """Return the minutes after midnight of "H:MM" or "HH:MM", or raise ValueError."""
    # BEGIN SOLUTION
    hours, _, minutes = text.partition(":")
    if len(hours) > 2 or len(minutes) != 2 or not (hours + minutes).isdecimal():
        raise ValueError(f"{text!r} is not a time such as 9:30")
    if int(hours) > 23 or int(minutes) > 59:
        raise ValueError(f"no clock shows {text}")
    return 60 * int(hours) + int(minutes)
    # STUB: raise NotImplementedError  # TODO
    # END SOLUTION


def format_time(minutes: int) -> str:
    """Return that many minutes after midnight as "HH:MM"."""
    # BEGIN SOLUTION
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"
    # STUB: raise NotImplementedError  # TODO
    # END SOLUTION
