"""Runs a script so that it can import only an unpacked kit, the standard library and the given libraries.

    python -S isolated.py KIT LIBRARIES SCRIPT ARGUMENT...

LIBRARIES is JSON: for each top-level module, the folder that has it.
"""

import json
import runpy
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class Libraries:
    """An import finder for the given libraries. Their folders stay off the path, since midway may be there too."""

    def __init__(self, folders: dict[str, str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folders[name]]) if name in self._folders else None


if __name__ == "__main__":
    kit, libraries, *sys.argv = sys.argv[1:]
    sys.path[0:1] = [str(Path(kit, "starter")), str(Path(kit, "grader"))]  # in place of this file's folder
    sys.meta_path.append(Libraries(json.loads(libraries)))
    runpy.run_path(sys.argv[0], run_name="__main__")
