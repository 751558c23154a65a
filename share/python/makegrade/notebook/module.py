"""A notebook as student() reaches it: its cells run in order, and its variables are a module."""
from __future__ import annotations

import json
import os

from .. import report, surroundings
from ..failures import student_error
from ..session import Session
from ..work import WORK
from .executed import clean
from .running import Running, require_kernel

_SHARE = 0.8  # Of the session's time, after which a cell is interrupted and the next one runs.


def _code_cells(file: str) -> list[tuple[int, str]]:
    try:
        with open(os.path.join(WORK, file), encoding="utf-8-sig") as text:
            return [(number, "".join(cell["source"]))
                    for number, cell in enumerate(json.load(text)["cells"], 1)
                    if cell["cell_type"] == "code"]
    except FileNotFoundError:
        raise student_error(f"{file} is missing") from None
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise student_error(f"{file} is not a notebook: {error}", f"{file} is broken") from None


def load(session: Session, module: str) -> Running:
    require_kernel()
    cells = _code_cells(module if module.endswith(".ipynb") else module + ".ipynb")
    notebook = Running(session, module)
    for number, source in cells:
        outcome = notebook.run(f"cell {number}", source, _SHARE * session.timeout)
        for output in clean(outcome.outputs):
            if output["output_type"] == "stream":
                surroundings.write(output["name"], output["text"].encode(errors="replace"))
        if outcome.failure:
            report.printed.add(f"Cell {number}: {outcome.failure}\n".encode(errors="replace"))
    return notebook
