"""Builds an instructor's own cases again in other processes, which order their sets in other ways."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from itertools import count

from midway import PACKAGE
from midway.errors import InputError
from midway.families.own import Made
from midway.judging.optimum import find_optimum
from midway.sandbox.interpreter import search_path
from midway.steady.fingerprints import case_fingerprint, own_fingerprint
from midway.suite import Suite

LIKELY_CAUSE = (
    "The likely cause is the order of a set, hash(), or a random number that does not come from the seed. "
    "Loop over sorted(...) of each set, and draw from Dice(seed) inside make"
)
SPOT_CHECKS = 6  # further processes, since any two give a set of two items the same order half of the time


def unsteady(family: str, seed: object) -> str:
    return f"{family}, with seed {seed}, makes a different problem in another process. {LIKELY_CAUSE}"


def check_steady(suite: Suite) -> None:
    """Raises InputError unless every process builds the same."""
    if not suite.assignment.rubric.families:
        return
    cases = (case for groups in suite.cases.values() for case in groups["random"])
    here = {(case.style, case.recipe): case_fingerprint(case) for case in cases if isinstance(case.recipe, Made)}
    one_of_each = list({recipe.file: (style, recipe) for style, recipe in here}.values())
    batches = [list(here)] * 2 + [one_of_each] * SPOT_CHECKS
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(built_elsewhere, batches, map(str, count(1))))
    for batch, there in zip(batches, answers, strict=True):
        for (style, recipe), fingerprint in zip(batch, [*there, "none"], strict=False):
            if fingerprint != here[style, recipe]:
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
            fingerprint = own_fingerprint(problem := recipe.problem(), find_optimum(problem, style))
        print(fingerprint, flush=True)
