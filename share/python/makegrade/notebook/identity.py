"""Where two of a test's variables hold one object in the kernel, their copies hold one too."""
from __future__ import annotations

from typing import Any, Iterator, Sequence, Tuple

from .. import kinds

Path = Tuple[int, ...]  # Positions among members, from a variable's value inwards.
_ATOMS = {bool, bytes, complex, float, int, str, type(None)}


def _members(value: Any) -> list[Any]:
    if type(value) is dict:
        return list(value.values())
    return list(value) if type(value) in (list, tuple) else []


def has_parts(value: object) -> bool:
    return not _ATOMS.issuperset(map(type, _members(value)))


def _parts(value: object, path: Path = ()) -> Iterator[tuple[Path, int]]:
    """The ids of those that can change, each before those that it holds."""
    if kinds.is_mutable(value):
        yield path, id(value)
    for at, member in enumerate(_members(value) if has_parts(value) else []):
        yield from _parts(member, (*path, at))


def shared_parts(module: object, name: str, copied: Sequence[str],
                 others: Sequence[str]) -> list[tuple[Path, str, Path]]:
    """In the kernel: each part of name's value that is one of the others, or in one that has been
    copied. With it come that variable and the place there."""
    variables = vars(module)
    known = {key: (other, path) for other in copied for path, key in _parts(variables.get(other))}
    known.update((id(variables.get(other)), (other, ())) for other in others)
    return [(path, *known[key]) for path, key in _parts(variables[name]) if path and key in known]


def part_at(value: Any, path: Path) -> Any:
    for at in path:
        value = list(value.values())[at] if type(value) is dict else value[at]
    return value


def with_part(value: Any, path: Path, part: object) -> Any:
    """In place, but for a tuple."""
    if not path:
        return part
    at = path[0]
    member = with_part(part_at(value, (at,)), path[1:], part)
    if type(value) is tuple:
        return (*value[:at], member, *value[at + 1:])
    value[list(value)[at] if type(value) is dict else at] = member
    return value
