"""The history of a mark, for the staff: who decided what, and when."""

from datetime import datetime
from typing import NamedTuple

from midway.instructor.classroom.marks.record import Decision


class Event(NamedTuple):
    decision: Decision
    time: str  # by this machine's clock
    what: str
    is_replaced: bool


def events(decisions: list[Decision], handins: list[str], label: str) -> list[Event]:
    """Describes a student's decisions. `handins` has the ids of their hand-ins in order, and `label` is their own."""
    replaced = {id for each in decisions for id in each.replaces}
    told = []
    for each in decisions:
        time = datetime.fromisoformat(each.time).astimezone().strftime("%Y-%m-%d %H:%M")
        whose = "" if each.student.label == label else f", for {each.student.label}"
        handin = f", on hand-in {handins.index(each.handin) + 1}" if each.handin in handins and len(handins) > 1 else ""
        why = "".join(f". {text.rstrip('.')}" for text in (each.mistake, each.why) if text)
        told.append(Event(each, time, f"{each.field} {each.value}{whose}{handin}{why}", each.id in replaced))
    return told
