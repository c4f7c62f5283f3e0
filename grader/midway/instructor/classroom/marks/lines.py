"""A row of an adjustments file, and the mistakes that stop a run."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.text import one_line
from midway.instructor.classroom.directory import Unknown
from midway.instructor.handins.work_files import Find

MAIN_SHEET = "adjustments.csv"
NUMBER = re.compile(r"[-+]?([0-9]{1,6}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?0?[0-9])?")
MAX_ERRORS = 20


class Line(NamedTuple):
    sheet: str  # the file's name
    number: int
    cells: dict[str, str]  # those that are not empty
    repaired: Find | None = None  # the file at the path under `file`, if there is one
    name: str = ""  # which a marker goes by

    @property
    def place(self) -> str:
        return f"{self.sheet}, line {self.number}"


def apply_each(lines: Iterable[Line], apply: Callable[[Line], None], hint: str = "") -> None:
    """Any mistake stops the run, since marks without one of the decisions would be wrong.

    `hint` is for a student who is unknown.
    """
    errors, is_unknown = [], False
    for line in lines:
        try:
            if "student" not in line.cells:
                raise InputError("the student cell is empty")
            apply(line)
        except InputError as error:
            errors.append(one_line(f"{line.place}: {error}"))
            is_unknown |= isinstance(error, Unknown)
    if errors:
        raise InputError(
            "\n".join([*errors[:MAX_ERRORS], f"No mark was changed. {hint if is_unknown else ''}".strip()])
        )


def read_number(column: str, text: str) -> float:
    plain = re.sub("[\u2212\u2013]", "-", text).removeprefix("'")
    plain = re.sub(r"^([-+]) ", r"\1", plain)
    if not NUMBER.fullmatch(plain) or re.fullmatch(r"[-+]?[1-9][0-9]*,[0-9]{3}", plain):
        raise InputError(f"{column} must be a plain number such as 2 or 2.5, not {text!r}")
    value = float(plain.replace(",", "."))
    if value < 0 and column != "add":
        raise InputError(f"{column} cannot be negative, and is {text}")
    return value or 0.0  # not -0.0
