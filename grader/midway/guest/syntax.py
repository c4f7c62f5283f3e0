"""Compiles a student's file so that it means the same under every Python."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType

from midway.guest.hooks import add_hooks

MAX_TREE_BYTES = 100_000  # a syntax tree can take hundreds of times the memory of its source
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
BINDINGS = (ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
FORGIVE = "__annotation__"  # the name by which the compiled code calls `forgiven`


def compile_file(source: bytes, filename: str, with_hooks: bool = False) -> CodeType:
    """Compiles the file so that no annotation can raise, as in Python 3.14, even one that names a later class.

    A file that is too large or too deep for a syntax tree is compiled as it is, and so leaves no record.
    """
    is_older = sys.version_info < (3, 14)
    if (is_older or with_hooks) and len(source) <= MAX_TREE_BYTES:
        with suppress(RecursionError):  # a syntax tree hits the limit on depth sooner than source does
            tree = ast.parse(source, filename)
            if is_older and not postpones_annotations(tree):
                guard_annotations(tree)
            if with_hooks:
                add_hooks(tree)
            return compile(tree, filename, "exec", dont_inherit=True)
    return compile(source, filename, "exec", dont_inherit=True)  # given bytes, it reads a BOM or a coding line


def forgiven(evaluate: Callable[[], object], text: str) -> object:
    try:
        return evaluate()
    except Exception:
        return text


def postpones_annotations(tree: ast.Module) -> bool:
    futures = (node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module == "__future__")
    return any(alias.name == "annotations" for node in futures for alias in node.names)


def guard_annotations(tree: ast.Module) -> None:
    for node in statements(tree):
        if isinstance(node, ast.AnnAssign):
            node.annotation = guarded(node.annotation)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = node.returns and guarded(node.returns)
            for parameter in ast.iter_child_nodes(node.args):
                if isinstance(parameter, ast.arg) and parameter.annotation:
                    parameter.annotation = guarded(parameter.annotation)


def guarded(annotation: ast.expr) -> ast.expr:
    if isinstance(annotation, ast.Constant | ast.Starred):
        return annotation
    no_parameters = ast.arguments(posonlyargs=[], args=[], kwonlyargs=[], kw_defaults=[], defaults=[])
    arguments = [ast.Lambda(no_parameters, annotation), ast.Constant(ast.unparse(annotation))]
    call = ast.Call(ast.Name(FORGIVE, ast.Load()), arguments, [])
    return ast.fix_missing_locations(ast.copy_location(call, annotation))


def lines_with_a_fallback(source: bytes) -> set[int]:
    """Returns the numbers of the lines in any `try` whose `except` puts something in the place of a failed import."""
    lines: set[int] = set()
    for node in statements(ast.parse(source)) if len(source) <= MAX_TREE_BYTES else ():
        if isinstance(node, ast.Try) and any(map(is_fallback, node.handlers)):
            lines.update(range(node.lineno, node.handlers[0].lineno))
    return lines


def is_fallback(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "Exception"
    catches = any(name in caught for name in ("ImportError", "ModuleNotFoundError", "Exception"))
    return catches and any(isinstance(node, BINDINGS) for node in statements(handler))


def statements(root: ast.AST) -> Iterator[ast.AST]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += [child for block in BLOCKS for child in getattr(node, block, ())]
