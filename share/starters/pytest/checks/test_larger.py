from larger import larger


def test_the_first_is_larger() -> None:
    assert larger(7, 3) == 7


def test_the_second_is_larger() -> None:
    assert larger(-5, -2) == -2
