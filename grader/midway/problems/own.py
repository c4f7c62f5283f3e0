"""An instructor's own family: a Python file with `make(seed) -> Problem`, named in the rubric."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from midway.base.errors import InputError
from midway.base.files import digest
from midway.course.familyfile import FamilyFile
from midway.problems.audit import audited, blamed_on
from midway.problems.family import Draw, Family, Recipe, Sizes, case_seed, seed_for
from midway.problems.reading import MODULE_PREFIX, file_globals
from solvers import Problem

SHIPPED = {"solvers", "puzzles"}  # with the standard library, all that a family can import in the released zips


class Made(NamedTuple):
    file: FamilyFile
    seed: int

    def problem(self) -> Problem:
        """Makes and audits the problem. What `make` prints goes to stderr, to keep it out of a command's JSON."""
        with blamed_on(self.file.name, f"{self.file.name}, with seed {self.seed}"), redirect_stdout(sys.stderr):
            return audited(maker(self.file), self.seed)

    def spec(self) -> str:
        return f"{spec_kind(self.file)}_{self.seed}"

    def __str__(self) -> str:
        return f"a problem from {self.file.name}"


class Own(NamedTuple):
    file: FamilyFile

    def draws(self, sizes: Sizes, seed: int) -> Iterator[Draw]:
        for at in range(sizes["own_instances"]):
            base, public = seed_for(seed, at)
            recipe = Made(self.file, case_seed(base, f"{spec_kind(self.file)}/{at}") % 2**31)  # suits any generator
            yield Draw(recipe, recipe.seed, recipe.problem(), public=public)

    def read(self, spec: str) -> Recipe:
        return Made(self.file, int(spec.partition("_")[2]))


def own_families(files: tuple[FamilyFile, ...]) -> list[Family]:
    kinds = [spec_kind(file) for file in files]
    for file, kind in zip(files, kinds, strict=True):
        if kinds.count(kind) > 1:
            raise InputError(f"families: {file.name} needs a name whose letters and digits differ from the others'")
    return [Family("random", Own(f).draws, {spec_kind(f): Own(f).read}, ("own_instances",)) for f in files]


def spec_kind(file: FamilyFile) -> str:
    """Returns the word that begins this family's specs. It has no character that a shell would need quoted."""
    return "own-" + "-".join(re.findall("[a-z0-9]+", file.name.lower().removesuffix(".py")))


@cache
def maker(file: FamilyFile) -> Callable[[int], Any]:
    """Runs the family's file and returns its `make`. The file is the instructor's, so it runs here, unconfined."""
    tree = ast.parse(file.source, file.name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or "."]
            for name in (name for name in names if name.partition(".")[0] not in sys.stdlib_module_names | SHIPPED):
                raise InputError(
                    f"line {node.lineno} imports {name}, which students and Gradescope would not have. "
                    "A family may import solvers, puzzles and the standard library, so move your own code into its file"
                )
    name = MODULE_PREFIX + digest(file.name.encode() + file.source)[:16]
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(file_globals(file))
    exec(compile(tree, file.name, "exec", dont_inherit=True), vars(module))
    make: Callable[[int], Any] | None = vars(module).get("make")
    if not callable(make):
        raise InputError("it defines no function make(seed)")
    return make
