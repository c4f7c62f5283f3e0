"""The saved/ folder, which only midway writes. Each file is named for what it holds, so it needs no lock."""

import json
from pathlib import Path
from typing import Any

from midway.base.errors import InputError
from midway.base.files import digest, write_whole


class Saved:
    def __init__(self, root: Path) -> None:
        self.folder = root / "saved"
        self.scratch = self.folder / "scratch"

    def keep(self, content: bytes) -> str:
        name = digest(content)
        write_whole(self.folder / "files" / name, content, self.scratch)
        return name

    def path(self, name: str) -> Path:
        path = self.folder / "files" / name
        if not path.is_file() or digest(path.read_bytes()) != name:
            raise InputError(f"{path} is missing or damaged. Restore it, or give the input that it came from again")
        return path

    def read(self, name: str) -> bytes:
        return self.path(name).read_bytes()

    def save(self, key: str, result: dict[str, Any]) -> None:
        """Caches a result that can be recomputed, such as a grade. The key must depend on the version of midway."""
        write_whole(self.folder / f"{key}.json", json.dumps(result).encode(), self.scratch)

    def has(self, key: str) -> bool:
        return (self.folder / f"{key}.json").exists()

    def load(self, key: str) -> Any:
        return json.loads((self.folder / f"{key}.json").read_bytes())
