"""How late a hand-in was: by the instructor's word, by the gradebook's row, or by what the download tells."""

import math
from datetime import datetime, timedelta, timezone

from midway.course.times import minutes_after, read_time
from midway.instructor.classroom.marks.inputs import MarkingRules
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.rulings import Ruling
from midway.instructor.classroom.sites.gradebook import Lateness, Timing
from midway.instructor.handins.history import HandIn, History, Stamp

EARLIEST_ZONE = timezone(timedelta(hours=14))  # what is on time there is on time everywhere
Timings = dict[str, Timing]  # by timing_key: what the row said when each hand-in was the latest


def timing_key(row_key: str, handin: HandIn) -> str:
    return f"{row_key} {handin.id}"


def timed_keys(person: Person) -> list[str]:
    """Of the hand-ins that their row can tell of."""
    if person.row is None or person.row.timing is None:
        return []
    own = person.row.identity
    return [timing_key(own.key, each) for each in person.history.handins if each.submitter.site == own.site]


def with_new_timings(people: list[Person], timings: Timings) -> Timings:
    """A row tells only of the latest hand-in, so it is remembered with the one that it came with."""
    known = dict(timings)
    for person in people:
        keys, timing = timed_keys(person), person.row.timing if person.row else None
        if not (keys and timing and timing.moment):
            continue
        if same := [key for key in keys if key in known and known[key].moment == timing.moment]:
            known[same[0]] = timing  # an extension may have been granted since
        elif keys[-1] not in known or not timing.is_dated:
            known[keys[-1]] = timing
    return known


def in_days(days: float) -> Lateness:
    """Part of a day counts as a day."""
    return Lateness(days > 0, max(0, math.ceil(days)))


def lateness(
    handin: HandIn, file: str, person: Person, ruling: Ruling, timings: Timings, rules: MarkingRules
) -> Lateness:
    """Of the file that came in that hand-in."""
    told = (
        by_row(handin, person, timings)
        or by_receipt(handin, file, person.history)
        or by_name(stamp_of(handin, person), rules.due)
    )
    if told.minutes is not None:
        told = in_days(rules.late.days(told.minutes))._replace(is_extended=told.is_extended)
    return by_decision(handin, person.history, ruling, told) or told


def by_decision(handin: HandIn, history: History, ruling: Ruling, told: Lateness) -> Lateness | None:
    """Days are for one hand-in. Of an earlier one they say only that it was no later."""
    days, place = {id: decision.value for id, decision in ruling.all_days.items()}, history.place
    # When its due date moves, Canvas gives the same upload under another name.
    renamed = [each for each in history.handins if handin.upload and each.upload == handin.upload]
    if own := [days[each.id] for each in (handin, *renamed) if each.id in days]:
        return in_days(own[0])
    at_most = min((value for id, value in days.items() if place(id) > place(handin.id)), default=math.inf)
    if at_most == 0 or (told.days is not None and at_most < told.days):
        return in_days(at_most)
    if told == Lateness() and any(days.values()):
        return Lateness(doubt="another of their hand-ins was late, and nothing tells whether this one was")
    return None


def by_receipt(handin: HandIn, file: str, history: History) -> Lateness | None:
    """An extension may have been granted between two downloads, so the kindest receipt counts."""
    receipts = [each.stamp.receipt for each in history.handins if each.stamp.receipt]
    told = [(minutes, each.is_extended) for each in receipts for name, minutes in each.minutes_late if name == file]
    if own := handin.stamp.receipt:  # for a file that the site did not grade, such as a repaired copy
        told = told or [(own.minutes_late[0][1], own.is_extended)]
    return Lateness(minutes=min(told)[0], is_extended=min(told)[1]) if told else None


def stamp_of(handin: HandIn, person: Person) -> Stamp:
    """If it came with none, that under which its site gave the same code again."""
    again = [
        each
        for each in person.history.handins
        if each.submitter.key == handin.submitter.key and each.code & handin.code
    ]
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
    if not later:
        return Lateness(doubt="the files have changed and the worksheet's row has not, so a fresh worksheet is needed")
    return in_days(0) if later[0].days == 0 else Lateness(doubt="the worksheet tells only of a later hand-in")


def in_hindsight(own: Lateness, later: list[Lateness]) -> Lateness:
    """A row shows a new due time only with the latest hand-in, though it holds for the earlier ones too."""
    on_time = [each for each in (own, *later) if each.days == 0]
    if not on_time and not own.is_extended and any(each.is_extended for each in later):
        return Lateness(doubt="an extension was granted after this hand-in")
    return next(iter(on_time), own)


def tells_of_another(person: Person, timings: Timings) -> bool:
    """Whether their row dates a hand-in that no download has brought, and makes it more or less late."""
    known = [timings[key] for key in timed_keys(person) if key in timings]
    timing = person.row.timing if person.row else None
    if not (known and timing and timing.moment) or any(each.moment == timing.moment for each in known):
        return False
    return timing.lateness != known[-1].lateness and timing.time >= known[-1].time


def dated_later(person: Person, timings: Timings) -> HandIn | None:
    """A hand-in that was given before the one that counts, though its row gave it a later time."""
    history, row = person.history, person.row
    if row is None or history.counted is None:
        return None
    keys = {each: timing_key(row.identity.key, each) for each in history.handins if each.code}
    times = {each: timings[key].time for each, key in keys.items() if key in timings}
    latest = max(times, key=times.__getitem__, default=history.counted)
    is_later = latest.code != history.counted.code and times[latest] > (times.get(history.counted) or times[latest])
    return latest if is_later else None
