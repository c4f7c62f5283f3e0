"""Rewrites a student's syntax tree so that it reports each line that it runs, and the values that it tests.

Each hook hands back the value that it was given, so nothing is evaluated twice. Python's own tracing would report
different lines in each version, sees no operands, and would push a debugger aside. recorder.py receives the calls.
"""

import ast

HOOKS = "__hooks__"  # the name by which the rewritten code calls recorder.Hooks
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.While, ast.For)


def add_hooks(tree: ast.Module) -> None:
    """Adds hooks to every function, and to any loop outside one."""
    Definitions().visit(tree)
    ast.fix_missing_locations(tree)


def hook(name: str, place: ast.AST, *arguments: ast.expr | int | str) -> ast.expr:
    method = ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load())
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.copy_location(ast.Call(method, given, []), place)


def line_hook(node: ast.stmt) -> ast.expr:
    return hook("line", node, node.lineno, node.col_offset)


def reported(node: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Expr(line_hook(node)), node)


def noted(node: ast.expr, text: str) -> ast.expr:
    """Wraps an operand, unless its value is plain from its text."""
    has_names = any(isinstance(each, ast.Name) for each in ast.walk(node))
    return hook("value", node, text, node) if has_names else node


class Definitions(ast.NodeTransformer):
    """Finds the functions and the loops at the top level of the file and of its classes."""

    def visit(self, node: ast.AST) -> object:
        return Statements().visit(node) if isinstance(node, (*FUNCTIONS, *LOOPS)) else self.generic_visit(node)


class Statements(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        first = 0 if ast.get_docstring(node) is None else 1
        node.body[first:] = [reported(node), *(each for old in node.body[first:] for each in self._block(old))]
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return Definitions().generic_visit(node)

    def visit_If(self, node: ast.If | ast.Assert) -> ast.AST:
        node.test = hook("test", node.test, self._condition(node.test))
        return self._with_blocks(node)

    visit_Assert = visit_If

    def visit_While(self, node: ast.While) -> ast.AST:
        test = hook("test", node.test, self._condition(node.test))
        node.test = ast.copy_location(ast.BoolOp(ast.Or(), [line_hook(node), test]), node.test)
        return self._with_blocks(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        node.iter = hook("each", node.iter, node.lineno, node.col_offset, self.visit(node.iter))
        return self._with_blocks(node)

    def visit_Try(self, node: ast.stmt) -> ast.AST:
        return self._with_blocks(node)

    visit_TryStar = visit_With = visit_Match = visit_Try

    def visit_Return(self, node: ast.Return) -> ast.AST:
        node.value = hook("result", node, self.visit(node.value) if node.value else ast.Constant(None))
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        node.test, node.body, node.orelse = self._condition(node.test), self.visit(node.body), self.visit(node.orelse)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        node.left, *node.comparators = (self._operand(each) for each in [node.left, *node.comparators])
        return node

    def _operand(self, node: ast.expr) -> ast.expr:
        text = ast.unparse(node)  # before the visit puts hooks in it
        return noted(self.visit(node), text)

    def _condition(self, node: ast.expr) -> ast.expr:
        """Notes each part of a condition: the sides of a comparison, or else the value that is taken for true."""
        if isinstance(node, ast.BoolOp):
            node.values = [self._condition(each) for each in node.values]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self._condition(node.operand)
        elif isinstance(node, ast.Compare):
            self.visit(node)
        else:
            return self._operand(node)
        return node

    def _with_blocks(self, node: ast.AST) -> ast.AST:
        for name in ("body", "orelse", "finalbody"):
            if hasattr(node, name):
                setattr(node, name, [each for old in getattr(node, name) for each in self._block(old)])
        for part in [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            self._with_blocks(part)
        return node

    def _block(self, node: ast.stmt) -> list[ast.stmt]:
        """A `while` reports itself at each test. A definition or a declaration is no step of a search."""
        is_silent = isinstance(node, (ast.While, *FUNCTIONS, ast.ClassDef, ast.Global, ast.Nonlocal))
        return [self.visit(node)] if is_silent else [reported(node), self.visit(node)]
