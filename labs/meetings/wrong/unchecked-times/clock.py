def parse_time(text: str) -> int:
    hours, minutes = text.split(":")
    return 60 * int(hours) + int(minutes)


def format_time(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60}"
