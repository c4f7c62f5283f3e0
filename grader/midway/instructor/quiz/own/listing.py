"""A student's code as their sheet prints it: with its own line numbers, and without its comments."""

import ast
import io
import tokenize
import warnings
from collections.abc import Collection
from typing import NamedTuple

from midway.base.text import one_line, source_lines
from midway.guest.syntax import MAX_TREE_BYTES
from midway.instructor.quiz.sheet import Unfit

COLUMNS = 104  # of a printed row
FIRST_SIDE, SECOND_SIDE = 56, 40  # rows, beside the picture on one and the questions on the other
TOO_LONG = "is too long for a sheet"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Code(NamedTuple):
    lines: list[str]  # without comments, and still a program
    tree: ast.Module

    def changed(self, line: int, text: str) -> bytes:
        return "\n".join([*self.lines[: line - 1], text, *self.lines[line:]]).encode()


def code_in(source: bytes) -> Code:
    if len(source) > MAX_TREE_BYTES:
        raise Unfit(TOO_LONG)
    lines = source_lines(source) or []
    try:
        for token in tokenize.generate_tokens(io.StringIO("\n".join(lines) + "\n").readline):
            if token.type == tokenize.COMMENT:
                lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]].rstrip()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Code(lines, ast.parse("\n".join(lines)))
    except (SyntaxError, ValueError, RecursionError, tokenize.TokenError):
        raise Unfit("does not load") from None


def listing(code: Code, ran: Collection[int]) -> list[tuple[int, str]]:
    """Returns the lines to print. If the whole file is too long, the functions that never ran are left out."""
    lines, needed = without_docstrings(code), names_in_use(code, ran)
    trials = [node for node in code.tree.body if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)]
    idle = [node for node in code.tree.body if isinstance(node, DEFINITIONS) and node.name not in needed]
    for left_out in (trials, [*trials, *idle]):
        hidden = {line for node in left_out for line in span(node)}
        shown = [(at, one_line(text.expandtabs(4))) for at, text in enumerate(lines, 1) if text.strip()]
        shown = [(at, text) for at, text in shown if at not in hidden]
        if sum(map(rows_of, sides(shown)[1])) <= SECOND_SIDE:
            return shown
    raise Unfit(TOO_LONG)


def sides(lines: list[tuple[int, str]]) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
    """Divides the lines between the two sides of the paper."""
    rows = 0
    for at, line in enumerate(lines):
        rows += rows_of(line)
        if rows > FIRST_SIDE:
            return lines[:at], lines[at:]
    return lines, []


def rows_of(line: tuple[int, str]) -> int:
    width = sum(1 if letter.isascii() else 2 for letter in line[1])
    return 1 + (width - 1) // COLUMNS


def without_docstrings(code: Code) -> list[str]:
    """A string that stands alone is a comment too."""
    lines = list(code.lines)
    for node in ast.walk(code.tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
            before, after = lines[first].encode()[: node.col_offset], lines[last].encode()[node.end_col_offset :]
            lines[first : last + 1] = [before.decode().rstrip(), *[""] * (last - first)]
            lines[last] = (before + after.lstrip(b"; ")).decode() if after.strip() else lines[last]
    return lines


def names_in_use(code: Code, ran: Collection[int]) -> set[str]:
    """The definitions that ran, and all that is named by a line that ran, at the top level or in a class in use."""
    definitions = {node.name: node for node in code.tree.body if isinstance(node, DEFINITIONS)}
    used = {name for name, node in definitions.items() if any(line in ran for line in span(node))}
    inside = {line for node in definitions.values() for line in span(node)}
    named = [node for node in ast.walk(code.tree) if isinstance(node, ast.Name)]
    used |= {node.id for node in named if node.lineno in ran or node.lineno not in inside}
    classes = [node for node in definitions.values() if isinstance(node, ast.ClassDef)]
    for each in reversed(classes):
        used |= {ast.unparse(base) for base in each.bases if each.name in used}
    return used


def span(node: ast.stmt) -> range:
    first = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])
    return range(first, (node.end_lineno or node.lineno) + 1)
