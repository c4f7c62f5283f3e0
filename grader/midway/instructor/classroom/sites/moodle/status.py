"""How late a hand-in was, by the status in Moodle's worksheet. Only the status allows for extensions."""

import math
import re
from datetime import timedelta

from midway.course.times import read_time
from midway.instructor.classroom.sites.gradebook import Lateness, Timing
from midway.instructor.names import folded

# Moodle's words in English, German, French, Spanish, Portuguese, Italian and Dutch. Any other word leaves a doubt.
UNITS = {
    "year|jahr|an\\b|ans|año|ano|ann|jaar": timedelta(days=365),
    "day|tag|jour|día|dia|giorn|dag": timedelta(days=1),
    "hour|stunde|heure|hora|or[ae]|uur|uren": timedelta(hours=1),
    "min": timedelta(minutes=1),
    "se[ckg]|s\\b": timedelta(seconds=1),
}
LATE = re.compile(r"\blate\b|spät|retard|\btard|retraso|después|atras|ritardo|\blaat\b")
SUBMITTED = re.compile(r"submitted|(zur bewertung )?abgegeben|remis|enviad[oa]|submetido|consegnato|ingestuurd")


def timing(status: str, modified: str) -> Timing:
    """Returns the Timing of a worksheet row, from its status and its cell "Last modified (submission)"."""
    if not SUBMITTED.match(folded(status)):
        reasons = "the work is only a draft, the row is out of date, or midway cannot read it"
        said = f"says {status!r}, so {reasons}" if status else "has no status"
        return Timing("", Lateness(doubt=f"the worksheet {said}"))
    if time := read_time(modified):
        return Timing(time.isoformat(), lateness(status), time.isoformat(), is_dated=True)
    if re.search(r"\d", modified):
        return Timing(modified, lateness(status), is_dated=True)
    return Timing(status, lateness(status))


def lateness(status: str) -> Lateness:
    clauses = folded(status).split(" - ")
    is_extended = any(re.search(r"\d{4}", each) for each in clauses)  # only an extension has a year
    for clause in filter(LATE.search, clauses):
        if delay := duration(clause):
            # Moodle gives only the two largest units, so "1 day late" is anything up to 24 hours and 59 minutes.
            delay += timedelta(minutes=1 if delay.days else 0)
            return Lateness(True, delay.days + 1, "", math.ceil(delay / timedelta(minutes=1)), is_extended)
        return Lateness(True, None, f"the worksheet says {status!r}, and not by how many days")
    if any(re.search(r"\d", each) and not re.search(r"\d{4}|early", each) for each in clauses):
        return Lateness(doubt=f"midway cannot read the worksheet's {status!r}")
    return Lateness(False, 0, is_extended=is_extended)


def duration(text: str) -> timedelta | None:
    """Parses a duration such as "2 days 3 hours", or returns None if any number's unit is unknown."""
    total = timedelta()
    for count, word in re.findall(r"(\d{1,4}) ?(\D*)", text):
        span = next((span for unit, span in UNITS.items() if re.match(unit, word)), None)
        if span is None:
            return None
        total += int(count) * span
    return total
