"""The handles for the objects of one of the student's processes."""
from __future__ import annotations

from .handle import Handle, Reference
from .operators import handle_class
from .work import library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .process import Process
    from .session import Session


class Registry:
    def __init__(self, session: Session, process: Process | None) -> None:
        self._session, self._process = session, process
        self._handles: dict[int, Any] = {}  # Weak references.
        self._released: list[int] = []

    def find(self, number: int, class_name: str, has_base_value: bool, traits: str) -> Handle:
        """One object has one handle, so `is` means what it does in the student's process."""
        handle: Handle | None = self._handles[number]() if number in self._handles else None
        if handle is None:
            target = Reference(self._session, self._process, int.__int__(number),
                               str.__str__(class_name), has_base_value is True)
            handle = handle_class(target.class_name, str.__str__(traits))(target)
            self._handles[number] = library("_weakref").ref(
                handle, lambda _: self._released.append(number))
        return handle

    def take_released(self) -> list[int]:
        """Objects that the checker has dropped must not count against the student's memory."""
        numbers = [number for number in set(self._released) if self._handles[number]() is None]
        self._released.clear()
        for number in numbers:
            del self._handles[number]
        return numbers
