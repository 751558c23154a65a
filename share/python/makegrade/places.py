"""Says where in the student's own files something happened."""
from __future__ import annotations

from .work import WORK, is_students, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Tuple

    Place = Tuple[str, int, str]  # File, line, function.

_MAX_PLACES = 5
_MAX_SOURCE = 120
FATAL = b"Fatal Python error"


def of_error(error: BaseException) -> str:
    places = []
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        places.append((code.co_filename, trace.tb_lineno, code.co_name))
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno, ""))
    return _describe(places[::-1], quote=True)


def of_stack(frame: FrameType | None) -> str:
    places = []
    while frame:
        places.append((frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name))
        frame = frame.f_back
    return _describe(places, quote=True)


def caller(frame: FrameType | None) -> tuple[str, str]:
    """The innermost of the student's files and functions."""
    while frame and not is_students(frame.f_code.co_filename):
        frame = frame.f_back
    return (frame.f_code.co_filename[len(WORK) + 1:], frame.f_code.co_name) if frame else ("", "")


def of_fatal_error(dump: bytes, work: str) -> str:
    """Reads faulthandler's dump. Student code can forge it, so no file it names is opened."""
    folder = work.encode("ascii", "backslashreplace").decode()
    places = []
    for row in dump.decode(errors="replace").splitlines():
        file, _, rest = row.partition(f'File "{folder}')[2].partition('", line ')
        line, _, function = rest.partition(" in ")
        if line.isdecimal() and len(line) < 10:
            places.append((WORK + file, int(line), function))
    return _describe(places, quote=False)


def _describe(innermost_first: list[Place], quote: bool) -> str:
    """One row a place, each starting a new line. A recursion's repeats count once."""
    own = [place for place in dict.fromkeys(innermost_first) if is_students(place[0])]
    text = ""
    for file, line, function in own[:_MAX_PLACES]:
        text += f"\n{'called from' if text else 'at'} {file[len(WORK) + 1:]}, line {line}"
        if function not in ("", "<module>"):
            text += f", in {function}"
        source = _source(file, line) if quote else ""
        if source:
            text += f": {source}"
    return text


def _source(file: str, line: int) -> str:
    try:
        with open(file, encoding="utf-8", errors="replace") as rows:
            row = next((row for number, row in enumerate(rows, 1) if number == line), "")
    except OSError:  # A notebook's cell is no file.
        row = library("linecache").getline(file, line)
    return row.lstrip("\ufeff").strip()[:_MAX_SOURCE]
