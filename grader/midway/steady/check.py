"""Builds an instructor's own cases again in other processes, which order their sets in other ways."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from midway import PACKAGE
from midway.errors import InputError
from midway.families.own import Made
from midway.judging.cases import make_case
from midway.sandbox.interpreter import search_path
from midway.steady.fingerprints import case_fingerprint
from midway.suite import Suite

LIKELY_CAUSE = (
    "The likely cause is the order of a set, hash(), or a random number that does not come from the seed. "
    "Loop over sorted(...) of each set, and draw from Dice(seed) inside make"
)


def other_hash_seeds() -> list[str]:
    return [seed for seed in "123" if seed != os.environ.get("PYTHONHASHSEED")][:2]


def unsteady(family: str, seed: object) -> str:
    return f"{family}, with seed {seed}, makes a different problem in another process. {LIKELY_CAUSE}"


def check_steady(suite: Suite) -> None:
    """Raises InputError unless every process builds the same."""
    if not suite.assignment.rubric.families:
        return
    cases = (case for groups in suite.cases.values() for case in groups["random"])
    here = {(case.style, case.recipe): case_fingerprint(case) for case in cases if isinstance(case.recipe, Made)}
    for hash_seed in other_hash_seeds():
        there = built_elsewhere(list(here), hash_seed)
        for at, ((_, recipe), fingerprint) in enumerate(here.items()):
            if there[at : at + 1] != [fingerprint]:
                raise InputError(unsteady(recipe.file.name, recipe.seed))


def built_elsewhere(cases: Sequence[tuple[str, Made]], hash_seed: str) -> list[str]:
    """The fingerprints, as far as that process got."""
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(search_path())}
    command = [sys.executable, "-m", __name__]
    # Python would look for modules in the current folder, where students' files may lie.
    done = subprocess.run(command, input=pickle.dumps(cases), env=environment, cwd=PACKAGE.parent, capture_output=True)
    return done.stdout.decode(errors="replace").split()


if __name__ == "__main__":
    for style, recipe in pickle.load(sys.stdin.buffer):
        with redirect_stdout(sys.stderr):  # a family may print
            fingerprint = case_fingerprint(make_case(style, recipe))
        print(fingerprint, flush=True)
