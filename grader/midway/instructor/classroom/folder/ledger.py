"""What an output folder remembers between runs, as class.json holds it."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cattrs import Converter
from cattrs.cols import is_namedtuple, namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from midway.course.rubric import DEFAULT_ASSIGNMENT
from midway.instructor.classroom.marks.cells import Uploaded
from midway.instructor.classroom.marks.changes import Result
from midway.instructor.classroom.marks.record import Decision
from midway.instructor.classroom.sites.gradebook import Timing
from midway.instructor.handins.history import Download, HandIn

FILE = "class.json"
FORMAT = 4

CONVERTER = Converter()
# Named tuples are stored by field name, so that a field with a default can be added without a new format.
CONVERTER.register_structure_hook_factory(is_namedtuple, namedtuple_dict_structure_factory)
CONVERTER.register_unstructure_hook_factory(is_namedtuple, namedtuple_dict_unstructure_factory)
# A decision is stored without the fields that have their default, which keeps a log's lines short.
CONVERTER.register_unstructure_hook(Decision, namedtuple_dict_unstructure_factory(Decision, CONVERTER, True))
SENDER = override(rename="sender")  # what class.json calls a hand-in's submitter
CONVERTER.register_structure_hook(HandIn, make_dict_structure_fn(HandIn, CONVERTER, submitter=SENDER))
CONVERTER.register_unstructure_hook(HandIn, make_dict_unstructure_fn(HandIn, CONVERTER, submitter=SENDER))


class Remembered(NamedTuple):
    """An input file: its path from the folder, and the digest of the copy that serves once it is gone."""

    path: str = ""
    copy: str = ""


@dataclass
class Ledger:
    seed: int
    written: dict[str, list[str]] = field(default_factory=dict)  # the digests of the files as midway wrote them
    assignment: str = DEFAULT_ASSIGNMENT
    rubric: Remembered = field(default_factory=Remembered)
    families: dict[str, str] = field(default_factory=dict)  # the digests of the files that the rubric names
    gradebook: Remembered = field(default_factory=Remembered)
    exported: int = 0  # when that export was saved, in nanoseconds
    newest_export: int = 0  # the same, of the newest that was ever given
    column: str = ""
    handins: list[HandIn] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    downloaded: str = ""  # when the last download came, by this machine's clock, if no export came with it
    timings: dict[str, Timing] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)  # a second copy, in case an older log replaces a newer
    uploaded: Uploaded = field(default_factory=Uploaded)
    results: list[Result] = field(default_factory=list)  # of the last run
    conditions: dict[str, str] = field(default_factory=dict)  # of the last run: the seed, the rubric and so on


def ledger_bytes(ledger: Ledger) -> bytes:
    return json.dumps({"format": FORMAT, **CONVERTER.unstructure(ledger)}).encode()


def ledger_from(data: dict[str, Any]) -> Ledger:
    return CONVERTER.structure(data, Ledger)
