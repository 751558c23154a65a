def parse_time(text: str) -> int:
    hours, _, minutes = text.partition(":")
    if len(hours) > 2 or len(minutes) != 2 or not (hours + minutes).isdecimal():
        raise ValueError(f"{text!r} is not a time such as 9:30")
    if int(hours) > 23 or int(minutes) > 59:
        raise ValueError(f"no clock shows {text}")
    return 100 * int(hours) + int(minutes)


def format_time(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"
