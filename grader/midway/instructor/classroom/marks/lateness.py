"""How late a hand-in was: by a marker's decision, or else by what the course site tells."""

import math
from datetime import datetime, timedelta, timezone

from midway.course.times import minutes_after, read_time
from midway.instructor.classroom.marks.decisions import Decided
from midway.instructor.classroom.marks.inputs import MarkingRules
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.sites.gradebook import Lateness, Timing
from midway.instructor.handins.history import HandIn, History, Stamp

EARLIEST_ZONE = timezone(timedelta(hours=14))  # what is on time there is on time everywhere
Timings = dict[str, Timing]  # by timing_key: what the gradebook's row said when each hand-in was the latest


def timing_key(row_key: str, handin: HandIn) -> str:
    return f"{row_key} {handin.id}"


def timed_keys(person: Person) -> list[str]:
    """Returns the timing_key of each hand-in that came from the same site as the person's row."""
    if person.row is None or person.row.timing is None:
        return []
    own = person.row.identity
    return [timing_key(own.key, each) for each in person.history.handins if each.submitter.site == own.site]


def with_new_timings(people: list[Person], timings: Timings, downloaded: str) -> Timings:
    """Adds what each row says now. A row tells only of the latest hand-in, so it is kept with that one.

    `downloaded` is when the last download came, if it came alone. A row with a later time tells of other work.
    """
    known = dict(timings)
    for person in people:
        keys, timing = timed_keys(person), person.row.timing if person.row else None
        if not (keys and timing and timing.moment):
            continue
        is_of_other_work = keys[-1] in known or "" < downloaded < timing.time
        if same := [key for key in keys if key in known and known[key].moment == timing.moment]:
            known[same[0]] = timing  # an extension may have been granted since
        elif not (timing.is_dated and is_of_other_work):
            known[keys[-1]] = timing
    return known


def in_days(days: float) -> Lateness:
    """Part of a day counts as a day."""
    return Lateness(days > 0, max(0, math.ceil(days)))


def lateness(handin: HandIn, file: str, decided: Decided, timings: Timings, rules: MarkingRules) -> Lateness:
    """Returns how late a file was that came in this hand-in.

    Days are decided for one hand-in. An earlier hand-in was no later than that, and a later one needs its own days.
    """
    told, place = by_the_site(handin, file, decided.person, timings, rules), decided.person.history.place
    if own := decided.days.get(handin.id):
        return in_days(own.number)
    at_most = min((each.number for id, each in decided.days.items() if place(id) > place(handin.id)), default=math.inf)
    if at_most == 0 or (told.days is not None and at_most < told.days):
        return in_days(at_most)
    if at_most == math.inf and decided.days:
        site = f", and the course site says {site_word(told)}" if told.late is not None else ""
        return told._replace(days=None, doubt=f"the days were decided for an earlier hand-in{site}")
    if told == Lateness() and decided.days:
        return Lateness(doubt="a later hand-in was late, and nothing tells whether this one was")
    return told


def by_the_site(handin: HandIn, file: str, person: Person, timings: Timings, rules: MarkingRules) -> Lateness:
    told = (
        by_row(handin, person, timings)
        or by_receipt(handin, file, person.history)
        or by_name(stamp_of(handin, person), rules.due)
    )
    return (
        told if told.minutes is None else in_days(rules.late.days(told.minutes))._replace(is_extended=told.is_extended)
    )


def site_word(told: Lateness) -> str:
    """Returns in words what the course site says of a hand-in's lateness, or "" if it says nothing."""
    if told.days:
        return f"{told.days} days late" if told.days > 1 else "1 day late"
    return {True: "late", False: "on time", None: ""}[told.late]


