"""Compares each mark with the last run's, and says why it differs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from midway.base.text import number
from midway.instructor.classroom.marks.final import Mark, Sum, lacking, spelled, with_points_by_hand
from midway.instructor.classroom.marks.inputs import MarkingRules
from midway.instructor.classroom.marks.people import Person
from midway.instructor.names import Identity

NEW_FILE = "a new file"
ADJUSTMENT = "an adjustment"
RUBRIC = "the rubric"
FAMILY = "a family or its data"
VERSION = "midway's version"
CONDITIONS = {"rubric": RUBRIC, "families": FAMILY, "seed": "the seed", "version": VERSION, "sandbox": "a confined run"}


@dataclass
class Record:
    """A mark as a run left it."""

    identity: Identity
    keys: list[str]
    folder: str
    status: str
    score: float | None
    auto: float | None
    source: str  # the digest of the file that its feedback is about
    facts: dict[str, str]  # all that it depends on. One that a record lacks counts as unchanged
    aliases: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    team: str = ""
    comment: str = ""
    entry: str = ""  # the digest of their entry to the challenge


def record_of(mark: Mark, folder: str, conditions: dict[str, str], rules: MarkingRules) -> Record:
    person, ruling, work, extra = mark.person, mark.ruling, mark.work, mark.assessed.extra
    added = sum(each.decision.value for each in ruling.adds)
    decisions = [ruling.score.decision.text] if ruling.score else [number(added)] if added else []
    penalties = [rules.late.after_penalty(100, each.lateness.days or 0)[0] for each in (work, extra) if each]
    facts = conditions | {
        "work": person.history.work,
        "senders": " ".join(sorted(submitter.identity.key for submitter in person.submitters)),
        "moved": " ".join(sorted(submitter.identity.key for submitter in person.moved)),
        "decisions": " ".join(decisions),
        "score": number_fact(ruling.score.basis.total) if ruling.score else "",
        "repair": ruling.chosen.digest if ruling.chosen else "",
        "credit": repr(extra.credit.points if extra and extra.credit else 0.0),
        "total": number_fact(rules.total),
        "late rule": f"{rules.late} {rules.due}",
        "late_days": " ".join(f"{decision.text} {handin}" for handin, decision in ruling.all_days.items()),
        "left": " ".join(number(left) for left in penalties if left < 100),  # of 100, after each late penalty
        "own": repr(mark.own),
        "partners": " ".join(sorted(partner.identity.key for partner in ruling.decided.partners)),
        "lifted": "yes" if mark.is_lifted else "",
        "by hand": ""
        if ruling.score
        else f"{with_points_by_hand(Sum(0, ()), ruling, rules).points} {lacking(ruling, rules)}",
    }
    auto, source = work.auto.score if work.auto else None, mark.shown.file.digest if mark.shown.file else ""
    record = Record(person.identity, person.keys, folder, mark.status, mark.score, auto, source, facts, person.aliases)
    record.steps, record.notes, record.team = list(mark.steps), mark.shown.notes, person.team
    record.comment, record.entry = mark.comment, extra.file if extra else ""
    return record


def number_fact(value: float) -> str:
    return repr(float(value))


class LastRun:
    def __init__(self, records: list[Record]) -> None:
        self._records = records
        self._by_key = {key: record for record in reversed(records) for key in record.keys}

    def record(self, mark: Mark) -> Record | None:
        """Their own, or else that of the submitter whose hand-ins they now have."""
        moved = {name.key for submitter in mark.person.moved for name in submitter.names}
        keys = [key for key in mark.person.keys if key not in moved or mark.person.row is None]
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def changes(self, now: dict[Mark, Record]) -> Iterator[str]:
        if not self._records:
            return
        before = {mark: self.record(mark) for mark in now}
        causes = {mark.person: causes_of(before[mark], record) for mark, record in now.items()}
        for mark, old in before.items():
            if (was := old.score if old else None) != mark.score:
                why = ", ".join(all_causes(mark, old, now[mark], causes))
                yield f"{mark.label}: from {spelled(was)} to {spelled(mark.score)}; {why}."
        continued = set(map(id, before.values()))
        for old in (old for old in self._records if id(old) not in continued and old.score is not None):
            yield f"{old.identity.label}: from {spelled(old.score)} to no mark; that name is no longer a student's."


def changed_facts(old: Record | None, new: Record) -> set[str]:
    if old is None:
        return {name for name, value in new.facts.items() if value}
    return {name for name, value in new.facts.items() if old.facts.get(name, value) != value}


def all_causes(mark: Mark, old: Record | None, new: Record, causes: dict[Person, list[str]]) -> list[str]:
    """`causes` has those of each person's own mark, which bear on this one only while it is the higher."""
    changed, found = changed_facts(old, new), causes[mark.person]
    if mark.is_lifted and "lifted" not in changed:
        found = []
    is_shared = mark.is_lifted or "lifted" in changed or mark.shown is not mark.work
    if not mark.ruling.score and (is_shared or ("own" in changed and not found)):
        theirs = [(cause, partner) for partner in mark.ruling.decided.partners for cause in causes[partner]]
        shared = [f"{cause} (partner {partner.identity.name})" for cause, partner in theirs if cause not in found]
        regrouping = "a change of partners" if any(each.group for each in mark.person.history.handins) else ADJUSTMENT
        found = found + ([regrouping] if "partners" in changed else shared)
    if old and "by hand" in changed and "score" not in changed:
        found = [*found, RUBRIC if "total" in changed else "points by hand"]
    last_resort = VERSION if "version" in changed else "the gradebook's list of students"
    return list(dict.fromkeys(found)) or [RUBRIC if old and changed & {"total", "late rule"} else last_resort]


