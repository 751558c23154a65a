"""Keeps student code from deciding how many tests there are, as by supplying their cases.

The tests are listed once more with stand-ins for the student's modules, with their files empty, and
with programs that do nothing. That list is the same for every student, and each test function keeps
the worth that it has there.
"""
from __future__ import annotations

import contextlib
import os
import shutil
from collections import Counter
from typing import Any, Iterator

from .. import step
from ..work import WORK
from .sides import GIVEN, IN_STEP


@contextlib.contextmanager
def blank_work() -> Iterator[None]:
    """Within it, work/ is another folder, which student code has neither filled nor can reach."""
    if not IN_STEP:
        yield
        return
    aside = os.path.join(os.path.dirname(WORK), ".work")
    os.rename(WORK, aside)
    try:
        os.mkdir(WORK, 0o700)
        provided = set(step.names("provided"))
        for name in [*step.names("starts_from"), *step.names("consumes"), *provided]:
            source, target = os.path.join(GIVEN, name), os.path.join(WORK, name)
            os.makedirs(target if os.path.isdir(source) else os.path.dirname(target), exist_ok=True)
            if not os.path.isdir(target):
                shutil.copyfile(source if name in provided else os.devnull, target)
        yield
    finally:
        shutil.rmtree(WORK, ignore_errors=True)
        os.rename(aside, WORK)


def _family(test: dict[str, Any]) -> str:
    return str(test["key"].rpartition(" ")[0])


def settle(tests: list[Any], standard: list[Any]) -> list[Any]:
    """Gives each test its "portion" of one test's worth, and returns those that went missing.

    A test that is not in the standard list has no portion.
    """
    found, due = Counter(map(_family, tests)), Counter(map(_family, standard))
    for test in tests:
        test["portion"] = due[_family(test)] / found[_family(test)]
    return [test for test in standard if _family(test) not in found]
