"""Proves that each zip, unpacked elsewhere and run by another Python process, builds the cases that were checked."""

import io
import json
import os
import re
import subprocess
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from midway.errors import InputError
from midway.families.own import spec_kind
from midway.familyfile import FamilyFile
from midway.files import read_text
from midway.publish import isolated
from midway.sandbox.interpreter import bare_environment, bare_python
from midway.steady import fingerprints
from midway.steady.check import LIKELY_CAUSE, unsteady

ANSWER, ERRORS = "answer.json", "errors.txt"


class Kit(NamedTuple):
    name: str
    zip: bytes
    seed: int
    expected: dict[str, str]  # the fingerprints of its cases, as the releasing process built them


def prove(kits: Sequence[Kit], families: Sequence[FamilyFile]) -> None:
    """Raises InputError unless all agree. They run side by side."""
    hash_seeds = [seed for seed in "123" if seed != os.environ.get("PYTHONHASHSEED")]
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(TemporaryDirectory(prefix="midway-"))) for _ in kits]
        processes = [stack.enter_context(building(*each)) for each in zip(kits, folders, hash_seeds, strict=False)]
        for kit, folder, process in zip(kits, folders, processes, strict=True):
            process.wait()
            if trouble := trouble_with(answer_in(folder), kit.expected, families):
                raise InputError(f"nothing was written, because {kit.name} failed when it was unpacked. {trouble}")


@contextmanager
def building(kit: Kit, folder: Path, hash_seed: str) -> Iterator["subprocess.Popen[bytes]"]:
    root = folder / "kit"
    zipfile.ZipFile(io.BytesIO(kit.zip)).extractall(root)
    libraries = json.dumps(library_folders(read_text(root / "requirements.txt")))
    command = [*bare_python(), "-B", isolated.__file__, str(root), libraries, fingerprints.__file__]
    with (folder / ERRORS).open("wb") as errors:
        process = subprocess.Popen(
            [*command, str(kit.seed), ANSWER],
            cwd=folder,
            env=bare_environment() | {"PYTHONHASHSEED": hash_seed},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def library_folders(requirements: str) -> dict[str, str]:
    """For each top-level module of these requirements, the folder in which it is installed here."""
    folders: dict[str, str] = {}
    for name in re.findall(r"^[\w-]+", requirements, re.M):
        with suppress(metadata.PackageNotFoundError):  # it is for another system, or is not needed to build cases
            library = metadata.distribution(name)
            modules = {name.replace("-", "_"), *(file.parts[0].partition(".")[0] for file in library.files or ())}
            folders |= dict.fromkeys(modules, str(library.locate_file("")))
    return folders


def answer_in(folder: Path) -> dict[str, str] | str:
    """The fingerprints, or why there are none."""
    try:
        answer: dict[str, str] | str = json.loads((folder / ANSWER).read_bytes())
    except (OSError, ValueError):
        last = (folder / ERRORS).read_text("utf-8", "replace").strip().rpartition("\n")[2]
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
            return unsteady(file.name, seed)
    return f"Its case {case} came out differently, which is a fault in midway itself"
