"""A cell as bin/grade-notebook.c describes it, and what its code says."""
from __future__ import annotations

import ast
import re
from typing import Any, Iterator, NamedTuple, Sequence

from ..work import library

# A test that is timed or silenced is still a test, and must not be sent to the kernel.
_WRAPPERS = re.compile(r"^([ \t]*)(?:%%(?:time|capture)[ \t]*$|%time[ \t]+)", re.MULTILINE)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_INNER = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Cell(NamedTuple):
    number: int
    type: str
    source: str
    role: str = "plain"  # Or "read-only", "answer" or "test".
    grade_id: str = ""
    title: str = ""
    points: float = 0
    hidden_lines: Sequence[int] = ()
    binds: Sequence[str] = ()  # What the solution's copy of an answer gives a value.
    globals: Sequence[str] = ()  # Those of them that its functions do.
    # Its import lines, and the tests' words that it holds. A handout knows neither.
    imports: Sequence[str] = ()
    mentions: Sequence[str] | None = None
    attachments: Any = None
    check: int = 0  # A test's place among all of the step's.

    def visible(self) -> str:
        return "\n".join(line for number, line in enumerate(self.source.split("\n"), 1)
                         if number not in self.hidden_lines)

    def hides(self, statement: ast.stmt) -> bool:
        """Whether any of its lines is hidden."""
        return any(statement.lineno <= number <= (statement.end_lineno or 0)
                   for number in self.hidden_lines)


def parse(source: str) -> list[ast.stmt]:
    """Magics become calls of get_ipython(), on their own lines. Raises SyntaxError."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        source = _WRAPPERS.sub(r"\1", source)
        blank = source[:len(source) - len(source.lstrip())].count("\n")  # IPython drops these.
        transformer = library("IPython.core.inputtransformer2").TransformerManager()
        return ast.parse("\n" * blank + transformer.transform_cell(source)).body


def outline(source: str) -> list[ast.stmt]:
    """The Python in a cell that the checker does not run whole. IPython is slow to import."""
    for text in (source, re.sub(r"(?m)^([ \t]*)[%!](?![%= ]).*", r"\1pass", source),
                 _WRAPPERS.sub(r"\1", source)):
        try:
            return ast.parse(text).body
        except SyntaxError:
            pass
    try:
        return parse(source)
    except SyntaxError:
        return []


def bound_by(node: ast.AST) -> Iterator[str]:
    """The notebook's names that node gives a value, or deletes."""
    if isinstance(node, _SCOPES):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif not isinstance(node, _INNER):
        for child in ast.iter_child_nodes(node):
            yield from bound_by(child)


def compiled(statement: ast.stmt, place: str) -> Any:
    return compile(ast.Module([statement], []), place, "exec", dont_inherit=True, optimize=0,
                   flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
