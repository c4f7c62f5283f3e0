"""Small changes to one line of a student's code, of the kinds that a slip would make."""

import ast
from collections.abc import Collection, Iterator
from typing import NamedTuple

from midway.instructor.quiz.own.listing import Code
from midway.instructor.quiz.own.reading import Candidate
from midway.instructor.quiz.sheet import Question

MAX_LETTERS = 100  # of a changed line
OPPOSITES: dict[type, type] = {
    ast.Lt: ast.Gt,
    ast.LtE: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.Is: ast.IsNot,
    ast.In: ast.NotIn,
}
OPPOSITES |= {ast.And: ast.Or, ast.Add: ast.Sub, ast.FloorDiv: ast.Mod}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
MIX_UPS = {
    "getPathCost": ["getDepth"],
    "getDepth": ["getPathCost"],
    "getValue": ["getDepth"],
    "getNode": ["getExploredNode", "getFrontierNode"],
    "getExploredNode": ["getNode"],
    "getFrontierNode": ["getExploredNode"],
    "expandOnce": ["pop"],
    "popleft": ["pop"],
    "min": ["max"],
    "max": ["min"],
    "sum": ["max"],
    "abs": [""],
}


class Change(NamedTuple):
    line: int
    text: str  # the whole line, as it is then

    def asked(self, words: str, answer: str) -> Candidate:
        supposing = f"Suppose that line {self.line} were\n    {self.text.strip()}\n"
        return Candidate("change", (self.line,), Question(supposing + words, answer))


def changes(code: Code, ran: Collection[int]) -> list[Change]:
    """Returns each change to a part of a line that ran. The line is run as it reads, so any that compiles will do."""
    found = {}
    for node in ast.walk(code.tree):
        for part, text in replacements(node):
            if part.lineno == part.end_lineno and part.lineno in ran:
                line = code.lines[part.lineno - 1].encode()
                new = (line[: part.col_offset] + text.encode() + line[part.end_col_offset :]).decode()
                found[Change(part.lineno, new)] = new != line.decode() and len(new.strip()) <= MAX_LETTERS
    return [change for change, is_fit in found.items() if is_fit and change.text.isprintable()]


def replacements(node: ast.AST) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
    """Yields parts of the node, each with the text that could stand in its place."""
    match node:
        case ast.Compare(left, [op], others) if type(op) in OPPOSITES:
            yield node, ast.unparse(ast.Compare(left, [OPPOSITES[type(op)]()], others))
        case ast.BoolOp(op, values):
            yield node, ast.unparse(ast.BoolOp(OPPOSITES[type(op)](), values))
            yield from ((node, ast.unparse(value)) for value in values)
        case ast.BinOp(left, op, right):
            yield from ((node, ast.unparse(side)) for side in (left, right))
            if type(op) in OPPOSITES:
                yield node, ast.unparse(ast.BinOp(left, OPPOSITES[type(op)](), right))
        case ast.If(test) | ast.IfExp(test) | ast.comprehension(ifs=[test]):
            yield from ((test, "True"), (test, "False"))
        case ast.Call(ast.Name(name) as function):
            yield from ((function, other) for other in MIX_UPS.get(name, ()))
        case ast.Attribute(owner, name):
            yield from ((node, ast.unparse(ast.Attribute(owner, other))) for other in MIX_UPS.get(name, ()) if other)
        case ast.Continue():
            yield from ((node, "break"), (node, "pass"))
        case ast.Break() | ast.Assign() | ast.AugAssign() | ast.Expr(ast.Call()):
            yield node, "pass"
        case ast.Constant(int(value)) if value in (0, 1, 2) and type(value) is int:
            yield node, str(value + 1)
