from schedule import first_slot, free, merge

DAY = (540, 1020)  # 9:00 to 17:00


def test_merge_joins_overlapping_spans():
    assert merge([(10, 30), (20, 40), (50, 60)]) == [(10, 40), (50, 60)]


def test_merge_joins_touching_spans():
    assert merge([(10, 20), (20, 30)]) == [(10, 30)]


def test_merge_swallows_an_inner_span():
    assert merge([(10, 90), (20, 30), (40, 50)]) == [(10, 90)]


def test_merge_takes_any_order():
    assert merge([(70, 80), (10, 20), (40, 50)]) == [(10, 20), (40, 50), (70, 80)]


def test_merge_leaves_its_argument_alone():
    spans = [(30, 40), (10, 20)]
    assert merge(spans) == [(10, 20), (30, 40)]
    assert spans == [(30, 40), (10, 20)], "sorted() makes a new list; .sort() changes this one"


def test_free_finds_the_gaps():
    assert free([], DAY) == [DAY]
    assert free([(720, 780), (600, 660)], DAY) == [(540, 600), (660, 720), (780, 1020)]


def test_free_gives_no_empty_span():
    assert free([(540, 600), (960, 1020)], DAY) == [(600, 960)]
    assert free([DAY], DAY) == []


def test_free_stays_within_the_day():
    assert free([(60, 120), (500, 600), (1100, 1200)], DAY) == [(600, 1020)]


def test_first_slot_suits_everyone():
    ada, bo = [(540, 600), (700, 760)], [(620, 700)]
    assert first_slot([ada, bo], DAY, 30) == (760, 790)


def test_first_slot_needs_just_enough_time():
    calendars = [[(540, 600), (630, 1020)]]
    assert first_slot(calendars, DAY, 30) == (600, 630)
    assert first_slot(calendars, DAY, 31) is None
