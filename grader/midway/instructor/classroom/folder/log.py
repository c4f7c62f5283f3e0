"""The markers' logs in decisions/. The folder's decisions are the union of the files, so one may be given twice."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from cattrs.errors import BaseValidationError
from filelock import FileLock

from midway.base.errors import InputError
from midway.base.files import digest, read_bytes, write_whole
from midway.instructor.classroom.folder.ledger import CONVERTER, Ledger
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.record import NOBODY, NONE, WORDED, Decision
from midway.instructor.classroom.notices import Question
from midway.instructor.handins.listing import is_clutter

FOLDER = "decisions"
MAX_NAME = 60


class Parsed(NamedTuple):
    decisions: list[Decision]
    damaged: list[int]  # the numbers of the lines that are no decision


class Log:
    def __init__(self, root: Path, ledger: Ledger) -> None:
        self._root, self._scratch = root, Saved(root).scratch / "log"  # a log is written without the folder's lock
        self._scratch.mkdir(parents=True, exist_ok=True)
        self._handins = {"", *(handin.id for handin in ledger.handins)}
        self._files: dict[Path, tuple[tuple[int, int], Parsed]] = {}  # each with its time and size when it was read
        self._lock = FileLock(self._scratch / "lock")
        self.questions: list[Question] = []
        self.waiting: list[Decision] = []  # those in the logs that are not read

    def read(self) -> list[Decision]:
        """Returns the decisions in all the logs. Only a file that has changed since the last call is parsed again."""
        paths = [*(self._root / FOLDER).rglob("*"), *self._root.glob("*.jsonl")]
        self._files = {
            path: self._parsed(path) for path in sorted(paths) if path.is_file() and not is_clutter(path.name)
        }
        questions, waiting, decisions = [], [], []
        for path, (_, parsed) in list(self._files.items()):
            if trouble := self.trouble_with(parsed):
                questions.append(Question(f"{path.relative_to(self._root).as_posix()} {trouble}."))
            if self.fits(parsed):
                decisions += parsed.decisions
            else:
                waiting += parsed.decisions
        self.questions, self.waiting = questions, waiting
        return decisions

    def fits(self, parsed: Parsed) -> bool:
        return all(self._handins.issuperset(each.seen.values()) for each in parsed.decisions)

    def trouble_with(self, parsed: Parsed) -> str:
        if not self.fits(parsed):
            return (
                "is not read, because it has decisions on hand-ins that this folder lacks. Give the download that its "
                "marker had, or remove the file if it is another assignment's"
            )
        if parsed.damaged and not parsed.decisions:
            return "is not a log of decisions. Ask its marker for their file from decisions/, and remove this one"
        if parsed.damaged:
            return f"is damaged at line {parsed.damaged[0]}. Ask for it again, or delete that line"
        return ""

    def _parsed(self, path: Path) -> tuple[tuple[int, int], Parsed]:
        known = self._files.get(path)
        return known if known and known[0] == stamp(path) else (stamp(path), parse(read_bytes(path)))

    def add(self, decisions: Iterable[Decision]) -> None:
        """Appends each decision that no log has to its marker's. A kill leaves each file with all of them, or none."""
        with self._lock:
            self.read()
            logged = {each.id for _, parsed in list(self._files.values()) for each in parsed.decisions}
            by_file = defaultdict(list)
            for decision in (each for each in decisions if each.id not in logged):
                by_file[self._root / FOLDER / file_name(decision.marker)].append(decision)
            for path, new in by_file.items():
                before = self._parsed(path)[1] if path.exists() else Parsed([], [])
                old = read_bytes(path).removesuffix(b"\n") + b"\n" if path.exists() else b""
                write_whole(path, old + b"".join(map(line_of, new)), self._scratch)
                self._files[path] = stamp(path), before._replace(decisions=before.decisions + new)


def now() -> str:
    """Returns the time as a decision records it."""
    return datetime.now(timezone.utc).isoformat(timespec="microseconds")


def stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def checked_marker(name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        raise InputError(f"--as needs your name, in up to {MAX_NAME} characters, for the record of who decided what")
    return name


def file_name(marker: str) -> str:
    """Returns the name of a marker's log, which is legal on every system."""
    plain = re.sub(r"[^\w.-]+", "_", marker)[:MAX_NAME].strip(".")
    is_reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)?(\.|$)", plain, re.I)  # by Windows
    return f"{'_' if is_reserved else ''}{plain}.jsonl"


def line_of(decision: Decision) -> bytes:
    return json.dumps(CONVERTER.unstructure(decision)).encode() + b"\n"


def parse(content: bytes) -> Parsed:
    parsed = Parsed([], [])
    for number, line in enumerate(content.splitlines(), 1):
        try:
            if line.strip():
                parsed.decisions.append(checked(CONVERTER.structure(json.loads(line), Decision)))
        except (ValueError, TypeError, AttributeError, RecursionError, BaseValidationError):
            parsed.damaged.append(number)
    return parsed


def checked(decision: Decision) -> Decision:
    """Raises ValueError for a line that midway cannot have written."""
    datetime.fromisoformat(decision.time)
    is_sound = all(who.keys for who in (decision.student, *decision.others)) and 0 <= decision.deduction < math.inf
    if decision.value != NONE and decision.field not in WORDED:
        is_sound &= math.isfinite(decision.number) and (decision.number >= 0 or decision.field == "add")
    if decision.value not in (NONE, NOBODY) and decision.field in ("partner", "same_as"):
        is_sound &= bool(decision.others)
    if decision.repair is not None:
        is_sound &= decision.file == digest(decision.repaired_file)
    if not is_sound:
        raise ValueError(decision.id)
    return decision
