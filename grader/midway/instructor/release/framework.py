"""Cuts solvers.py down to its types, for a kit in which its searches would give the answer away."""

import ast

KEPT = ("State", "Action", "Step", "Path", "Problem", "ProblemError", "CutOff")
OPENING = '''"""The types of a search problem. Your file may import them for its type hints.

state      A situation. You may hash it and compare it with ==, nothing more.
path       [(None, start), (action, state), ..., (action, goal)]
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

'''


def types_only(source: str) -> str:
    text = OPENING
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef) and node.name in KEPT:
            text += f"\n\n{ast.get_source_segment(source, node)}\n"
        elif isinstance(node, ast.AnnAssign) and ast.unparse(node.target) in KEPT:
            text += f"{ast.get_source_segment(source, node)}\n"
    return text
