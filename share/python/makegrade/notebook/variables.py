"""The kernel's variables, as one test reads them."""
from __future__ import annotations

from typing import Iterable

from . import identity
from .running import Running


class Variables:
    def __init__(self, notebook: Running, words: Iterable[str] = ()) -> None:
        """words are the test's."""
        self._notebook, self._words = notebook, tuple(words)
        self._fetched: dict[str, object] = {}
        self._fetched_at = 0

    def fetch(self, name: str) -> object:
        """A loop over a large array must not copy it each time. Only a call can rebind a name."""
        if self._fetched_at != self._notebook.session.answers:
            self._fetched.clear()
        value = self._fetch(name)
        self._fetched_at = self._notebook.session.answers
        return value

    def _fetch(self, name: str) -> object:
        if name not in self._fetched:
            value = getattr(self._notebook.module, name)
            for path, other, there in self._shared_parts(name) if identity.has_parts(value) else []:
                if other in self._words or other in self._fetched:
                    part = identity.part_at(self._fetch(other), there)
                    value = identity.with_part(value, path, part)
            self._fetched[name] = value
        return self._fetched[name]

    def _shared_parts(self, name: str) -> list[tuple[identity.Path, str, identity.Path]]:
        return list(self._notebook.session.request(
            "makegrade.notebook.identity.shared_parts",
            [self._notebook.module, name, tuple(self._fetched), self._words]))
