"""What an output folder remembers between runs, as class.json holds it."""

import json
from dataclasses import dataclass, field
from typing import Any

from cattrs import Converter
from cattrs.cols import is_namedtuple, namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from midway.course.rubric import DEFAULT_ASSIGNMENT
from midway.instructor.classroom.marks.cells import CellMemory
from midway.instructor.classroom.marks.changes import Record
from midway.instructor.classroom.marks.rulings import Basis
from midway.instructor.classroom.sites.gradebook import Timing
from midway.instructor.handins.history import Download, HandIn

FILE = "class.json"
FORMAT = 3

CONVERTER = Converter()
# Named tuples are stored by field name, so that a field with a default can be added without a new format.
CONVERTER.register_structure_hook_factory(is_namedtuple, namedtuple_dict_structure_factory)
CONVERTER.register_unstructure_hook_factory(is_namedtuple, namedtuple_dict_unstructure_factory)
SENDER = override(rename="sender")  # what class.json calls a hand-in's submitter
CONVERTER.register_structure_hook(HandIn, make_dict_structure_fn(HandIn, CONVERTER, submitter=SENDER))
CONVERTER.register_unstructure_hook(HandIn, make_dict_unstructure_fn(HandIn, CONVERTER, submitter=SENDER))


@dataclass
class Remembered:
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
    column: str = ""
    handins: list[HandIn] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    bases: dict[str, Basis] = field(default_factory=dict)
    timings: dict[str, Timing] = field(default_factory=dict)
    cells: CellMemory = field(default_factory=CellMemory)
    records: list[Record] = field(default_factory=list)  # of the last run
    adjustments: str = ""  # the fingerprint of the adjustments files at the last run


def ledger_bytes(ledger: Ledger) -> bytes:
    return json.dumps({"format": FORMAT, **CONVERTER.unstructure(ledger)}).encode()


def ledger_from(data: dict[str, Any]) -> Ledger:
    return CONVERTER.structure(data, Ledger)
