"""Proves that each zip, unpacked elsewhere and run by another Python process, builds the cases that were checked."""

import io
import json
import os
import pickle
import re
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import read_text
from midway.course.familyfile import FamilyFile
from midway.instructor.determinism import fingerprints
from midway.instructor.determinism.check import built_elsewhere, trouble_with
from midway.instructor.release import isolated
from midway.sandbox.interpreter import bare_environment, bare_python


class Kit(NamedTuple):
    name: str
    zip: bytes
    seed: int
    expected: dict[str, str]  # the fingerprints of its cases, as the releasing process built them


def prove(kits: Sequence[Kit], families: Sequence[FamilyFile]) -> None:
    """Builds each kit's cases in its own process, in parallel, and raises InputError unless they are as expected."""
    hash_seeds = [seed for seed in (1, 2, 3) if str(seed) != os.environ.get("PYTHONHASHSEED")]
    with ThreadPoolExecutor() as pool:
        for kit, answer in zip(kits, pool.map(built_from, kits, hash_seeds), strict=True):
            if trouble := trouble_with(answer, kit.expected, families):
                raise InputError(f"nothing was written, because {kit.name} failed when it was unpacked. {trouble}")


def built_from(kit: Kit, hash_seed: int) -> dict[str, str] | str:
    with TemporaryDirectory(prefix="midway-") as root:
        zipfile.ZipFile(io.BytesIO(kit.zip)).extractall(root)
        libraries = json.dumps(library_folders(read_text(Path(root, "requirements.txt"))))
        command = [*bare_python(), "-B", isolated.__file__, root, libraries, fingerprints.__file__]
        return built_elsewhere(command, pickle.dumps(kit.seed), bare_environment(), hash_seed)


def library_folders(requirements: str) -> dict[str, str]:
    """Maps each top-level module of these requirements to the folder in which it is installed here."""
    folders: dict[str, str] = {}
    for name in re.findall(r"^[\w-]+", requirements, re.M):
        with suppress(metadata.PackageNotFoundError):  # it is for another system, or is not needed to build cases
            library = metadata.distribution(name)
            modules = {name.replace("-", "_"), *(file.parts[0].partition(".")[0] for file in library.files or ())}
            folders |= dict.fromkeys(modules, str(library.locate_file("")))
    return folders
