"""Which files make up the kit, and how to write a file so that it is never half there."""

import hashlib
import os
from pathlib import Path

from midway import KIT, PACKAGE

# An explicit list, so that a stray copy of the solution or a __pycache__ cannot get into a zip.
KIT_LISTING = {
    "starter": "HANDOUT.md bidirectional.py conftest.py solvers.py test_bidirectional.py",
    "starter/checks": """__init__.py cases.py conduct.py edits.py faults.py feedback.py grading.py judge.py
        local.py optimum.py output.py proxy.py record.py referee.py report.py rubric.py rubric.toml scoring.py
        seeded.py shrink.py smallgraph.py submission.py suite.py traps.py watchdog.py""",
    "starter/driver": """__init__.py attempt.py boards.py command.py graphs.py grids.py maps.py options.py
        replay.py single.py trials.py watching.py""",
    "starter/pictures": "astar.svg astar-wall.svg bfs.svg bfs-wall.svg cost.svg cost-wall.svg example.svg",
    "starter/puzzles": """__init__.py custom.py dice.py errors.py euclidean.py graph.py graphfile.py grid.py
        movingai.py tiles.py""",
    "starter/views": """__init__.py events.py layout.py player.css player.html player.js player.py
        recording.py scene.py svg.py text.py trace.py""",
    "demos": "replay.py",
    "demos/grid": "grid.py",
    "demos/shortcuts": "first_touch.py greedy.py",
    "demos/shortestpath": "euclidean.py example.csv graph.py test.py",
    "demos/tiles": "test.py tiles.py",
}
KIT_FILES = [f"{folder}/{name}" for folder, names in KIT_LISTING.items() for name in names.split()]

# Of starter/bidirectional.py. After editing the stub on purpose, put the new digest here.
STUB_DIGEST = "42f3da963032c9615cb82656dbb20ff2af99b640eb99671a4986650150604e22"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_stub(source: bytes) -> bool:
    return digest(source.replace(b"\r\n", b"\n")) == STUB_DIGEST


def package_files() -> list[Path]:
    return sorted(path for path in PACKAGE.rglob("*.py") if "_kit" not in path.relative_to(PACKAGE).parts)


def grader_version() -> str:
    """Changes whenever any code that takes part in a grade does."""
    kit = [KIT / name for name in KIT_FILES if name.endswith(".py") and name != "starter/bidirectional.py"]
    return digest(b"".join(path.read_bytes() for path in kit + package_files()))


def write_whole(path: Path, content: bytes, scratch: Path | None = None) -> None:
    """Write under another name in `scratch` (default: beside the file), then rename."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which a rename would replace
        path.write_bytes(content)
        return
    path = path.resolve()
    if path.exists() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / f".{os.getpid()}.partial"
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
