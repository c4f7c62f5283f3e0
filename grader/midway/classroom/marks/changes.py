"""Compares each mark with the last run's, and says why it differs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from midway.classroom.marks.final import Mark, spelled
from midway.classroom.marks.inputs import Rules
from midway.classroom.names import Identity

NEW_FILE = "a new file"
ADJUSTMENT = "an adjustment"
RUBRIC = "the rubric"
CONDITIONS = {"rubric": RUBRIC, "seed": "the seed", "version": "midway's version", "sandbox": "a confined run"}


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


def record_of(mark: Mark, folder: str, conditions: dict[str, str], rules: Rules) -> Record:
    person, work, extra = mark.person, mark.work, mark.assessed.extra
    decided = mark.ruling.decided
    decisions = sorted(f"{each.column} {each.text}" for each in decided.decisions)
    decisions += sorted(partner.identity.key for partner in decided.partners)
    facts = conditions | {
        "work": person.history.work,
        "senders": " ".join(sorted(sender.identity.key for sender in person.senders)),
        "moved": " ".join(sorted(sender.identity.key for sender in person.moved)),
        "decisions": " ".join([*decisions, *decided.confirmations]),
        "repair": mark.ruling.chosen.digest if mark.ruling.chosen else "",
        "credit": repr(extra.credit.points if extra and extra.credit else 0.0),
        "total": number_fact(rules.total),
        "penalty": f"{number_fact(rules.percent_per_day)} {rules.due}" if rules.percent_per_day else "",
        "days": f"{work.lateness.days} {extra.lateness.days if extra else None}",
        "is_late": repr(bool(mark.lateness.late or mark.lateness.doubt)),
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
        """Their own, or else that of the sender whose hand-ins they now have."""
        moved = {name.key for sender in mark.person.moved for name in sender.names}
        keys = [key for key in mark.person.keys if key not in moved or mark.person.row is None]
        return next((self._by_key[key] for key in keys if key in self._by_key), None)

    def changes(self, now: dict[Mark, Record]) -> Iterator[str]:
        if not self._records:
            return
        before = {mark: self.record(mark) for mark in now}
        causes = {mark.person: causes_of(before[mark], record) for mark, record in now.items()}
        for mark, old in before.items():
            if (was := old.score if old else None) != mark.score:
                partners = mark.ruling.decided.partners
                own = causes[mark.person]
                shared = [f"{c} (partner {p.identity.name})" for p in partners for c in causes[p] if c not in own]
                is_upgraded = old and old.facts["version"] != now[mark].facts["version"]
                last_resort = CONDITIONS["version"] if is_upgraded else "the gradebook's list of students"
                why = ", ".join((own + shared if mark.score != mark.own else own) or shared) or last_resort
                yield f"{mark.label}: from {spelled(was)} to {spelled(mark.score)}; {why}."
        continued = set(map(id, before.values()))
        for old in (old for old in self._records if id(old) not in continued and old.score is not None):
            yield f"{old.identity.label}: from {spelled(old.score)} to no mark; that name is no longer a student's."


def causes_of(old: Record | None, new: Record) -> list[str]:
    if old is None:
        is_adjusted = new.facts["decisions"] or new.facts["moved"]
        brought = [NEW_FILE] if new.facts["work"] and not new.facts["moved"] else []
        return brought + ([ADJUSTMENT] if is_adjusted else [])
    changed = {name for name, value in new.facts.items() if old.facts.get(name, value) != value}
    is_regraded = old.auto != new.auto or "credit" in changed
    is_late = "True" in (old.facts.get("is_late"), new.facts["is_late"])
    causes = []
    if "work" in changed and (is_regraded or "days" in changed or old.status != new.status):
        causes.append(why_other_work(old, new, changed))
    if is_regraded and old.source == new.source:
        causes += [cause for name, cause in CONDITIONS.items() if name in changed]
    if ("total" in changed and old.score is not None) or ("penalty" in changed and is_late):
        causes.append(RUBRIC)
    if changed & {"decisions", "repair"}:
        causes.append(ADJUSTMENT)
    if not causes and is_late and "days" in changed:
        causes.append("the time of handing in")
    if not causes and None not in (old.auto, new.auto) and old.source != new.source:
        causes.append("another of their hand-ins now counts")
    if not causes and is_regraded and new.source:
        causes.append("its file was graded again")  # after a grader fault, or for a saved grade that was lost
    return list(dict.fromkeys(causes))


def why_other_work(old: Record, new: Record, changed: set[str]) -> str:
    if "moved" in changed:
        return ADJUSTMENT
    if old.team and old.team != new.team:
        return "a change of team"
    is_taken_away = not set(old.facts.get("senders", "").split()) <= set(new.facts["senders"].split())
    return "a hand-in that is no longer theirs" if is_taken_away else NEW_FILE
