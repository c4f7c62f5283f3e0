"""From what the work earns to the final mark: the challenge, the instructor's points, partners and markers."""

from dataclasses import dataclass
from typing import NamedTuple

from midway.base.text import number
from midway.instructor.classroom.marks.inputs import Credit, MarkingRules
from midway.instructor.classroom.marks.lines import MAIN_SHEET
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.rulings import Ruling, Tied
from midway.instructor.classroom.marks.work import FAULT, GRADED, Assessment, Work
from midway.instructor.classroom.sites.gradebook import Lateness
from midway.instructor.handins.choice import NO_FILE

AWAITING = "awaiting points by hand"


class Dossier(NamedTuple):
    """All that bears on one person's own mark."""

    person: Person
    ruling: Ruling
    assessed: Assessment


class Sum(NamedTuple):
    """Points, with the sentences that add up to them."""

    points: float
    steps: tuple[str, ...]

    def plus(self, points: float, *steps: str) -> "Sum":
        return Sum(round(self.points + points, 6), self.steps + steps)


@dataclass(frozen=True, eq=False)
class Mark:
    person: Person
    ruling: Ruling
    assessed: Assessment
    status: str
    score: float | None
    own: float | None  # before partners share, and without points by hand
    steps: tuple[str, ...]
    shown: Work  # what the feedback is about: their own work, or a partner's if they have none
    is_lifted: bool = False  # to a partner's higher mark

    @property
    def label(self) -> str:
        return self.person.identity.label

    @property
    def work(self) -> Work:
        return self.assessed.work

    @property
    def comment(self) -> str:
        return "\n".join(self.ruling.decided.comments)

    @property
    def credit(self) -> Credit | None:
        """For their own entry to the challenge."""
        return self.assessed.extra.credit if self.assessed.extra else None

    @property
    def lateness(self) -> Lateness:
        """That of the work or of the entry to the challenge, whichever is later."""
        both = [self.work.lateness, *([self.assessed.extra.lateness] if self.assessed.extra else [])]
        return max(both, key=lambda each: (bool(each.late), each.days or 0))

    @property
    def is_listed(self) -> bool:
        """Somebody who is only in the gradebook gets a line once there is a decision about them."""
        decided = self.ruling.decided
        return bool(self.person.submitters or decided.decisions or decided.partners or decided.comments)


def marks_of(group: list[Dossier], rules: MarkingRules) -> list[Mark]:
    """For a student alone, or for partners."""
    earned = {each.person: earned_by(each, group, rules) for each in group}
    own = {each.person: with_adds(subtotal, each.ruling) for each in group if (subtotal := earned[each.person])}
    lender = best(group, own)
    for each in group:
        if lender and each.person not in own and each.assessed.work.status == NO_FILE:
            own[each.person] = borrowed(each, lender, earned[lender.person] or own[lender.person], own[lender.person])
    highest = best(group, own)
    marks = []
    for each in group:
        work, subtotal = each.assessed.work, own.get(each.person)
        if subtotal is None or highest is None:
            status = FAULT if work.status == GRADED else work.status
            marks.append(Mark(*each, status, None, None, work.steps, work))
        elif each.ruling.score:
            final = set_by_hand(each.ruling.score, work, rules.total)
            marks.append(Mark(*each, GRADED, final.points, subtotal.points, final.steps, work))
        else:
            higher = shared(each, subtotal, highest, own[highest.person])
            final = with_points_by_hand(higher, each.ruling, rules)
            status, score = (AWAITING, None) if lacking(each.ruling, rules) else (GRADED, final.points)
            shown = lender.assessed.work if lender and work.status == NO_FILE else work
            marks.append(Mark(*each, status, score, subtotal.points, final.steps, shown, higher != subtotal))
    return marks


def earned_by(dossier: Dossier, group: list[Dossier], rules: MarkingRules) -> Sum | None:
    """Before any add. Partners have the credit of the best entry that any of them handed in."""
    work = dossier.assessed.work
    if score := dossier.ruling.score:  # a partner does not share the part of it that stands for points by hand
        points = score.points(rules.total)
        return Sum(points, ()).plus(-round(points * (1 - rules.auto_total / rules.total), 2))
    extras = [(each, each.assessed.extra) for each in (dossier, *group) if each.assessed.extra]
    if work.points is None or (rules.offers_credit and any(extra.credit is None for _, extra in extras)):
        return None
    subtotal = Sum(work.points, work.steps)
    if extras:
        author, extra = max(extras, key=lambda pair: pair[1].points)
        name = author.person.identity.name
        whose = [] if author is dossier or not extra.points else [f"{name} entered the challenge."]
        subtotal = subtotal.plus(extra.points, *whose, *extra.steps)
    return with_best_at_the_site(subtotal, dossier, rules)


