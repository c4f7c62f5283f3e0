"""Builds the component once, and keeps it. It is native code, so nothing is loaded that another user could change.

A kept file is named KEY-BYTES-DIGEST.native: what went into it, the memory that it starts with, and its own hash.
"""

import hashlib
import os
import platform
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import solvers
from midway import PACKAGE
from midway.base.files import digest
from midway.sandbox.interpreter import bare_python, search_path
from midway.sandbox.wasm import build

TOOLS = ("componentize_py", "wasmtime")
KEPT_BUILDS = 3  # another version of midway may be in use too
BUILD_SECONDS = 1800
PROGRESS = "Building the WebAssembly sandbox. This is done once, and takes about half a minute."


class BuildError(Exception):
    pass


class Built(NamedTuple):
    path: str
    start_bytes: int


def component() -> Built:
    try:
        folder = private_folder()
        return kept(folder) or build_once(folder)
    except OSError as error:
        raise BuildError(f"{error}. To keep its cache in another folder, set XDG_CACHE_HOME") from None


def cache_home() -> Path:
    """Returns the user's cache folder. XDG_CACHE_HOME counts on every system, so that one remedy suits all."""
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path()


def private_folder() -> Path:
    folder = cache_home() / "midway"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not is_own(folder.stat()):
        raise OSError(f"{folder} belongs to another user")
    if is_shared(folder.stat()):
        folder.chmod(0o700)
        if is_shared(folder.stat()):
            raise OSError(f"{folder} cannot be made private")
        for path in folder.glob("*.native"):  # anybody may have put it there
            path.unlink(missing_ok=True)
    return folder


def is_own(status: os.stat_result) -> bool:
    """Whether the file is this user's. Windows has no such owners or modes, but its AppData is private as a whole."""
    return not hasattr(os, "geteuid") or status.st_uid == os.geteuid()


def is_shared(status: os.stat_result) -> bool:
    return hasattr(os, "geteuid") and bool(status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))


def kept(folder: Path) -> Built | None:
    for path in folder.glob(f"{key()}-*-*.native"):
        with suppress(OSError, ValueError):
            _, start_bytes, expected = path.stem.split("-")
            status = path.lstat()
            is_safe = stat.S_ISREG(status.st_mode) and is_own(status) and not is_shared(status)
            if is_safe and remembered_hash(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)) == expected:
                return Built(str(path), int(start_bytes))
    return None


@cache
def remembered_hash(path: Path, state: object) -> str:
    """Returns the file's hash, and reads the file again only if its `state` has changed."""
    return hash_of(path)


def hash_of(path: Path) -> str:
    hashed = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(2**20):
            hashed.update(block)
    return hashed.hexdigest()


@cache
def guest_sources() -> dict[str, bytes]:
    files = [PACKAGE / "__init__.py", *sorted(PACKAGE.glob("guest/*.py"))]
    sources = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in files}
    return sources | {"solvers.py": Path(solvers.__file__).read_bytes()}


@cache
def key() -> str:
    recipe = [Path(build.__file__).with_name(name).read_bytes() for name in ("build.py", "host.py")]
    machine = [sys.platform, platform.machine(), "" if sys.platform == "linux" else platform.processor()]
    return digest(repr([list(map(version_of, TOOLS)), machine, recipe, guest_sources()]).encode())[:20]


def version_of(tool: str) -> str:
    from importlib.metadata import PackageNotFoundError, version

    with suppress(PackageNotFoundError):
        if find_spec(tool):
            return version(tool)
    if (sys.platform, platform.machine()) == ("win32", "ARM64"):
        raise BuildError("its builder, componentize-py, is not made for Windows on Arm. Run midway under WSL instead")
    raise BuildError(f"{tool} is not installed. Install midway again, with its dependencies")


def build_once(folder: Path) -> Built:
    from filelock import FileLock

    print(PROGRESS, file=sys.stderr, flush=True)
    with FileLock(folder / "lock"):
        if built := kept(folder):  # whoever held the lock may have built it
            return built
        tidy(folder)
        scratch = folder / f"scratch-{os.getpid()}"
        try:
            return build_in(scratch)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def tidy(folder: Path) -> None:
    """Remove builds that were cut short, are damaged, or are old."""
    damaged = list(folder.glob(f"{key()}-*"))
    others = sorted(set(folder.glob("*.native")) - set(damaged), key=lambda path: -path.lstat().st_mtime)
    for path in [*folder.glob("scratch-*"), *damaged, *others[KEPT_BUILDS - 1 :]]:
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):  # it was a folder; or it is in use, on Windows
            path.unlink()


def build_in(scratch: Path) -> Built:
    for name, source in guest_sources().items():
        (scratch / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / "app" / name).write_bytes(source)
    (scratch / "venv/lib/site-packages").mkdir(parents=True)
    run_step("snapshot", scratch)
    start_bytes = int(run_step("compile", scratch))
    made = scratch / "out.native"
    made.chmod(0o600)
    path = made.replace(scratch.parent / f"{key()}-{start_bytes}-{hash_of(made)}.native")
    return Built(str(path), start_bytes)


def run_step(step: str, scratch: Path) -> str:
    environment = {
        "PYTHONPATH": os.pathsep.join(search_path(*TOOLS)),
        "VIRTUAL_ENV": str(scratch / "venv"),  # an empty one, or componentize-py looks through the user's packages
        "RAYON_NUM_THREADS": "2",  # each takes memory
        "RUST_BACKTRACE": "0",
    } | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(scratch))
    try:
        done = subprocess.run(
            [*bare_python(), "-m", build.__name__, step], cwd=scratch, env=os.environ | environment,
            stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=BUILD_SECONDS,
        )  # fmt: skip
    except subprocess.TimeoutExpired:
        raise BuildError(f"it was not built after {BUILD_SECONDS // 60} minutes") from None
    if done.returncode:
        reason = " ".join(done.stderr.split())[-400:] or "its builder was ended, perhaps for want of memory"
        raise BuildError(f"it could not be built: {reason}")
    return done.stdout
