"""What `type` means in a checker or test file, so that `type(card) is model.Card` holds."""
from __future__ import annotations

from .handle import Handle, its_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Type:
    """Is `type` in every other use. A handle never passes for a plain value, such as a list."""

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        found: Any = type(*args, **keywords)
        if len(args) == 1 and issubclass(found, Handle):
            found = its_class(args[0])
        return self if found is type else found

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, type)

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, type)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type,)

    def __getattr__(self, name: str) -> Any:
        return getattr(type, name)

    def __getitem__(self, parameter: object) -> type:
        return type


TYPE = _Type()
