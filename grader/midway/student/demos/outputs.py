"""Makes sure, before anything is searched, that --svg and --html will destroy nothing."""

import argparse
import os
import sys
from pathlib import Path

from midway import KIT, PACKAGE
from midway.base.errors import InputError

PICTURE_SUFFIXES = (".svg", ".html", ".htm")
PICTURE_STARTS = (b"<svg ", b"<!doctype html>")


def check_outputs(options: argparse.Namespace) -> None:
    """Raises InputError if --svg or --html names an unsafe place to write. Every other path option is an input."""
    paths = {name: value for name, value in vars(options).items() if isinstance(value, Path)}
    outputs = {name: paths.pop(name) for name in ("svg", "html") if name in paths}
    for name, path in outputs.items():
        if reason := objection(path, list(paths.values())):
            raise InputError(f"--{name} {path}: {reason}. Choose another name, such as search.{name}")
        if getattr(options, "json", False) and is_standard_output(path):
            raise InputError(f"--{name} {path}: with --json, only the JSON goes to the standard output")
    if len(outputs) == 2 and same_file(*outputs.values()) and not options.svg.is_char_device():
        raise InputError(f"--svg and --html both name {options.html}. Give each a file of its own")


def objection(path: Path, inputs: list[Path]) -> str:
    real = Path(os.path.realpath(path))
    if any(same_file(path, other) for other in inputs):
        return "that would overwrite a file that this command reads"
    if ".py" in (path.suffix.lower(), real.suffix.lower()):
        return "that is the name of a Python source file"
    if path.is_dir():
        return "that is a folder"
    if not path.exists():
        return "" if real.parent.is_dir() else f"there is no folder {real.parent}"
    if any(same_file(path, own) for own in [*KIT.glob("starter/pictures/*"), *PACKAGE.rglob("*.html")]):
        return "that would overwrite one of the kit's own files"
    return "that would overwrite a file that is not a picture or a page" if holds_other_work(real) else ""


def holds_other_work(path: Path) -> bool:
    """Whether a file holds something other than a picture or a page.

    A picture's suffix is trusted, unless the file has other hard links: then its name says nothing of its contents.
    """
    if not path.is_file() or (path.suffix.lower() in PICTURE_SUFFIXES and path.stat().st_nlink == 1):
        return False
    with path.open("rb") as file:
        beginning = file.read(20)
    return bool(beginning) and not beginning.startswith(PICTURE_STARTS)


def same_file(a: Path, b: Path) -> bool:
    if a.exists() and b.exists():
        return a.samefile(b)
    return os.path.realpath(a).casefold() == os.path.realpath(b).casefold()  # many systems ignore case


def is_standard_output(path: Path) -> bool:
    return path.exists() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
