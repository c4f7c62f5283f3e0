"""Tells the build which files ship, by the same rule as a release: see midway/instructor/release/contents.py."""

import sys
from collections import ChainMap
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ShippedFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path[:0] = [str(Path(self.root, folder)) for folder in ("grader", "starter")]
        from midway.assignments import load_assignment
        from midway.base.errors import InputError
        from midway.course.rubric import ASSIGNMENTS
        from midway.instructor.release.contents import all_files

        try:
            each = [all_files(load_assignment(name=name)) for name in ASSIGNMENTS]
        except InputError as error:
            raise SystemExit(f"error: {error}") from None
        for name, path in ChainMap(*each).items():
            build_data["force_include"][str(path)] = place_in_wheel(name) if self.target_name == "wheel" else name


def place_in_wheel(name: str) -> str:
    """midway, solvers and puzzles can be imported. The rest of the kit travels along, for `midway release`."""
    importable = name.startswith(("grader/", "starter/solvers.py", "starter/puzzles/"))
    return name.partition("/")[2] if importable else f"midway/_kit/{name}"
