"""Reads an instructor's family with the data files that it names, and runs none of it."""

import ast
import posixpath
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import read_bytes

MAX_SOURCE_BYTES = 1_000_000
MAX_DATA_BYTES = 5_000_000  # of each file
MAX_DATA_FILES = 20


class FamilyFile(NamedTuple):
    name: str  # as the rubric spells it
    source: bytes
    data: tuple[tuple[str, bytes], ...] = ()  # each file's path from the rubric's folder, and its content


def read_family(name: str, find: Callable[[str], Path]) -> FamilyFile:
    source = read_bytes(find(name), MAX_SOURCE_BYTES)
    try:
        paths = [from_the_rubric(name, each) for each in data_names(source)]
        return FamilyFile(name, source, tuple((path, read_bytes(find(path), MAX_DATA_BYTES)) for path in paths))
    except InputError as error:
        raise InputError(f"{name}: DATA_FILES: {error}") from None


def data_names(source: bytes) -> list[str]:
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # the error is reported, with its line, when the family is run
    return [name for each in statements if (value := data_files_in(each)) for name in written_names(value)]


def data_files_in(statement: ast.stmt) -> ast.expr | None:
    match statement:
        case ast.Assign(targets=[ast.Name("DATA_FILES")]) | ast.AnnAssign(target=ast.Name("DATA_FILES")):
            return statement.value
    return None


def written_names(value: ast.expr) -> list[str]:
    items = value.elts if isinstance(value, ast.List | ast.Tuple) else [value]
    names = [item.value for item in items if isinstance(item, ast.Constant) and isinstance(item.value, str)]
    if len(names) < len(items) or len(names) > MAX_DATA_FILES or not all(map(str.isprintable, names)):
        raise InputError(
            f'write out up to {MAX_DATA_FILES} names in quotes, with / after a folder: ["maps/campus.csv"]'
        )
    return names


def from_the_rubric(family: str, name: str) -> str:
    """Turns a data file's name, which is relative to the family's folder, into a path from the rubric's folder."""
    spelt = PureWindowsPath(name)  # which splits at / and at \
    path = posixpath.normpath(posixpath.join(posixpath.dirname(family), spelt.as_posix()))
    if spelt.anchor or path.split("/")[0] == "..":
        raise InputError(
            f"{name} must lie in the rubric's folder, and be named from the family's, as \"campus.csv\" is"
        )
    if path.lower() == "rubric.toml":
        raise InputError(f"the kits keep their rubric as {name}, so give this file another name")
    return path
