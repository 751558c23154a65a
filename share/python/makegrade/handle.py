"""Stands for an object that stays in the student's process, and forwards what is done to it."""
from __future__ import annotations

import os
import sys

from . import kinds, raised, traits
from .failures import student_error
from .work import is_library, is_students

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .operators import Loop
    from .process import Process
    from .session import Session

LOST = "the object that this check needs was lost when your code crashed or was stopped earlier"
# Libraries probe for other special names, and would trust the answer: numpy reads memory at
# whatever address __array_interface__ gives.
_SPECIAL_ATTRIBUTES = frozenset(f"__{name}__" for name in (
    "abstractmethods", "all", "annotations", "author", "bases", "code", "dataclass_params",
    "defaults", "del", "dict", "doc", "file", "flags", "func", "init", "kwdefaults", "match_args",
    "members", "missing", "module", "mro", "name", "post_init", "qualname", "repr", "slots",
    "subclasses", "version", "wrapped"))


class Reference:
    """Which object a handle stands for. Kept apart, so that a handle hides none of its names."""

    def __init__(self, session: Session, process: Process | None, number: int, class_name: str,
                 has_base_value: bool) -> None:
        self.session = session
        self.process = process
        self.number = number
        self.class_name = class_name
        self.has_base_value = has_base_value
        self.find_again: Callable[[], object] | None = None
        self.is_difference = False
        self.indexing: Loop | None = None
        self._successor: object = None

    def renew(self) -> None:
        """After a crash, a module and the functions and classes in it can be found by name."""
        self._successor = self.find_again and self.find_again()
        if not isinstance(self._successor, Handle):
            raise student_error(LOST)
        found = reference(self._successor)
        self.process, self.number = found.process, found.number


class Handle:
    """Has the methods that any object may seem to have. operators.py adds the others."""

    __slots__ = ("_makegrade", "__weakref__")
    _makegrade: Reference

    def __init__(self, target: Reference) -> None:
        object.__setattr__(self, "_makegrade", target)

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__" and _takes_their_class(sys._getframe(1).f_globals):
            return its_class(self)
        if name[:2] == name[-2:] == "__" and name not in _SPECIAL_ATTRIBUTES:
            return _special_attribute(self, name)
        if name == "__dict__" and reference(self).class_name == "module":
            return forward("module's names", self)
        value = _attribute(self, name)
        if name == "__file__" and not (type(value) is str and is_students(os.path.normpath(value))):
            raise AttributeError(name)  # inspect would open it.
        found = raised.original(value)
        if reference(self).class_name == "module" and isinstance(found, Handle):
            if reference(found).class_name in ("function", "type", "ABCMeta", "_lru_cache_wrapper"):
                reference(found).find_again = lambda: raised.original(getattr(self, name))
        return value

    def __reduce_ex__(self, _: object) -> Any:
        """deepcopy() comes here if the object has no __deepcopy__. pickle refuses a lambda."""
        return lambda: forward("copy.deepcopy", self), ()

    def __repr__(self) -> str:
        """Never raises, because checkers write notes outside attempt()."""
        try:
            return str(forward("repr", self))
        except Exception:
            return f"<{reference(self).class_name} object>"

    def __instancecheck__(self, instance: object) -> bool:
        return bool(forward("isinstance", instance, self))

    def __subclasscheck__(self, cls: object) -> bool:
        return bool(forward("issubclass", cls, self))


def _takes_their_class(asker: dict[str, Any]) -> bool:
    """dataclasses.replace() calls the class. Other libraries, such as abc, need a real one."""
    return not is_library(asker) or asker.get("__name__") == "dataclasses"


def its_class(handle: Handle) -> object:
    """isinstance() asks too, so student code must not be able to answer with `str`."""
    own, target = object.__getattribute__(handle, "__class__"), reference(handle)
    is_base = own.__name__ != target.class_name and own not in traits.CLASSES.values()
    if own is not type(handle) and not is_base or not target.session.holds(target):
        return own
    theirs = forward("type", handle)
    return theirs if isinstance(theirs, Handle) else own


def _attribute(handle: Handle, name: str) -> Any:
    """A list or the like comes with its original, if the two are to be kept in step."""
    target = reference(handle)
    shares = target.class_name == "module" or target.session.as_one_process
    if shares and name[:2] != "__" and not target.is_difference:
        answer = forward("attribute", handle, name)
        if type(answer) is tuple:  # Otherwise it holds itself, or is nested too deep.
            value, *source = answer
            is_copy = source and kinds.is_mutable(value) and not isinstance(value, Handle)
            return target.session.shared.adopt(value, *source) if is_copy else value
    return forward("getattr", handle, name)


def _special_attribute(handle: Any, name: str) -> Any:
    """Gives a special method only if the object has it, and then the handle's own version."""
    if name == "__mro_entries__":
        from .derived import Deriving
        return lambda bases: (type.__new__(Deriving, "Deriving", (), {}),)
    from . import described
    from .operators import METHODS
    if name == "__signature__":
        return described.signature(handle)
    if name in METHODS and name != "__array__":  # An image has no such method, and its handle has.
        theirs = forward("getattr", handle, name)
        if name == "__dataclass_fields__":
            return described.fields(handle)
        unbound = handle.__class__ is type and name != "__deepcopy__"
        if unbound or theirs is None or name not in vars(type(handle)):
            return theirs
    return object.__getattribute__(handle, name)


def reference(handle: Handle) -> Reference:
    target: Reference = object.__getattribute__(handle, "_makegrade")
    return target


def forward(operation: str, *operands: object) -> Any:
    """Runs a built-in, a function of `operator` or "module.function" in the student's process."""
    handles = [operand for operand in operands if isinstance(operand, Handle)]
    if not handles:
        raise TypeError("expected an object of one of your own classes, not a plain value")
    for target in map(reference, handles):
        if target.is_difference and not _may_use_difference(operation, operands):
            raise not_plain(target, "sub")
    return reference(handles[0]).session.request(operation, operands)


def not_plain(target: Reference, operation: str) -> TypeError:
    return TypeError(f"expected a plain value such as a number, not a {target.class_name} object "
                     f'(to test its own operator, a checker uses forward("{operation}", ...))')


def _may_use_difference(operation: str, operands: tuple[Any, ...]) -> bool:
    if operation != "getattr":
        return operation in ("str", "repr", "format", "hash", "isinstance", "type", "eq", "ne")
    answers = [complex, *(getattr(sys.modules.get(module), name, None) for module, name in (
        ("numpy", "ndarray"), ("pandas", "Series"), ("pandas", "DataFrame")))]
    return not any(hasattr(cls, operands[1]) for cls in answers)
