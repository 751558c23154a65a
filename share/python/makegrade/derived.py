"""`class Mine(model.Base)` in a checker: the class is made over there, and its methods run here."""
from __future__ import annotations

from .failures import stop
from .handle import Handle, forward, reference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_FUNCTION = type(forward)
_set_class = vars(object)["__class__"].__set__


class Deriving(type):
    """The metaclass that a handle among the bases brings in."""

    def __new__(cls, name: str, _: tuple[type, ...], body: dict[str, Any]) -> Any:
        bases, cell = body.pop("__orig_bases__"), body.pop("__classcell__", None)
        if not all(isinstance(base, Handle) for base in bases):
            stop(f"class {name} cannot have both the student's classes and others as its bases")
        family = _Family(name, bases[0])
        members = {key: family.adopt(member) for key, member in body.items()}
        family.made = forward("subclass", name, members, *bases)
        if cell:
            cell.cell_contents = family.own
        return family.made


class _Family:
    """super() needs real classes: own, which self joins, and a parent that asks the student's."""

    def __init__(self, name: str, base: Handle) -> None:
        self.made: object = None
        self._base = base
        self._parent = type(name, (), {"__slots__": ()})
        self.own = type(name, (self._parent,), {"__slots__": ()})

    def adopt(self, member: Any) -> object:
        if type(member) is _FUNCTION:
            return self._method(member)
        if type(member) is property:
            parts = [self.adopt(part) for part in (member.fget, member.fset, member.fdel)]
        elif type(member) in (classmethod, staticmethod):
            if "__class__" in member.__func__.__code__.co_freevars:
                stop(f"{member.__func__.__qualname__} cannot call super() on the student's class")
            parts = [member.__func__]
        else:
            return member
        return reference(self._base).session.request(type(member).__name__, parts)

    def _method(self, function: Any) -> Callable[..., object]:
        if "__class__" not in function.__code__.co_freevars:
            return function  # type: ignore[no-any-return]
        for name in function.__code__.co_names:
            if name[:2] != "__" or name == function.__name__:
                setattr(self._parent, name, self._inherited(name))

        def method(instance: object, /, *args: object, **keywords: object) -> object:
            cls = type(instance)
            if issubclass(cls, Handle) and not issubclass(cls, self.own):
                _set_class(instance, type(cls.__name__, (*cls.__bases__, self.own), {**vars(cls)}))
            return function(instance, *args, **keywords)
        return method

    def _inherited(self, name: str) -> property:
        return property(lambda instance: forward("inherited", self.made, instance, name))
