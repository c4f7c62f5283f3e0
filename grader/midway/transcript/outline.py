"""What can be read off a student's source: its statements, what each reads and writes, and how they nest."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from midway.base.text import one_line, source_lines
from midway.guest.hooks import FUNCTIONS
from midway.guest.syntax import BLOCKS, MAX_TREE_BYTES

JUMPS = (ast.Break, ast.Continue, ast.Return, ast.Raise)
MAX_TEXT = 200
COMMENT = re.compile(r"\s+#[^'\"]*$")


@dataclass(eq=False)
class Statement:
    """A simple statement, or the heading of a compound one."""

    node: ast.stmt
    text: str
    parent: Statement | None  # the compound statement that holds it, within its function
    parts: list[ast.AST] = field(default_factory=list)  # all the nodes of the statement or the heading
    reads: list[str] = field(default_factory=list)  # variables, such as `total` or `self.best`
    writes: list[str] = field(default_factory=list)

    @cached_property
    def touches(self) -> list[str]:
        """The variables that it may change in place, as `seen.add(state)` and `parent[child] = state` do."""
        holders = [part.value for part in self.parts if isinstance(part, ast.Subscript) and type(part.ctx) is ast.Store]
        if isinstance(self.node, ast.Expr) and isinstance(call := self.node.value, ast.Call):
            holders += [call.func.value] if isinstance(call.func, ast.Attribute) else []
        return [name_of(each) for each in holders if isinstance(each, ast.Name | ast.Attribute)]

    @property
    def line(self) -> int:
        return self.node.lineno

    def is_a(self, *kinds: type) -> bool:
        return isinstance(self.node, kinds)

    def has(self, *kinds: type) -> bool:
        return any(isinstance(part, kinds) for part in self.parts)

    def within(self) -> Iterator[Statement]:
        """Yields this statement and each one that holds it, outward."""
        statement: Statement | None = self
        while statement:
            yield statement
            statement = statement.parent

    def loops(self) -> list[Statement]:
        """The loops that repeat it, outward. The heading of a `for` makes its items once, so that is not repeated."""
        return [each for each in self.within() if each.is_a(ast.While) or (each.is_a(ast.For) and each is not self)]


UNKNOWN = Statement(ast.Pass(lineno=0, col_offset=0), "", None)


class Outline:
    def __init__(self, source: bytes) -> None:
        self.lines = source_lines(source) or []
        self._by_place: dict[tuple[int, int], Statement] = {}
        self._by_line: dict[int, Statement] = {}
        self.definitions: dict[str, Statement] = {}  # of what is set once: globals, a class's fields, defaults
        with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError):
            warnings.simplefilter("ignore")
            if self.lines and len(source) <= MAX_TREE_BYTES:
                self._add_blocks(ast.parse(source), None)

    def statement(self, line: int, column: int = -1) -> Statement:
        return self._by_place.get((line, column)) or self._by_line.get(line, UNKNOWN)

    def _add_blocks(self, node: ast.AST, parent: Statement | None) -> None:
        for child in (each for name in BLOCKS for each in getattr(node, name, ())):
            statement = self._add(child, parent) if isinstance(child, ast.stmt) else parent
            if statement and isinstance(node, ast.Module | ast.ClassDef):
                self.definitions.update(dict.fromkeys(defined_by(statement), statement))
            self._add_blocks(child, None if isinstance(child, (*FUNCTIONS, ast.ClassDef)) else statement)

    def _add(self, node: ast.stmt, parent: Statement | None) -> Statement:
        own = [child for name, value in ast.iter_fields(node) if name not in BLOCKS for child in nodes_in(value)]
        parts = [part for child in own for part in ast.walk(child)]
        last = max([node.lineno, *(getattr(part, "end_lineno", 0) for part in parts)])
        statement = Statement(node, self._text(node, last), parent, [node, *parts])
        statement.reads, statement.writes = reads_and_writes(node, parts)
        self._by_place[node.lineno, node.col_offset] = statement
        for line in range(node.lineno, last + 1):
            self._by_line.setdefault(line, statement)
        return statement

    def _text(self, node: ast.stmt, last: int) -> str:
        """The statement as the student wrote it, on one line and without its comments."""
        lines = [COMMENT.sub("", line).strip() for line in self.lines[node.lineno - 1 : last]]
        return one_line(" ".join(line for line in lines if not line.startswith("#"))[:MAX_TEXT])


@lru_cache(maxsize=4)
def outline_of(source: bytes) -> Outline:
    return Outline(source)


def defined_by(statement: Statement) -> list[str]:
    node = statement.node
    if not isinstance(node, FUNCTIONS):
        return statement.writes if getattr(node, "value", None) else []
    with_defaults = zip(reversed(node.args.args), reversed(node.args.defaults), strict=False)
    return [parameter.arg for parameter, default in with_defaults if not isinstance(default, ast.Constant)]


def nodes_in(value: object) -> list[ast.AST]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, ast.AST)]


def reads_and_writes(node: ast.stmt, parts: list[ast.AST]) -> tuple[list[str], list[str]]:
    if isinstance(node, FUNCTIONS):
        return [], [part.arg for part in parts if isinstance(part, ast.arg)]
    targets = (each for part in parts if isinstance(part, ast.comprehension) for each in ast.walk(part.target))
    private = {each.id for each in targets if isinstance(each, ast.Name)}  # a comprehension's own, and a lambda's
    private |= {part.arg for part in parts if isinstance(part, ast.arg)}
    found: dict[bool, dict[str, None]] = {False: {}, True: {}}
    for part in sorted(filter(lambda part: isinstance(part, ast.expr), parts), key=position):
        if isinstance(part, ast.Name | ast.Attribute) and (name := name_of(part)) and name.split(".")[0] not in private:
            found[isinstance(part.ctx, ast.Store)][name] = None
    if isinstance(node, ast.AugAssign):
        found[False].update(found[True])
    return list(found[False]), list(found[True])


def position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def name_of(node: ast.Name | ast.Attribute) -> str:
    if isinstance(node, ast.Name):
        return node.id
    return f"{node.value.id}.{node.attr}" if isinstance(node.value, ast.Name) else ""
