"""The kernel's variables, as one test reads them."""
from __future__ import annotations

from typing import Any, Iterable

from .. import kinds, views
from . import identity
from .running import Running


class Variables:
    def __init__(self, notebook: Running, named: Iterable[str] = ()) -> None:
        """The kernel is told named: the notebook's names in the test, and none of its secrets."""
        self._notebook, self._named = notebook, tuple(named)
        self._fetched: dict[str, object] = {}
        self._views: dict[int, tuple[object, object]] = {}  # With the copy that each replaces.
        self._fetched_at = 0

    def fetch(self, name: str) -> object:
        """A loop over a large array must not copy it each time. Only a call can rebind a name."""
        if self._fetched_at != self._notebook.session.answers:
            self._fetched.clear()
            self._views.clear()
        value = self._fetch(name)
        self._fetched_at = self._notebook.session.answers
        return value

    def _fetch(self, name: str) -> object:
        """Those that share a part with it come too, before the test can change either."""
        if name not in self._fetched:
            value = self._fetched[name] = getattr(self._notebook.module, name)
            if views.is_plain_array(value):
                self._fetched[name] = self._as_view(name, value)
            elif identity.has_parts(value):
                self._fetched[name] = self._with_shared_parts(name, value)
            if kinds.is_mutable(value) or identity.has_parts(value):
                for other in filter(self._is_named, self._ask("sharers", name, self._named)):
                    self._fetch(other)
        return self._fetched[name]

    def _as_view(self, name: str, copy: object) -> object:
        whole, layout = self._ask("viewed", name, self._named) or ("", None)
        if not layout or not self._is_named(whole):
            return copy
        view = views.build(self._fetch(whole), layout)
        return self._views.setdefault(id(copy), (copy, view))[1]

    def _with_shared_parts(self, name: str, value: object) -> object:
        copied = tuple(other for other in self._fetched if other != name)
        for path, other, there in self._ask("shared_parts", name, copied, self._named):
            if self._is_named(other):
                value = identity.with_part(value, path, identity.part_at(self._fetch(other), there))
        return value

    def _is_named(self, name: str) -> bool:
        return name in self._named or name in self._fetched

    def _ask(self, function: str, *operands: object) -> Any:
        return self._notebook.session.request(f"makegrade.notebook.identity.{function}",
                                              [self._notebook.module, *operands])
