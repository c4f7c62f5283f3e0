"""Rebuilds the cases under other hash seeds, which put sets in other orders, and names any case that differs."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from midway.base.errors import InputError
from midway.course.familyfile import FamilyFile
from midway.grading.suite import Suite
from midway.instructor.determinism import fingerprints
from midway.problems.own import Made, spec_kind
from midway.sandbox.interpreter import search_path

LIKELY_CAUSE = (
    "The likely cause is the order of a set, hash(), or a random number that does not come from the seed. "
    "Loop over sorted(...) of each set, and draw from Dice(seed) inside make"
)
SPOT_CHECKS = 6  # further processes, since any two give a set of two items the same order half of the time


def check_determinism(suite: Suite) -> None:
    """Raises InputError unless every process builds the same cases from the instructor's own families."""
    families = suite.assignment.rubric.families
    if not families:
        return
    cases = (case for groups in suite.cases.values() for case in groups["random"])
    own = [(case, case.recipe) for case in cases if isinstance(case.recipe, Made)]
    one_of_each = list({recipe.file: (case, recipe) for case, recipe in own}.values())
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path())}

    def trouble_in(hash_seed: int) -> str:
        batch = own if hash_seed <= 2 else one_of_each
        expected = {
            fingerprints.label(case.style, recipe): fingerprints.case_fingerprint(case) for case, recipe in batch
        }
        request = pickle.dumps([(case.style, recipe) for case, recipe in batch])
        answer = built_elsewhere([sys.executable, "-m", fingerprints.__name__], request, environment, hash_seed)
        return trouble_with(answer, expected, families)

    with ThreadPoolExecutor(2) as pool:
        if trouble := next(filter(None, pool.map(trouble_in, range(1, 3 + SPOT_CHECKS))), ""):
            raise InputError(trouble)


def built_elsewhere(
    command: Sequence[str], request: bytes, environment: Mapping[str, str], hash_seed: int
) -> dict[str, str] | str:
    """Runs fingerprints.py by this command. Returns the fingerprints, or why there are none."""
    # Python looks for modules in the current folder, where students' files may lie. So it gets an empty one.
    with TemporaryDirectory(prefix="midway-") as folder:
        environment = {**environment, "PYTHONHASHSEED": str(hash_seed)}
        done = subprocess.run(command, input=request, env=environment, cwd=folder, capture_output=True)
        try:
            answer: dict[str, str] | str = json.loads(Path(folder, fingerprints.ANSWER).read_bytes())
        except (OSError, ValueError):
            last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return f"Its process ended early: {last or 'it was killed, perhaps for want of memory'}"
    return answer


def trouble_with(answer: dict[str, str] | str, expected: dict[str, str], families: Sequence[FamilyFile]) -> str:
    if isinstance(answer, str):
        if "ImportError: cannot import name" in answer:
            return f"{answer}. A kit in which the searches of solvers.py would give the answer away has only its types"
        is_a_familys = answer.startswith(tuple(file.name for file in families))
        return f"{answer}. It worked in the first process. {LIKELY_CAUSE}" if is_a_familys else answer
    case = next((case for case in expected | answer if answer.get(case) != expected.get(case)), None)
    if case is None:
        return ""
    for file in families:
        if seed := case.partition(f" {spec_kind(file)}_")[2]:
            return f"{file.name}, with seed {seed}, makes a different problem in another process. {LIKELY_CAUSE}"
    return f"Its case {case} came out differently, which is a fault in midway itself"
