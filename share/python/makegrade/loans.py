"""The checker's objects that student code may use, and what it may do with them.

Student code can send any request, so every rule is applied here and none in its proxies.
"""
from __future__ import annotations

import os
import sys

from . import kinds, traits
from .work import WORK, is_library, library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    from .kinds import Split

# Their public attributes, such as a generator's gi_frame, lead to the checker's variables.
_INTERNALS = ("frame", "code", "traceback", "cell", "module")
_RUNNING = ("generator", "coroutine", "async_generator")
# What these hold is not handed over with them: a method's object, a partial's arguments.
_CLOSED = ("function", "method", "partial")
_RESUMING = ("send", "throw", "close", "asend", "athrow", "aclose")
MOCK_MODULES = ("unittest.mock", "mock.mock")
_PLAIN = (type(None), bool, int, float, complex, str, bytes, list, tuple, set, dict)
_named_by_student: list[list[object]] = []


class Loans:
    def __init__(self) -> None:
        self._objects: dict[int, tuple[object, tuple[object, ...]]] = {}
        self._usable: set[int] = set()
        # Stand-ins for super(), the only objects whose __init__ student code may call.
        self.parents: set[int] = set()

    def lend(self, value: object, by_name: bool = True) -> Split:
        """What a library defines is only named, so that `open` is the student's own `open`."""
        if id(value) not in self._objects:
            name = library_name(value) if by_name else ""
            parts = (id(value), type(value).__name__, traits.of_loan(value), name)
            self._objects[id(value)] = value, parts
            if not name and can_cross(value):
                self._usable.add(id(value))
        return "loan", self._objects[id(value)][1]

    def find(self, number: int, *_: object) -> object:
        return self._objects[number][0]

    def use(self, target: Any, action: str, args: Any, keywords: Any) -> object:
        if id(target) not in self._usable:
            raise TypeError(f"this {type(target).__name__} is the checker's own")
        if action in _ATTRIBUTE_ACTIONS:
            if not _is_public(target, args[0]):
                raise AttributeError(f"{type(target).__name__!r} object has no public attribute "
                                     f"{args[0]!r}")
            return _ATTRIBUTE_ACTIONS[action](target, *args)
        if action == "call":
            return _call(target, args, keywords)
        if action == "await":
            return _wait_for(target)
        if action == "class":
            return _shared_class(target)
        if action in ("copy", "deepcopy"):
            return getattr(library("copy"), action)(target)
        if action == "isinstance":
            return isinstance(args[0], target)
        if action == "__init__":
            return target.__init__(*args, **keywords) if id(target) in self.parents else None
        if action not in traits.LENT:
            raise TypeError(f"{action} cannot be used on the checker's objects")
        if type(target).__name__ in _CLOSED and action in ("__repr__", "__str__", "__format__"):
            return f"<{type(target).__name__}>"
        return _special_method(target, action)(*args)


def can_cross(value: object) -> bool:
    return (type(value).__name__ not in _INTERNALS or hasattr(type(value), "_makegrade")
            or bool(library_name(value)))


def library_name(value: Any) -> str:
    """"module:name" for a standard stream, or a library's module, class or function."""
    for stream in ("stdin", "stdout", "stderr"):
        if value is getattr(sys, f"__{stream}__"):
            return f"sys:{stream}"
    if value is library("io").open:  # Which guard.py may have replaced.
        return "io:open"
    if type(value) is traits.CLASSES["method"]:
        name = next((name for name, item in vars(os).items() if item is value), "")
        return name and f"os:{name}"  # Likewise.
    if issubclass(type(value), traits.CLASSES["module"]):
        return f"{value.__name__}:" if is_library(vars(value)) else ""
    if not (issubclass(type(value), type) or type(value) in (type(len), type(library))):
        return ""
    home = getattr(sys.modules.get(value.__module__), "__dict__", {})
    if home.get(value.__qualname__) is value and is_library(home):
        return f"{value.__module__}:{value.__qualname__}"
    return ""


