"""Applies the late rule on Gradescope, to a submission and to the earlier ones in submission_metadata.json.

Gradescope is sure to pass on only the results of the latest earlier submission. So every result, a failed one too,
carries a note of all the attempts so far. `midway class` reads the same note in an export.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from midway.base.text import counted, number
from midway.course.rubric import Rubric
from midway.course.times import minutes_after, read_time

UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)
NO_TIMES = "Gradescope did not tell when this was due or submitted, so this score has no late penalty."
FIRST_TIME = "This is the same code as in an earlier submission, so the time of that one counts."
NO_RECORD = (
    "Gradescope kept no record of the code in {}. If this is the same code, its first time counts, "
    "so please tell your instructor."
)


class Scored(NamedTuple):
    """One part of an attempt, the main work or the challenge entry. Stored results rely on these field names."""

    file: str = ""  # the file's digest; "" if there is none, or it is not known
    points: float | None = None  # before any penalty; None if it was not graded
    wording: str = ""  # a digest that ignores the kind of line ends

    def is_same_code(self, other: "Scored") -> bool:
        return any(own and own == others for own, others in ((self.file, other.file), (self.wording, other.wording)))


class Attempt(NamedTuple):
    time: str  # as Gradescope spells it
    work: Scored
    entry: Scored
    out_of: float = 0  # the autograder's total at the time; 0 if that is not known
    has_note: bool = True  # if not, all that is known of it is its time and Gradescope's score


class AfterPenalty(NamedTuple):
    """What one part of an attempt earns, after the late rule."""

    minutes_late: int
    points: float
    steps: tuple[str, ...]


def with_history(results: dict[str, Any], attempts: list[Attempt], **more: object) -> dict[str, Any]:
    note = {"attempts": [each for each in attempts if each.has_note], **more}
    return results | {"extra_data": results.get("extra_data", {}) | {"midway": note}}


def with_late_rule(
    results: dict[str, Any], work: Scored, entry: Scored, metadata: Any, rubric: Rubric
) -> dict[str, Any]:
    """Returns the results with the note for the next submission, and any score replaced by the one that counts."""
    attempts = earlier_attempts(metadata)
    try:
        now = Attempt(metadata["created_at"], work, entry, rubric.auto_total)
        attempts = [now, *(each for each in attempts if instant_of(each.time) != instant_of(now.time))]
        due, is_extended = due_time(metadata)
        own_days = rubric.late.days(minutes_after(time_of(now.time), due))
        works, entries = after_penalties(attempts, due, rubric)
    except UNREADABLE:
        remark = f"\n{NO_TIMES}" if rubric.late.deducts and "score" in results else ""
        return with_history(results | {"output": results["output"] + remark}, attempts)
    own = round(works[0].points + entries[0].points, 6)
    counting = (rubric.late.attempt_that_counts(each, lambda part: part.points) for each in (works, entries))
    score = round(sum(each.points for each in counting), 6)
    if "score" in results:
        lines = [*works[0].steps, *(f"The challenge entry: {step}" for step in entries[0].steps if entry.points)]
        if rubric.late.deducts and rubric.late.days(works[0].minutes_late) < own_days:
            lines.insert(0, FIRST_TIME)
        if score > own:
            lines.append(f"This submission earns {number(own)}. An earlier one earns more, and counts instead.")
        if lines:
            lines.append(f"The score that counts is {number(score)}.")
        if works[0].steps and (unknown := unrecorded_before(attempts, works)):
            lines.append(NO_RECORD.format(counted(unknown, "earlier submission")))
        results = results | {"score": score, "output": "\n".join([results["output"], *lines])}
    return with_history(
        results,
        attempts,
        out_of=rubric.auto_total,
        work=work._asdict() | {"minutes_late": works[0].minutes_late},
        entry=entry._asdict() | {"minutes_late": entries[0].minutes_late},
        is_extended=is_extended,
        best=score if score > own else 0,
    )


def after_penalties(
    attempts: list[Attempt], due: datetime, rubric: Rubric
) -> tuple[list[AfterPenalty], list[AfterPenalty]]:
    """Returns what each attempt's work earns after the late rule, and likewise each attempt's entry.

    The same code sent again keeps its first time.
    """
    minutes = [minutes_after(time_of(each.time), due) for each in attempts]

    def count(parts: list[Scored]) -> Iterator[AfterPenalty]:
        for attempt, part, own in zip(attempts, parts, minutes, strict=True):
            first = min([own, *(late for other, late in zip(parts, minutes, strict=True) if other.is_same_code(part))])
            is_comparable = attempt.out_of in (0, rubric.auto_total)
            points = (part.points or 0) if is_comparable else 0
            yield AfterPenalty(first, *rubric.late.after_penalty(points, rubric.late.days(first)))

    return list(count([each.work for each in attempts])), list(count([each.entry for each in attempts]))


def unrecorded_before(attempts: list[Attempt], works: list[AfterPenalty]) -> int:
    """Counts the submissions whose code is not known, and whose time would lower the present one's penalty."""
    pairs = zip(attempts, works, strict=True)
    return sum(not each.has_note and work.minutes_late < works[0].minutes_late for each, work in pairs)


