"""Reads a cost that has a decimal point or a decimal comma, and perhaps its thousands marked."""

import re

from midway.base.errors import InputError
from midway.student.graph_files.table import REMEDY

NUMBER = r"[-+]?(?={0}?\d)([1-9]\d{{0,2}}([{1} ']\d{{3}})+|\d*)({0}\d*)?([eE][-+]?\d\d?)?"
SPELLINGS = {"point": re.compile(NUMBER.format(r"\.", ",")), "comma": re.compile(NUMBER.format(",", "."))}
TO_PYTHON = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}


def parse_cost(text: str, mark: str) -> float:
    """Parses a cost.

    `mark` ("point" or "comma") settles a cost that can be read either way. If it is "", such a cost raises InputError.
    """
    if text.isdecimal() and len(text) <= 100:
        return int(text)
    fitting = [name for name, spelling in SPELLINGS.items() if len(text) <= 100 and spelling.fullmatch(text)]
    values = {name: float(text.translate(TO_PYTHON[name])) for name in fitting}
    if not values:
        cause = f"the cost {text[:40]!r} is not a number" if text else "the cost is missing"
        raise InputError(f"{cause}. {REMEDY}")
    if mark not in values and len(set(values.values())) > 1:
        raise InputError(f"the cost {text!r} could be a decimal or thousands. Add --decimal point or --decimal comma")
    cost = values.get(mark, min(values.values()))
    if cost < 0:
        raise InputError(f"the cost {text} is negative. Write 0 or more, or delete the line")
    return int(cost) if cost.is_integer() else cost