def _is_public(target: object, name: object) -> bool:
    cls = type(target)
    if type(name) is not str:
        return False
    if name in ("__name__", "__qualname__"):
        return True
    if cls.__name__ in _RUNNING:
        return name in _RESUMING
    if name.startswith("_") or cls.__name__ in _CLOSED:
        return False
    if issubclass(cls, type):
        return not hasattr(cls, name)
    # A mock's own attributes hold its answers and its record of calls, and can rewrite both.
    return not any(name in vars(base) or name == "method_calls"
                   for base in cls.__mro__[1:] if base.__module__ in MOCK_MODULES)


def _special_method(target: object, name: str) -> Any:
    """Looks in the class alone, as Python's operators do."""
    cls = type(target)
    method = next(vars(base)[name] for base in cls.__mro__ if name in vars(base))
    return method.__get__(target, cls) if hasattr(type(method), "__get__") else method


def _shared_class(target: object) -> object:
    """The nearest class that student code knows too. A mock claims the class of its spec."""
    claimed = target.__class__
    if not issubclass(type(claimed), type):  # A handle for one of the student's.
        return claimed
    return next(base for base in claimed.__mro__
                if library_name(base) and base.__module__ not in MOCK_MODULES)


def _set(target: object, name: str, value: object) -> None:
    """The checker would trust a replaced method, such as the one that it asks `called`."""
    present = getattr(target, name, None)
    is_mock = hasattr(type(target), "mock_calls")
    is_method = callable(present) and not (is_mock and type(value) in _PLAIN)
    if is_method or isinstance(target, type) or name.startswith("_"):
        raise AttributeError(f"cannot replace {name!r} of the checker's {type(target).__name__}")
    setattr(target, name, value)


def _refill(target: object, name: str, contents: object) -> None:
    present = getattr(target, name)
    if kinds.is_mutable(present):
        kinds.overwrite(present, contents)


_ATTRIBUTE_ACTIONS: dict[str, Any] = {
    "getattr": lambda target, name: getattr(target, name), "setattr": _set, "refill": _refill}


def _call(function: Any, args: Any, keywords: Any) -> object:
    if not _named_by_student:
        _named_by_student.append([])
        sys.addaudithook(_refuse_named_files)
    _named_by_student.append([*args, *keywords.values()])
    try:
        return function(*args, **keywords)
    finally:
        _named_by_student.pop()


def _refuse_named_files(event: str, args: tuple[Any, ...]) -> None:
    """A stand-in for open() may fall back on the real one, which here could read the answers."""
    if event != "open" or not _named_by_student[-1]:
        return
    path = str(_as_path(args[0]))
    if is_named_by_student(args[0]) and not (path.startswith(WORK + "/") and ".." not in path):
        raise PermissionError(traits.NOT_OPENED)


def is_named_by_student(path: object) -> bool:
    """Whether it is an argument of the call that student code is making just now."""
    named = [_as_path(value) for call in _named_by_student[-1:] for value in call]
    return bool(named) and _as_path(path) in named


def _as_path(value: Any) -> object:
    if issubclass(type(value), (str, bytes)) or hasattr(type(value), "__fspath__"):
        return os.path.normpath(os.fsdecode(value))
    return int(value) if hasattr(type(value), "__index__") and hasattr(value, "real") else None


def _wait_for(awaitable: Any) -> object:
    """In another thread, since this one's event loop may be in the call to student code."""
    async def result() -> object:
        return await awaitable

    with library("concurrent.futures").ThreadPoolExecutor(1) as thread:
        return thread.submit(library("asyncio").run, result()).result()


def as_called_from(file: str, function: str, act: Callable[[], object]) -> Callable[[], object]:
    """Gives act a frame named like its caller, for a mock that looks at the stack.

    The brackets keep Python from opening a file of that name to quote it.
    """
    def call() -> object:
        return act()

    call.__code__ = call.__code__.replace(co_filename=f"<{file}>", co_name=function)
    return call
