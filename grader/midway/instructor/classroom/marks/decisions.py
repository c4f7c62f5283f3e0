"""Gives each person the decisions about them, and says which of those are in force."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from midway.instructor.classroom.marks.people import Person, Roster
from midway.instructor.classroom.marks.record import NONE, Decision, agreed, cell_key, differ, standing


class Slot(NamedTuple):
    """The thing for which a student has one value."""

    field: str
    about: str = ""  # late_days are for one hand-in, and a decision on the gradebook is for one value of the cell


class Decided:
    """All the decisions about one person."""

    def __init__(self, person: Person, records: list[Decision]) -> None:
        self.person, self.records = person, records
        self.slots: dict[Slot, list[Decision]] = {}  # more than one stands if markers decided without seeing each other
        for decision in standing(records):
            self.slots.setdefault(self.slot_of(decision), []).append(decision)
        self.in_force = {slot: one for slot, rivals in self.slots.items() if (one := agreed(rivals))}
        self.disputes = [rivals for slot, rivals in self.slots.items() if slot.field != "note" and differ(rivals)]
        self.days = {slot.about: each for slot, each in self.in_force.items() if slot.field == "late_days"}
        self.score, self.add, self.file = self.get("score"), self.get("add"), self.get("file")

    @property
    def repairs(self) -> list[Decision]:
        """The repair that is in force, or those on which markers disagree."""
        return [each for each in self.slots.get(Slot("file"), []) if each.repair is not None]

    def get(self, field: str, about: str = "") -> Decision | None:
        return self.in_force.get(Slot(field, about))

    def text(self, field: str) -> str:
        """Returns the value of a field, or "". Markers' notes are never in dispute, so they are all returned."""
        rivals = self.slots.get(Slot(field), [])
        shown = [] if field != "note" and differ(rivals) else [each.value for each in rivals if each.value != NONE]
        return "\n".join(dict.fromkeys(shown))

    def slot_of(self, decision: Decision) -> Slot:
        if decision.field == "gradebook":
            return Slot(decision.field, cell_key(decision.value.partition(" ")[2]))
        if decision.field != "late_days":
            return Slot(decision.field)
        # An extension may be given before the work. And the same code sent again keeps its first hand-in's days.
        history = self.person.history
        return Slot(decision.field, history.standing_for(decision.handin or history.up_to(history.first_work).tip))


def allotted(roster: Roster, decisions: Iterable[Decision]) -> tuple[dict[Person, list[Decision]], list[Decision]]:
    """Sorts the decisions by person. Also returns those that are about nobody in the class now."""
    records, unused = defaultdict(list), []
    for decision in (each for each in decisions if each.field != "same_as"):
        people = roster.having(decision.student)
        for person in people:
            records[person].append(decision)
        if not people:
            unused.append(decision)
    return records, unused


def groups_of(roster: Roster, decided: dict[Person, Decided]) -> dict[Person, tuple[Person, ...]]:
    """Returns each person's group: they and their partners, whether a marker or the course site paired them."""
    groups: dict[Person, tuple[Person, ...]] = {person: (person,) for person in roster.people}
    first_in: dict[tuple[str, ...], Person] = {}
    for person in roster.people:
        decision, counted = decided[person].get("partner"), person.history.counted
        others = [each for who in decision.others for each in roster.having(who)] if decision else []
        if counted and counted.group:
            others.append(first_in.setdefault(counted.group, person))
        if others:
            group = tuple(dict.fromkeys(member for each in (person, *others) for member in groups[each]))
            groups.update(dict.fromkeys(group, group))
    return groups


def last_seen(decision: Decision, person: Person) -> str | None:
    """Returns the id of the person's last hand-in when the decision was made, or None if it did not bear on them."""
    return next((decision.seen[key] for key in person.keys if key in decision.seen), None)


def has_seen(decision: Decision | None, person: Person, handin: str) -> bool:
    last = last_seen(decision, person) if decision else None
    return person.history.place(last or "") >= person.history.place(handin)


def with_other_work(decision: Decision, group: list[Decided]) -> list[Person]:
    """Returns the members of a group whose work is no longer what the decision was made on.

    For one who became a partner only later, that is their work when they did.
    """
    pairings = [each for member in group if (each := member.get("partner"))]
    changed = []
    for person in (member.person for member in group):
        lasts = (last for each in (decision, *pairings) if (last := last_seen(each, person)) is not None)
        if (last := next(lasts, None)) is not None and person.history.up_to(last).work != person.history.work:
            changed.append(person)
    return changed