def with_best_at_the_site(subtotal: Sum, dossier: Dossier, rules: MarkingRules) -> Sum:
    """The best attempt may be one whose files the download does not hold."""
    counted = dossier.person.history.counted
    best = round(counted.stamp.receipt.best * rules.auto_total, 2) if counted and counted.stamp.receipt else 0
    if best <= subtotal.points or dossier.ruling.file or not rules.late.best_attempt:
        return subtotal
    gain = best - subtotal.points
    return subtotal.plus(gain, f"An earlier submission counts, with {number(best)}. That adds {number(gain)}.")


def set_by_hand(score: Tied, work: Work, total: float) -> Sum:
    points = score.points(total)
    return Sum(points, (*work.steps[:1], f"The instructor set the mark to {number(points)}{rescaled(score, total)}."))


def rescaled(tied: Tied, total: float) -> str:
    given, then = tied.decision.value, tied.basis.total
    return f", which was {number(given)} of {number(then)} under an earlier rubric" if then != total else ""


def with_points_by_hand(subtotal: Sum, ruling: Ruling, rules: MarkingRules) -> Sum:
    """They come last, so that neither lateness nor a partner bears on them."""
    for item, tied in ruling.by_hand.items():
        worth = rules.by_hand[item]
        words = f"{number(tied.points(worth))} of {number(worth)}{rescaled(tied, worth)}"
        subtotal = subtotal.plus(tied.points(worth), f"{item.replace('_', ' ').capitalize()} adds {words}.")
    return subtotal


def lacking(ruling: Ruling, rules: MarkingRules) -> list[str]:
    """The items that are still to be marked by hand. A score is the whole mark, and needs none."""
    return [] if ruling.score else [item for item in rules.by_hand if item not in ruling.by_hand]


def with_adds(subtotal: Sum, ruling: Ruling) -> Sum:
    if ruling.score:
        return subtotal
    for decision, _ in (each for each in ruling.adds if each.decision.value):
        sheet, points = decision.line.sheet, decision.value
        change = f"{'added' if points > 0 else 'took off'} {number(abs(points))}"
        step = f"The instructor {change}." if sheet == MAIN_SHEET else f"A marker {change} ({sheet})."
        subtotal = subtotal.plus(points, step)
    if subtotal.points < 0:
        return subtotal.plus(-subtotal.points, f"No mark goes below 0, which adds {number(-subtotal.points)}.")
    return subtotal


def best(group: list[Dossier], sums: dict[Person, Sum]) -> Dossier | None:
    """On a tie, one who has a file to show."""
    scored = [each for each in group if each.person in sums]
    return max(scored, key=lambda each: (sums[each.person].points, bool(each.assessed.work.file)), default=None)


def borrowed(dossier: Dossier, lender: Dossier, earned: Sum, own: Sum) -> Sum:
    """A partner who handed in nothing has the other's mark. A bonus or a deduction for both counts once."""
    added, added_to_lender = (sum(add.decision.value for add in each.ruling.adds) for each in (dossier, lender))
    start = earned if added * added_to_lender > 0 else own
    source = "The autograder's part of the mark set for" if lender.ruling.score else "The work of"
    step = f"{source} their partner {lender.person.identity.name} gave {number(start.points)}."
    return with_adds(Sum(start.points, (step,)), dossier.ruling)


def shared(dossier: Dossier, own: Sum, highest: Dossier, most: Sum) -> Sum:
    """Points that were taken off a partner who handed in nothing stay off."""
    is_docked = dossier.assessed.work.status == NO_FILE and any(add.decision.value < 0 for add in dossier.ruling.adds)
    if is_docked or most.points <= own.points:
        return own
    gain, name = round(most.points - own.points, 6), highest.person.identity.name
    step = f"Partners share the higher mark, which is that of {name}: {number(most.points)}. That adds {number(gain)}."
    return own.plus(gain, step)


def spelled(score: float | None) -> str:
    return "no mark" if score is None else number(score)


def headline(score: float | None, status: str, total: float) -> str:
    return f"No mark yet: {status}" if score is None else f"Final mark: {number(score)}/{number(total)}"
