"""What `type` means in a checker or test file, so that `type(card) is model.Card` holds."""
from __future__ import annotations

from .handle import Handle, its_class
from .instances import is_instance, is_subclass
from .subclasses import is_stand_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .session import Session


class _Type:
    """Is `type` in every other use. A handle never passes for a plain value, such as a list."""

    session: Session | None = None  # The last to start, which knows the class of a namedtuple.

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        found: Any = type(*args, **keywords)
        if len(args) == 1 and issubclass(found, Handle):
            found = its_class(args[0])
        elif len(args) == 1 and self.session and is_stand_in(args[0]):
            theirs = self.session.request("type", args)
            found = theirs if isinstance(theirs, Handle) else found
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
BUILTINS = {"type": TYPE, "isinstance": is_instance, "issubclass": is_subclass}
