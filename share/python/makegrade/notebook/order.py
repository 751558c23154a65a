"""Lays the instructor's tests and read-only cells into the student's notebook.

A test runs after the student's copies of the code before it, and before those of the cells after
it. The student's copy of the test only says where among their own cells in that stretch.
"""
from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from .cells import Cell


class Turn(NamedTuple):
    cell: Cell  # What is run or shown.
    given: Cell | None  # The instructor's cell that it stands for.
    is_present: bool = True  # Otherwise the student has deleted it, or it was not recognised.


def _text(cell: Cell) -> tuple[str, ...]:
    return cell.type, *cell.visible().split()


def _copies(given: list[Cell], work: list[Cell]) -> list[list[int]]:
    """For each given cell, where the student has it: by its grade id, or else by its text."""
    ids = {cell.grade_id for cell in given} - {""}
    repeats = Counter(map(_text, given))
    by_id: dict[str, list[int]] = {}
    by_text: dict[tuple[str, ...], list[int]] = {}
    for at, cell in enumerate(work):
        if cell.grade_id in ids:
            by_id.setdefault(cell.grade_id, []).append(at)
        else:
            by_text.setdefault(_text(cell), []).append(at)
    copies = []
    for cell in given:
        same = by_id.get(cell.grade_id, []), by_text.get(_text(cell), [])
        if cell.role == "test":
            copies.append(sorted(same[0] + same[1]))
        else:
            copies.append((same[0] or same[1] * (repeats[_text(cell)] == 1))[:1])
    return copies


def _pair_edited(given: list[Cell], work: list[Cell], places: dict[int, int],
                 taken: set[int]) -> None:
    """Between two known cells, as many unknown code cells on each side are each other's copies."""
    start = -1
    unknown: list[int] = []
    for index, cell in enumerate([*given, None]):
        if cell is None or index in places:
            end = places.get(index, len(work))
            theirs = [at for at in range(start + 1, end)
                      if at not in taken and work[at].type == "code"]
            if len(theirs) == len(unknown):
                places.update(zip(unknown, theirs))
                taken.update(theirs)
            start, unknown = end, []
        elif cell.type == "code" and cell.role != "test":
            unknown.append(index)


def arrange(given: list[Cell], work: list[Cell]) -> list[Turn]:
    given = [cell for cell in given if cell.source.strip() or cell.role == "test"]
    copies = _copies(given, work)
    tests = {at for cell, found in zip(given, copies) if cell.role == "test" for at in found}
    places = {index: found[0] for index, found in enumerate(copies)
              if found and given[index].role != "test"}
    _pair_edited(given, work, places, tests | set(places.values()))
    known = {at: given[index] for index, at in places.items()}

    before: list[list[Turn]] = [[] for _ in range(len(work) + 1)]
    earliest, awaits_answer = 0, False
    for index, cell in enumerate(given):
        if cell.role == "test":
            latest = min((at for later, at in places.items() if later > index and at >= earliest),
                         default=len(work))
            if awaits_answer:
                earliest = next((at + 1 for at in range(earliest, latest) if work[at].type == "code"
                                 and at not in tests and at not in known), earliest)
            earliest = max((at for at in copies[index] if earliest <= at <= latest), default=latest)
            awaits_answer = False
        if cell.type == "code" and index in places:
            earliest = max(earliest, places[index] + 1)
        elif cell.type == "code":
            before[earliest].append(Turn(cell, cell, cell.role in ("test", "read-only")))
            awaits_answer |= cell.role == "answer"

    turns = []
    for at, cell in enumerate(work):
        turns += before[at]
        original = known.get(at)
        if original and original.role == "read-only":
            turns.append(Turn(original._replace(number=cell.number), original))
        elif at not in tests:
            turns.append(Turn(cell, original))
    return turns + before[-1]
