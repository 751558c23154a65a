"""Keeps student code from deciding how many tests there are, as by supplying their cases.

The tests are listed once more with stand-ins for the student's modules, with their files empty, and
with programs that do nothing. That list is the same for every student, and each test function keeps
the worth that it has there.
"""
from __future__ import annotations

import os
import shutil
from collections import Counter
from typing import Any

from .. import step
from .sides import GIVEN


def lay_out_blank_work(folder: str) -> None:
    os.mkdir(folder)
    provided = set(step.names("provided"))
    for name in [*step.names("starts_from"), *step.names("consumes"), *provided]:
        source, target = os.path.join(GIVEN, name), os.path.join(folder, name)
        os.makedirs(target if os.path.isdir(source) else os.path.dirname(target), exist_ok=True)
        if not os.path.isdir(target):
            shutil.copyfile(source if name in provided else os.devnull, target)


def _family(test: dict[str, Any]) -> str:
    return str(test["key"].rpartition(" ")[0])


def settle(tests: list[Any], standard: list[Any] | None) -> list[Any]:
    """Gives each test its "portion" of one test's worth, and returns those that went missing.

    Without a standard list, the cases of each function count together as one test. A test that is
    not in the standard list has no portion.
    """
    found = Counter(map(_family, tests))
    due = Counter(set(found) if standard is None else map(_family, standard))
    for test in tests:
        test["portion"] = due[_family(test)] / found[_family(test)]
    return [test for test in standard or [] if _family(test) not in found]