def due_time(metadata: Any) -> tuple[datetime, bool]:
    """Returns the latest due time that any member of the group has, and whether that is an extension."""
    common = metadata["assignment"]["due_date"]
    own = [(user.get("assignment") or {}).get("due_date") or common for user in metadata.get("users") or []]
    due = max(map(time_of, own or [common]))
    return due, due > time_of(common)


def earlier_attempts(metadata: Any) -> list[Attempt]:
    """Returns the earlier attempts, from every submission and note that Gradescope passes on.

    A submission's own note overrides a copy in a later one, which a rerun can leave out of date.
    """
    bare: dict[tuple[datetime, str], Attempt] = {}
    copied: dict[tuple[datetime, str], Attempt] = {}
    own: dict[tuple[datetime, str], Attempt] = {}
    for submission in (metadata or {}).get("previous_submissions") or []:
        with suppress(*UNREADABLE):
            time = submission["submission_time"]
            instant, score = instant_of(time), submission.get("score")
            bare[instant] = Attempt(time, Scored(points=float(score or 0)), Scored(), has_note=False)
            note = submission["results"]["extra_data"]["midway"]
            noted = {instant_of(each.time): each for each in noted_attempts(note, time, metadata)}
            copied |= noted
            own[instant] = noted[instant]
    return list((bare | copied | own).values())


def noted_attempts(note: Any, time: str, metadata: Any) -> Iterator[Attempt]:
    if "attempts" not in note:
        yield from attempts_in_old_note(note, time, due_time(metadata)[0])
        return
    for sent, work, entry, out_of, _ in note["attempts"]:
        yield Attempt(sent, Scored(*work), Scored(*entry), out_of)


def attempts_in_old_note(note: Any, time: str, due: datetime) -> Iterator[Attempt]:
    """Reads a note of midway 3.0, which has no history, but says how late its work and its entry first were.

    Each such first time becomes an ungraded attempt of its own, so that the same code still keeps it.
    """
    work, entry = (Scored(*map(note[part].get, Scored._fields)) for part in ("work", "entry"))
    yield Attempt(time, work, entry, note["out_of"])
    work_time, entry_time = (due + timedelta(minutes=note[part]["minutes_late"]) for part in ("work", "entry"))
    # Attempts are told apart by their times, so these two differ in their seconds, which lateness ignores.
    if work_time < time_of(time):
        yield Attempt(work_time.replace(second=1).isoformat(), work._replace(points=None), Scored())
    if entry_time < time_of(time):
        yield Attempt(entry_time.replace(second=2).isoformat(), Scored(), entry._replace(points=None))


def instant_of(text: str) -> tuple[datetime, str]:
    """Returns a key that identifies a submission's time in any zone. It adds the seconds, which `time_of` drops."""
    return time_of(text), text[17:19]


def time_of(text: str) -> datetime:
    if time := read_time(text):
        return time
    raise ValueError(text)