def causes_of(old: Record | None, new: Record) -> list[str]:
    """Of a change in what somebody earns before partners share. Each is named only if its own step changed."""
    changed = changed_facts(old, new)
    if old is None:
        is_adjusted = changed & {"decisions", "moved", "repair", "late_days"}
        is_brought = "work" in changed and not changed & {"moved", "score"}
        return [cause for cause, holds in ((NEW_FILE, is_brought), (ADJUSTMENT, is_adjusted)) if holds]
    if "own" in old.facts and "own" not in changed:
        return []
    if new.facts["score"] or "score" in changed:
        return [ADJUSTMENT if changed & {"decisions", "score"} else RUBRIC]
    is_regraded = old.auto != new.auto or "credit" in changed
    is_retimed = "left" in changed or (old.facts.get("own") == "None") != (new.facts["own"] == "None")
    causes = []
    if "work" in changed and (is_regraded or is_retimed):
        causes.append(why_other_work(old, new, changed))
    if is_regraded and old.source == new.source:
        causes += [cause for name, cause in CONDITIONS.items() if name in changed]
    if "late rule" in changed and (is_retimed or old.source != new.source):
        causes.append(RUBRIC)
    if changed & {"decisions", "repair"} or ("late_days" in changed and (is_retimed or not causes)):
        causes.append(ADJUSTMENT)
    if not causes and None not in (old.auto, new.auto) and old.source != new.source:
        causes.append("another of their hand-ins now counts")
    if not causes and is_regraded and new.source:
        causes.append("its file was graded again")  # after a grader fault, or for a saved grade that was lost
    if not causes and is_retimed and new.source:
        causes.append("the time of handing in")
    return list(dict.fromkeys(causes))


def why_other_work(old: Record, new: Record, changed: set[str]) -> str:
    if "moved" in changed:
        return ADJUSTMENT
    if old.team and old.team != new.team:
        return "a change of team"
    is_taken_away = not set(old.facts.get("senders", "").split()) <= set(new.facts["senders"].split())
    return "a hand-in that is no longer theirs" if is_taken_away else NEW_FILE
