"""Chooses the files for the zips and the wheel: those that a handout names or a command runs, and all they import.

There is no list to keep. A stray copy of the solution stays behind, because nothing imports it and
the handout does not name it.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import solvers
from midway import KIT, PACKAGE
from midway.assignments import package_of
from midway.base.errors import InputError
from midway.base.files import read_bytes, read_text
from midway.grading.interface import Assignment

FRAMEWORK = Path(solvers.__file__).resolve().parent  # starter/, or wherever solvers and puzzles are installed
COMMANDS = ("midway.cli", "midway.instructor.gradescope.autograder")
DATA = ("rubric.toml", "*.css", "*.js", "player*.html", "templates/**/*")  # what modules read from their own folder


def handout_files(assignment: Assignment) -> list[Path]:
    """Returns the paths of the handout and of the pages that it links to."""
    names = dict.fromkeys(re.findall(r"\]\(([\w./]+\.md)\b", read_text(assignment.handout)))
    return [assignment.handout, *((assignment.handout.parent / name).resolve() for name in names)]


def kit_files(assignment: Assignment) -> dict[str, Path]:
    """Returns the files that students get, keyed by their names in the kit."""
    pages = handout_files(assignment)
    text = "\n".join(map(read_text, pages))
    named = [
        *(KIT / name for name in re.findall(r"\bdemos/[\w/]+\.\w+", text)),
        *(assignment.handout.parent / name for name in re.findall(r"\]\((pictures/[^)]+)\)", text)),
        *(path for module in re.findall(r"^from ([\w.]+) import", text, re.M) for path in module_files(module)),
        *(path for file in assignment.rubric.families for name in imports(file.source) for path in module_files(name)),
    ]
    checks = [KIT / "starter/conftest.py", KIT / f"starter/test_{assignment.main.file}"]
    return by_name(reachable([*pages, *named, *checks, *stubs(assignment), *module_files(package_of(assignment.name))]))


def all_files(assignment: Assignment) -> dict[str, Path]:
    """Returns the files of the students' kit and those that the instructor's commands need, keyed by name."""
    return kit_files(assignment) | by_name(reachable(path for module in COMMANDS for path in module_files(module)))


def stubs(assignment: Assignment) -> Iterator[Path]:
    for part in assignment.parts:
        if not part.is_stub(read_bytes(part.stub)):
            raise InputError(
                f"{part.stub} is not the stub, and might give the answer away. Restore it. "
                "A stub's functions have no if, break or return."
            )
        yield part.stub


def reachable(roots: Iterable[Path]) -> set[Path]:
    found: set[Path] = set()
    followed: set[str] = set()
    waiting = list(roots)
    while waiting:
        path = waiting.pop()
        if path in found:
            continue
        found.add(path)
        if path.suffix == ".py":
            modules = imports(read_bytes(path)) - followed
            followed |= modules
            waiting += [file for module in modules for file in module_files(module)]
        if path.name == "__init__.py" and path.is_relative_to(PACKAGE):
            found.update(file for pattern in DATA for file in path.parent.glob(pattern) if file.is_file())
    return found


@cache
def imports(source: bytes) -> frozenset[str]:
    """Returns the modules that the source may import. `from a import b` gives a.b, since b may be a module."""
    modules: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.update(f"{node.module}.{alias.name}" for alias in node.names)
    return frozenset(modules)


def module_files(module: str) -> Iterator[Path]:
    """Yields the files of midway, solvers or puzzles that are run by importing the module."""
    top, *names = module.split(".")
    if top in ("midway", "solvers", "puzzles"):
        root = PACKAGE if top == "midway" else FRAMEWORK / top
        for place in (root.joinpath(*names[:depth]) for depth in range(len(names) + 1)):
            # Names are compared in the folder's listing, because some systems take Graph.py for graph.py.
            yield from (path for path in sources_in(place.parent) if path.stem == place.name)
            yield from (path for path in sources_in(place) if path.name == "__init__.py")


@cache
def sources_in(folder: Path) -> list[Path]:
    return list(folder.glob("*.py"))


def by_name(paths: Iterable[Path]) -> dict[str, Path]:
    """Returns the paths keyed by the names that they have in a checkout, even if this copy is installed."""

    def name(path: Path) -> Path:
        if path.is_relative_to(PACKAGE) and not path.is_relative_to(PACKAGE / "_kit"):
            return "grader/midway" / path.relative_to(PACKAGE)
        return path.relative_to(KIT) if path.is_relative_to(KIT) else "starter" / path.relative_to(FRAMEWORK)

    return {name(path).as_posix(): path for path in sorted(paths)}
