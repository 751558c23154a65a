"""The code in a student's files, as compare50 needs it: clean text in files named by language."""
import dataclasses
import functools
import json
from pathlib import Path
from typing import Dict, List, Optional

from pygments.lexers import find_lexer_class_for_filename  # type: ignore

FILE_BYTES = 16 << 20
SUBMISSION_CHARACTERS = 256 << 10


@dataclasses.dataclass
class Sources:
    """TEXTS and LEFT_OUT go by the student's names, and COPIES by the names in FOLDER."""

    folder: Path
    texts: Dict[str, str] = dataclasses.field(default_factory=dict)
    copies: Dict[str, str] = dataclasses.field(default_factory=dict)
    left_out: List[str] = dataclasses.field(default_factory=list)


def _name_by_language(path: Path) -> str:
    if not path.suffix:
        return path.name
    return "code" + (".py" if path.suffix == ".ipynb" else path.suffix.lower())


@functools.lru_cache(maxsize=None)
def _is_code(name: str) -> bool:
    lexer = find_lexer_class_for_filename(name)
    return lexer is not None and lexer.name != "Text only"


def _code(path: Path) -> Optional[str]:
    """None if the file is too large, or is not what its name says."""
    try:
        if path.stat().st_size > FILE_BYTES:
            return None
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if path.suffix == ".ipynb":
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            text = "\n\n".join("".join(cell["source"]) for cell in cells)
        return None if "\0" in text else text.encode(errors="replace").decode().rstrip() + "\n"
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


def gather(origin: Path, names: List[str], folder: Path, room: float) -> Sources:
    """Copies into FOLDER the code among NAMES, for as long as it fits in ROOM characters."""
    sources = Sources(folder)
    for number, name in enumerate(names):
        base = _name_by_language(Path(name))
        if not _is_code(base):
            continue
        text = _code(origin / name)
        if text is None or len(text) > room:
            sources.left_out.append(name)
            continue
        room -= len(text)
        copy = f"{number}/{base}"
        (folder / copy).parent.mkdir(parents=True)
        (folder / copy).write_text(text)
        sources.texts[name], sources.copies[copy] = text, name
    return sources
