"""From what the work earns to the final mark. Partners share the hand-in, and all later steps are each one's own."""

from dataclasses import dataclass
from typing import NamedTuple

from midway.base.text import number
from midway.instructor.classroom.marks.decisions import Decided
from midway.instructor.classroom.marks.inputs import Credit, MarkingRules
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.record import SHARED
from midway.instructor.classroom.marks.work import FAULT, GRADED, Assessment, Work
from midway.instructor.classroom.sites.gradebook import Lateness
from midway.instructor.handins.choice import NO_FILE

AWAITING = "awaiting points by hand"
DISPUTED = "markers disagree"


class Sum(NamedTuple):
    """Points, with the sentences that add up to them."""

    points: float
    steps: tuple[str, ...]

    def plus(self, points: float, *steps: str) -> "Sum":
        return Sum(round(self.points + points, 6), self.steps + steps)


@dataclass(frozen=True, eq=False)
class Mark:
    decided: Decided
    assessed: Assessment  # their own hand-ins
    group: list[Decided]  # they and their partners
    author: Decided  # of the work that counts, which may be a partner's
    shown: Work  # that work
    earned: float | None  # by that work and the challenge, before any points of the markers'
    by_hand: dict[str, float]  # without the items that they lack
    status: str
    score: float | None
    steps: tuple[str, ...]

    @property
    def person(self) -> Person:
        return self.decided.person

    @property
    def label(self) -> str:
        return self.person.identity.label

    @property
    def partners(self) -> list[Person]:
        return [each.person for each in self.group if each is not self.decided]

    @property
    def work(self) -> Work:
        return self.assessed.work

    @property
    def comment(self) -> str:
        return self.decided.text("comment")

    @property
    def credit(self) -> Credit | None:
        """The result of their own entry to the challenge."""
        return self.assessed.extra.credit if self.assessed.extra else None

    @property
    def lateness(self) -> Lateness:
        """The lateness of the work or of the entry to the challenge, whichever is later."""
        both = [self.shown.lateness, *([self.assessed.extra.lateness] if self.assessed.extra else [])]
        return max(both, key=lambda each: (bool(each.late), each.days or 0))

    @property
    def is_excused(self) -> bool:
        return self.lateness.is_extended or any(not each.number for each in self.decided.days.values())

    @property
    def is_listed(self) -> bool:
        """Somebody who is only in the gradebook is listed once a decision bears on their mark."""
        fields = {slot.field for slot in self.decided.in_force} - {"note", "gradebook"}
        return bool(self.person.submitters or fields or self.partners or self.decided.disputes)


def mark_of(decided: Decided, group: dict[Decided, Assessment], rules: MarkingRules) -> Mark:
    author, earned = shared_work(decided, group, rules)
    shown = group[author].work
    given = {item: each.number for item in rules.by_hand if (each := decided.get(item))}
    by_hand = {item: points for item, points in given.items() if points <= rules.by_hand[item]}
    if is_disputed(decided, list(group)):
        status, final = DISPUTED, Sum(0, shown.steps)
    elif decided.score:
        step = f"The instructor set the mark to {decided.score.value}."
        status, final = GRADED, Sum(decided.score.number, (*shown.steps[:1], step))
    elif earned is None:
        status, final = FAULT if shown.status == GRADED else shown.status, Sum(0, shown.steps)
    else:
        final = with_points_by_hand(with_add(earned, decided), by_hand, rules)
        status = GRADED if len(by_hand) == len(rules.by_hand) else AWAITING
    score, points = final.points if status == GRADED else None, earned.points if earned else None
    return Mark(decided, group[decided], list(group), author, shown, points, by_hand, status, score, final.steps)


def is_disputed(decided: Decided, group: list[Decided]) -> bool:
    """Returns whether markers disagree on something that this mark depends on."""
    shared = {rivals[0].field for each in group for rivals in each.disputes} & set(SHARED)
    fields = shared | ({rivals[0].field for rivals in decided.disputes} - {"comment", "gradebook"})
    return bool(fields) and not decided.score


def shared_work(decided: Decided, group: dict[Decided, Assessment], rules: MarkingRules) -> tuple[Decided, Sum | None]:
    """Returns whose work counts for a student, and what it earns with the challenge, if that is known.

    Partners have the best hand-in of any of them, and the best entry. On a tie, each has their own.
    """
    own, members = group[decided].work, [decided, *group]
    sums = {each: Sum(work.points, work.steps) for each in members if (work := group[each].work).points is not None}
    if not sums or (decided not in sums and own.status != NO_FILE):  # their own file may yet be the best
        return next((each for each in members if group[each].work.status != NO_FILE), decided), None
    author = max(sums, key=lambda each: sums[each].points)
    earned = sums[author]
    if author is not decided:
        earned = Sum(
            earned.points, (f"The hand-in of their partner {author.person.identity.name} counts.", *earned.steps)
        )
    extras = {each: extra for each in members if (extra := group[each].extra)}
    if rules.offers_credit and any(extra.credit is None for extra in extras.values()):
        return author, None
    if extras:
        entrant = max(extras, key=lambda each: extras[each].points)
        extra, name = extras[entrant], entrant.person.identity.name
        whose = [f"{name} entered the challenge."] if entrant is not decided and extra.points else []
        earned = earned.plus(extra.points, *whose, *extra.steps)
    counted = decided.person.history.counted
    best = round(counted.stamp.receipt.best * rules.auto_total, 2) if counted and counted.stamp.receipt else 0
    if best > earned.points and rules.late.best_attempt and not decided.file:  # the download lacks that attempt
        gain = best - earned.points
        earned = earned.plus(gain, f"An earlier submission counts, with {number(best)}. That adds {number(gain)}.")
    return author, earned


def with_add(earned: Sum, decided: Decided) -> Sum:
    if decided.add and (points := decided.add.number):
        earned = earned.plus(points, f"The instructor {'added' if points > 0 else 'took off'} {number(abs(points))}.")
    if earned.points < 0:
        return earned.plus(-earned.points, f"No mark goes below 0, which adds {number(-earned.points)}.")
    return earned


def with_points_by_hand(subtotal: Sum, given: dict[str, float], rules: MarkingRules) -> Sum:
    for item, points in given.items():
        name = rules.spellings[item]
        step = (
            f"{name.capitalize() if name.islower() else name} adds {number(points)} of {number(rules.by_hand[item])}."
        )
        subtotal = subtotal.plus(points, step)
    return subtotal


def lacking(mark: Mark, rules: MarkingRules) -> list[str]:
    """Returns the items that are still to be marked by hand. A score is the whole mark, and needs none."""
    return (
        []
        if mark.decided.score or mark.status == DISPUTED
        else [item for item in rules.by_hand if item not in mark.by_hand]
    )


def spelled(score: float | None) -> str:
    return "no mark" if score is None else number(score)


def headline(score: float | None, status: str, total: float) -> str:
    return f"No mark yet: {status}" if score is None else f"Final mark: {number(score)}/{number(total)}"
