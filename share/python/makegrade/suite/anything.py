"""What stands in for the student's modules, and for their answers, while tests are only listed."""
from __future__ import annotations

import ast
from types import ModuleType
from typing import Any

from ..notebook.cells import bound_by


class Anything:
    """Puts up with what the top of a test file may do with a student's function, class or value."""

    def __getattr__(self, name: str) -> Anything:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()

    def __iter__(self) -> Any:
        return iter(())

    def __contains__(self, item: object) -> bool:
        return True

    def __index__(self) -> int:
        return 1

    __len__ = __index__

    def __call__(self, *args: object, **keywords: object) -> Anything:
        return self


for _name in ("add sub mul truediv floordiv mod pow and or radd rsub rmul rtruediv rfloordiv rmod "
              "rpow rand ror neg lt le gt ge getitem setitem enter exit").split():
    setattr(Anything, f"__{_name}__", Anything.__call__)


def _forgive(scope: ast.Module | ast.ClassDef | ast.FunctionDef) -> None:
    """Also in classes and in pytest's hooks, which run before the tests are listed."""
    for index, statement in enumerate(scope.body):
        if isinstance(statement, ast.ClassDef) or (
                isinstance(statement, ast.FunctionDef) and statement.name.startswith("pytest_")):
            _forgive(statement)
        if getattr(statement, "module", "") != "__future__":
            names = "".join(f"{name} = " for name in bound_by(statement) if name != "*")
            source = f"try: pass\nexcept BaseException: {names}__anything__"
            attempt: Any = ast.parse(source).body[0]
            attempt.body = [statement]
            scope.body[index] = attempt


def load_regardless(module: ModuleType) -> None:
    """A statement that needs a real answer fails, and what it would have bound is Anything."""
    with open(str(module.__file__), "rb") as file:
        tree = ast.parse(file.read())
    _forgive(tree)
    code = compile(tree, str(module.__file__), "exec", dont_inherit=True)
    vars(module)["__anything__"] = Anything()
    exec(code, vars(module))
