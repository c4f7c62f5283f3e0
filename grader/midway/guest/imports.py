"""A student's `import`, which comes out the same whatever Python is behind it."""

import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from midway.guest.library import ADDED, added_after, may_exist_elsewhere, varies_by_python
from midway.guest.missing_modules import altered, member_of, missing_module
from midway.guest.rules import ForbiddenImport, Rules
from midway.guest.syntax import lines_with_a_fallback

_older: dict[str, ModuleType] = {}


def pose_as(minor: int) -> None:
    """From now on, hide from students what Python 3.`minor` does not have."""
    for name in ADDED:
        if newer := added_after(minor, name):
            _older[name] = altered(__import__(name), {}, newer)


class Importer:
    def __init__(self, source: bytes, filename: str) -> None:
        self._source = source
        self._filename = filename
        self._fallback_lines: set[int] | None = None

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] | None = (), level: int = 0
    ) -> ModuleType:
        package = name.partition(".")[0]
        if package != "solvers" and package not in sys.stdlib_module_names and not varies_by_python(name):
            raise ForbiddenImport(f"cannot import {name!r}: only solvers and the standard library are available")
        if level or package == "solvers":
            return __import__(name, globals, locals, fromlist, level)
        module = self._module(name, fromlist or ())
        missing = [each for each in fromlist or () if not each.startswith(("*", "__")) and not hasattr(module, each)]
        placeholders = {each: member_of(name, each) for each in missing if may_exist_elsewhere(name, each)}
        return altered(module, placeholders, set()) if placeholders and not self._has_fallback() else module

    def _module(self, name: str, fromlist: Sequence[str]) -> ModuleType:
        try:
            if Rules.in_force and varies_by_python(name):
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            module = __import__(name, fromlist=fromlist)
        except ImportError:
            package, _, part = name.partition(".")
            if self._has_fallback() or not (varies_by_python(name) or may_exist_elsewhere(package, part)):
                raise
            if fromlist or varies_by_python(package) or not part:
                return missing_module(name if fromlist else package)
            return altered(self._module(package, ()), {part: missing_module(name)}, set())
        if module.__name__ == "importlib":
            return altered(module, {"import_module": self._import_module}, set())
        if module.__name__ == "pdb":  # so that it does whatever breakpoint() does here: in a grade, nothing
            return altered(module, {"set_trace": breakpoint}, set())
        return _older.get(module.__name__, module)

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        return self(f"{package}{name}" if name.startswith(".") else name, fromlist=["__name__"])

    def _has_fallback(self) -> bool:
        """Whether the import under way is in a `try` with a fallback. It then fails, and gets no placeholder."""
        if self._fallback_lines is None:
            self._fallback_lines = lines_with_a_fallback(self._source)
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != self._filename:
            frame = frame.f_back
        return frame.f_lineno in self._fallback_lines
