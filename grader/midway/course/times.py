"""Reads dates as downloads, worksheets and rubrics spell them. A date without a zone is in the course's time."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

MONTHS = "january february march april may june july august september october november december"
DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"([a-z]+ )?(?P<day>\d\d?)\.? (?P<month>[a-z]{3,})\.? (?P<year>\d{4})",
    r"([a-z]+ )?(?P<month>[a-z]{3,})\.? (?P<day>\d\d?) (?P<year>\d{4})",
)
CLOCK = (
    r"((t| | at )(?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)(:\d\d(\.\d+)?)?"
    r"( ?(?P<half>[ap])\.?m\.?)?( ?(?P<zone>z|[-+]\d\d:?\d\d))?)?"
)


def read_time(text: str) -> datetime | None:
    """Reads a date and time to the minute, or returns None. A bare date means 23:59.

    01/02/2026 could be in either month, so it is not read.
    """
    text = " ".join(text.lower().replace(",", " ").split())
    for match in filter(None, (re.fullmatch(date + CLOCK, text) for date in DATES)):
        hour, minute = int(match["hour"] or 23), int(match["minute"] or 59)
        if match["half"]:
            hour = hour % 12 + 12 * (match["half"] == "p")
        with suppress(ValueError):
            time = datetime(int(match["year"]), month_number(match["month"]), int(match["day"]), hour, minute)
            return time.replace(tzinfo=datetime.strptime(match["zone"].upper(), "%z").tzinfo) if match["zone"] else time
    return None


def minutes_after(time: datetime, due: datetime) -> int:
    """Returns the minutes by which `time` is later than `due`, or 0. A time with a zone needs a due time with one."""
    return max(0, (time - (due if time.tzinfo else due.replace(tzinfo=None))) // timedelta(minutes=1))


def month_number(text: str) -> int:
    """Returns the number of a month given as digits or as the start of its name, or 0 for an unknown name."""
    if text.isdecimal():
        return int(text)
    return next((at for at, month in enumerate(MONTHS.split(), 1) if month.startswith(text)), 0)
