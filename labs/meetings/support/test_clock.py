import pytest

from clock import format_time, parse_time


@pytest.mark.parametrize("text, minutes", [("9:30", 570), ("23:59", 1439)])
def test_parse_counts_minutes(text, minutes):
    assert parse_time(text) == minutes


@pytest.mark.parametrize("text", ["24:00", "12:60", "7:5", "-1:30"])
def test_parse_refuses(text):
    with pytest.raises(ValueError):
        parse_time(text)


def test_format_pads_with_zeros():
    assert format_time(0) == "00:00"
    assert format_time(545) == "09:05"


def test_format_wraps_at_midnight():
    assert format_time(1439) == "23:59"
    assert format_time(1450) == "00:10"