def by_receipt(handin: HandIn, file: str, history: History) -> Lateness | None:
    """Goes by the kindest of the autograder's notes, since an extension may be granted between two downloads."""
    receipts = [each.stamp.receipt for each in history.handins if each.stamp.receipt]
    told = [(minutes, each.is_extended) for each in receipts for name, minutes in each.minutes_late if name == file]
    if own := handin.stamp.receipt:  # for a file that the site did not grade, such as a repaired copy
        told = told or [(own.minutes_late[0][1], own.is_extended)]
    return Lateness(minutes=min(told)[0], is_extended=min(told)[1]) if told else None


def stamp_of(handin: HandIn, person: Person) -> Stamp:
    """Returns the hand-in's stamp. One that has none takes that of a later download with the same code."""
    key = handin.submitter.key
    again = [each for each in person.history.handins if each.submitter.key == key and each.code & handin.code]
    return next((each.stamp for each in (handin, *again) if each.stamp != Stamp()), Stamp())


def by_name(stamp: Stamp, due: datetime | None) -> Lateness:
    if stamp.late is not None:
        return Lateness(True, None, "the download says LATE, and not by how many days") if stamp.late else in_days(0)
    time = read_time(stamp.time)
    if time and time.tzinfo and not (due and due.tzinfo):
        if due and not minutes_after(time, due.replace(tzinfo=EARLIEST_ZONE)):
            return in_days(0)
        return Lateness(doubt="the download's times are in UTC, so due in the rubric needs its offset, such as -04:00")
    if due and time:
        return Lateness(minutes=minutes_after(time, due))
    if due and (stamp.time or stamp.unread):
        return Lateness(doubt=f"midway cannot read the time {stamp.time or stamp.unread!r}")
    return Lateness()


def by_row(handin: HandIn, person: Person, timings: Timings) -> Lateness | None:
    keys, row = timed_keys(person), person.row
    if row is None or row.timing is None or (key := timing_key(row.identity.key, handin)) not in keys:
        return None
    if own := timings.get(key):
        since = [timings[each] for each in keys if each in timings and own.time and timings[each].time > own.time]
        return in_hindsight(own.lateness, [each.lateness for each in since])
    if not row.timing.moment:
        return row.timing.lateness
    later = [timings[each].lateness for each in keys[keys.index(key) :] if each in timings]
    if not later and tells_of_another(person, timings):
        later = [row.timing.lateness]
    if not later:
        return Lateness(doubt="the files have changed and the worksheet's row has not, so a fresh worksheet is needed")
    return in_days(0) if later[0].days == 0 else Lateness(doubt="the worksheet tells only of a later hand-in")


def in_hindsight(own: Lateness, later: list[Lateness]) -> Lateness:
    """Allows for a new due time, which a row shows only with the latest hand-in although it holds for them all."""
    on_time = [each for each in (own, *later) if each.days == 0]
    if not on_time and not own.is_extended and any(each.is_extended for each in later):
        return Lateness(doubt="an extension was granted after this hand-in")
    return next(iter(on_time), own)


def latest_moment(person: Person) -> str:
    """Returns when the person last handed in, by their row; or "" if the gradebook does not say."""
    return person.row.timing.moment if person.row and person.row.timing else ""


def tells_of_another(person: Person, timings: Timings) -> bool:
    """Returns whether the person's row tells of a later hand-in than any download has brought."""
    known = [timings[key] for key in timed_keys(person) if key in timings]
    timing = person.row.timing if person.row else None
    if not (timing and timing.is_dated) or any(each.moment == timing.moment for each in known):
        return False
    return timing.time >= known[-1].time if known else bool(timed_keys(person)) or not person.history.handins


def dated_later(person: Person, timings: Timings) -> HandIn | None:
    """Returns any hand-in that was downloaded before the one that counts, although its row gave it a later time."""
    history, row = person.history, person.row
    if row is None or history.counted is None:
        return None
    keys = {each: timing_key(row.identity.key, each) for each in history.handins if each.code}
    times = {each: timings[key].time for each, key in keys.items() if key in timings}
    latest = max(times, key=times.__getitem__, default=history.counted)
    is_later = latest.code != history.counted.code and times[latest] > (times.get(history.counted) or times[latest])
    return latest if is_later else None
