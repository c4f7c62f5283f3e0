"""Finds files that are the same program apart from comments, layout and names."""

import ast
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import solvers
from midway.base.files import digest
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.notices import Remark, Topic
from midway.instructor.handins.work_files import MAX_PARSED_BYTES

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SCOPES = (*FUNCTIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
NAMING_FIELDS = ("id", "arg", "name", "rest")
IGNORED_FIELDS = ("annotation", "returns", "type_comment", "kind")
KINDS = (solvers.GenericSolver, solvers.SearchFront, solvers.TreeNode, list, dict, set)
GIVEN_ATTRIBUTES = {name for kind in KINDS for name in dir(kind)}  # never renumbered, even if a file defines them


def same_work(marks: list[Mark], saved: Saved, version: str) -> Iterator[Remark]:
    files = {mark: mark.work.file.digest for mark in marks if mark.work.file and mark.work.file.kind != "stub"}
    shapes = shapes_of(set(files.values()), saved, f"shapes-{version[:16]}-{sys.hexversion}")
    groups: dict[str, list[Mark]] = defaultdict(list)
    for mark, file in files.items():
        groups[shapes[file]].append(mark)
    groups.pop("", None)
    found = [parties for group in groups.values() if len(parties := by_party(group)) > 1]
    for parties in found:
        yield Remark(Topic.SAME_WORK, "; ".join(" with ".join(mark.label for mark in party) for party in parties) + ".")
    if found:
        yield Remark(Topic.SAME_WORK, "Nothing is taken off for this. Short right answers do look alike.")


def shapes_of(files: set[str], saved: Saved, key: str) -> dict[str, str]:
    """Returns each file's shape, by digest. Shapes are cached, because computing them would take half of a rerun."""
    shapes: dict[str, str] = {}
    with suppress(OSError, ValueError):
        shapes = saved.load(key)
    shapes |= {file: shape(saved.read(file)) for file in sorted(files - shapes.keys())}
    saved.save(key, shapes)
    return shapes


def by_party(group: list[Mark]) -> list[list[Mark]]:
    """Splits the marks into parties: partners, or the members of a team, form one party."""
    parties: dict[int, list[Mark]] = defaultdict(list)
    leaders: dict[int, int] = {}
    for mark in group:
        handins = [
            id(each.submitters[0] if each.submitters else each) for each in (mark.person, *mark.ruling.decided.partners)
        ]
        leader = next((leaders[each] for each in handins if each in leaders), handins[0])
        leaders |= dict.fromkeys(handins, leader)
        parties[leader].append(mark)
    return list(parties.values())


def shape(source: bytes) -> str:
    """Returns a digest that is equal for the same program, or "" for a file with no program in it."""
    if len(source) <= MAX_PARSED_BYTES:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
            if all(map(is_comment, tree.body)):
                return ""
            return digest(ascii(Speller(tree).spell(tree, [dict.fromkeys(bound_in(tree))])).encode())
    return digest(b"".join(word for line in source.splitlines() for word in line.partition(b"#")[0].split()))


def is_comment(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def bound_in(scope: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif not isinstance(node, ast.Name | ast.keyword):
            yield from (name for field in NAMING_FIELDS if isinstance(name := getattr(node, field, None), str))
        if not isinstance(node, SCOPES):
            yield from bound_in(node)


Scope = dict[str, int | None]  # the number of each name that it binds, once that has been met


class Speller:
    """Spells out a tree with each of the file's own names as a number, in the order of first use."""

    def __init__(self, tree: ast.AST) -> None:
        nodes = list(ast.walk(tree))
        members = {name for node in nodes if isinstance(node, ast.ClassDef) for name in bound_in(node)}
        stored = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
        self._attributes: Scope = dict.fromkeys((members | stored) - GIVEN_ATTRIBUTES)
        self._parameters: dict[str, int] = {}  # the place of each, for calls by keyword
        for function in (node for node in nodes if isinstance(node, ast.arguments)):
            for at, parameter in enumerate(function.args + function.kwonlyargs):
                self._parameters.setdefault(parameter.arg, at)
        self._count = 0

    def spell(self, node: object, scopes: list[Scope]) -> object:
        if isinstance(node, list):
            return [self.spell(each, scopes) for each in node if not is_comment(each)]
        if isinstance(node, ast.alias):
            return node.name, self._number(node.asname or node.name, scopes)
        if isinstance(node, ast.Global | ast.Nonlocal):
            return [self._number(name, scopes) for name in node.names]
        if not isinstance(node, ast.AST):
            return node
        inner = [dict.fromkeys(own_names(node)), *scopes] if isinstance(node, SCOPES) else scopes
        fields = [(field, value) for field, value in ast.iter_fields(node) if field not in IGNORED_FIELDS]
        return type(node).__name__, [
            self._field(node, f, value, scopes if f == "name" else inner) for f, value in fields
        ]

    def _field(self, node: ast.AST, field: str, value: object, scopes: list[Scope]) -> object:
        if isinstance(value, str) and isinstance(node, ast.keyword):
            return self._parameters[value] if value in self._parameters else self._number(value, [self._attributes])
        if isinstance(value, str) and field in (*NAMING_FIELDS, "attr"):
            return self._number(value, [self._attributes] if field == "attr" else scopes)
        return self.spell(value, scopes)

    def _number(self, name: str, scopes: list[Scope]) -> int | str | None:
        for scope in (scope for scope in scopes if name in scope):
            if scope[name] is None:
                scope[name] = self._count = self._count + 1
            return scope[name]
        return name


def own_names(scope: ast.AST) -> set[str]:
    outer = [node.names for node in ast.iter_child_nodes(scope) if isinstance(node, ast.Global | ast.Nonlocal)]
    return set(bound_in(scope)).difference(*outer)
