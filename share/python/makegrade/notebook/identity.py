"""Where two of a test's variables hold one object in the kernel, their copies hold one too."""
from __future__ import annotations

from typing import Any, Iterator, Sequence, Tuple

from .. import kinds, views
from ..wire import MAX_DEPTH

Path = Tuple[int, ...]  # Positions among members, from a variable's value inwards.
_Part = Tuple[Path, int]  # With its id.
_ATOMS = {bool, bytes, complex, float, int, str, type(None)}


def _members(value: Any) -> list[Any]:
    if type(value) is dict:
        return list(value.values())
    return list(value) if type(value) in (list, tuple) else []


def has_parts(value: object) -> bool:
    return not _ATOMS.issuperset(map(type, _members(value)))


def _parts(value: object, path: Path = (), seen: set[int] | None = None) -> Iterator[_Part]:
    """Those that can change, each before those that it holds."""
    seen = set() if seen is None else seen
    if kinds.is_mutable(value):
        yield path, id(value)
    if has_parts(value) and id(value) not in seen and len(path) < MAX_DEPTH:
        seen.add(id(value))
        for at, member in enumerate(_members(value)):
            yield from _parts(member, (*path, at), seen)


def shared_parts(module: object, name: str, copied: Sequence[str],
                 others: Sequence[str]) -> list[tuple[Path, str, Path]]:
    """In the kernel: each part of name's value that is one of the others, or in one that has been
    copied. With it come that variable and the place there."""
    variables = vars(module)
    known = {key: (other, path) for other in copied for path, key in _parts(variables.get(other))}
    known.update((id(variables.get(other)), (other, ())) for other in others)
    return [(path, *known[key]) for path, key in _parts(variables[name]) if path and key in known]


def sharers(module: object, name: str, others: Sequence[str]) -> list[str]:
    """In the kernel: those of the others that are or hold a part of name's value."""
    variables = vars(module)
    own = {key for _, key in _parts(variables[name])}
    return [other for other in others if other != name and other in variables
            and not own.isdisjoint(key for _, key in _parts(variables[other]))]


def viewed(module: object, name: str, others: Sequence[str]) -> tuple[str, views.Layout] | None:
    """In the kernel: the largest of the others' arrays that name's lies in, unless it is name's."""
    variables = vars(module)
    arrays = {other: variables[other] for other in others
              if views.layout(variables[name], variables.get(other))}
    whole = max(sorted(arrays), default=name,
                key=lambda other: (arrays[other].nbytes, arrays[other].base is None))
    layout = views.layout(variables[name], variables[whole])
    return (whole, layout) if layout and variables[whole] is not variables[name] else None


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
