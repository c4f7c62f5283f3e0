"""Packs student.zip and gradescope.zip."""

import io
import re
import secrets
import zipfile
from pathlib import Path

from tabulate import tabulate

from checks.rubric import Rubric, read_rubric
from checks.scoring import RULES
from midway import KIT, PACKAGE
from midway.files import KIT_FILES, is_stub, package_files, write_whole
from puzzles.errors import InputError, read_bytes
from views.text import number

TEMPLATES = Path(__file__).with_name("templates")


def release(out: Path, rubric_path: Path) -> list[Path]:
    rubric = read_rubric(rubric_path)
    kit = {name: read_bytes(KIT / name) for name in KIT_FILES}
    if not is_stub(kit["starter/bidirectional.py"]):
        raise InputError(
            f"{KIT / 'starter' / 'bidirectional.py'} is not the stub, and might give the answer away. Restore it."
        )
    kit["starter/HANDOUT.md"] = with_rubric(kit["starter/HANDOUT.md"].decode(), rubric).encode()

    student = kit | templates("student") | {"starter/checks/rubric.toml": read_bytes(rubric_path)}
    autograder = templates("gradescope") | {
        "rubric.toml": read_bytes(rubric_path),
        "seed.txt": f"{secrets.randbits(128)}\n".encode(),
        **{f"midway/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes() for path in package_files()},
        **{f"midway/_kit/{name}": content for name, content in kit.items() if name.endswith((".py", ".toml"))},
    }
    archives = {out / "student.zip": student, out / "gradescope.zip": autograder}
    for path, files in archives.items():
        write_whole(path, zipped(files))
    return list(archives)


def templates(folder: str) -> dict[str, bytes]:
    """With LF line ends, whatever a checkout on Windows made of them."""
    names = {
        "student": ["README.md", "pytest.ini", "requirements.txt"],
        "gradescope": ["requirements.txt", "run_autograder", "setup.sh"],
    }
    return {name: (TEMPLATES / folder / name).read_text(encoding="utf-8").encode() for name in names[folder]}


def with_rubric(handout: str, rubric: Rubric) -> str:
    """The handout must state the points and limits by which this class is graded."""
    rows = [[RULES[key].name, *(number(points[key]) for points in rubric.points.values())] for key in RULES]
    limits = {name: number(value) for name, value in rubric.limits.items()}
    blocks = {
        "points": tabulate(rows, ["Item", *rubric.points], "github") + f"\n\nThat is {number(rubric.total)} points.",
        "limits": f"- At most {limits['stall_seconds']} s without expanding a node or returning.\n"
        f"- At most {limits['style_seconds']} s for all the searches under one style.\n"
        f"- At most {limits['memory_mb']} MB of memory.",
    }
    for name, block in blocks.items():
        handout = with_block(handout, name, block)
    return handout


def with_block(document: str, name: str, block: str) -> str:
    """Replace what stands between <!-- name --> and <!-- /name -->."""
    return re.sub(
        rf"(<!-- {name} -->).*?(<!-- /{name} -->)", lambda m: f"{m[1]}\n{block}\n{m[2]}", document, flags=re.S
    )


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
