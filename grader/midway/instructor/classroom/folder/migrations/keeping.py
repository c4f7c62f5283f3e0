"""Where a rule has changed since format 3, makes the decisions that keep an older folder's marks. Each says why."""

from collections.abc import Iterator

from midway.base.text import number
from midway.instructor.classroom.folder.migrations.common import TYPED, Old
from midway.instructor.classroom.marks.deciding import Request, draft
from midway.instructor.classroom.marks.lateness import by_the_site, lateness
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.record import Decision
from midway.instructor.classroom.marks.term import Term
from midway.instructor.classroom.sites.gradebook import Lateness
from midway.instructor.handins.choice import real_work
from midway.instructor.handins.history import HandIn

Group = tuple[Person, ...]


def keeper(person: Person, term: Term, field: str, value: str, reason: str, handin: int = 0) -> Decision:
    why = f"This keeps the mark: {reason}"
    made = draft(person, Request("", field, value, handin), term)
    return made._replace(why=why, cells=(why,))  # with cells, its id is the same in a copy


def keep_files(old: Old, term: Term) -> Iterator[Decision]:
    """Days for an earlier hand-in used to keep that hand-in counting, whatever came or was chosen later."""
    for person in term.roster.people:
        decided, history, result = term.decided[person], person.history, old.result(person)
        find = next((each for each in history.all_finds if result and each.digest == result.source), None)
        if not (find and decided.days and history.origin and term.rules.late.deducts) or decided.score:
            continue
        name, handin = history.address(find)
        if decided.file:
            is_passed = decided.file.file != find.digest and decided.file.id not in old.unapplied
        else:
            is_return = history.place(history.origin.id) < handin  # to code from before those days
            is_passed = is_return and find not in history.finds and not term.rules.late.best_attempt
        if is_passed:
            made = keeper(person, term, "file", name, "the hand-in with the late_days counted", handin)
            yield made._replace(seen=made.seen | {person.keys[0]: made.handin})


def keep_days(old: Old, term: Term) -> Iterator[Decision]:
    """Gives days to the hand-ins after one that has them. They went by the download, and now need their own."""
    reason = "a later hand-in's days were taken from the download"
    for person in term.roster.people:
        days, history, result = term.decided[person].days, person.history, old.result(person)
        for file in filter(None, [result.source, result.entry] if result and days else []):
            if handin := origin_of(file, person, term):
                told = by_the_site(handin, file, person, term.timings, term.rules)
                is_later = all(history.place(id) < history.place(handin.id) for id in days)
                is_known = told.days is not None or not any(each.number for each in days.values())
                if is_later and is_known and not told.doubt:
                    yield keeper(person, term, "late_days", str(told.days or 0), reason, history.place(handin.id))


def origin_of(file: str, person: Person, term: Term) -> HandIn | None:
    chosen = term.decided[person].file
    if chosen and chosen.repair is not None and chosen.file == file:
        return person.history.source_of_copy(chosen.handin)
    return person.history.first_with(file)


def keep_shared_marks(old: Old, term: Term) -> Iterator[Decision]:
    """Partners used to share the higher mark, with any add or score. Now they share only the hand-in."""
    reason = "partners used to share adds and scores"
    for group in dict.fromkeys(group for group in term.groups.values() if len(group) > 1):
        earned = {each: points for each in group if (points := earned_by(each, group, old, term)) is not None}
        best = max(earned.values(), default=None)
        is_unsure = best is None or any(term.decided[each].score and is_hidden(each, earned) for each in group)
        for person, shared in old_shares(group, earned, term).items():
            own = term.decided[person]
            by_hand = [own.get(item) for item in term.rules.by_hand]
            if is_unsure and all(by_hand):
                score = shared + sum(each.number for each in by_hand if each)
                yield keeper(person, term, "score", number(score), reason)
            elif best is not None and round(max(0, best + (own.add.number if own.add else 0)) - shared, 6):
                yield keeper(person, term, "add", number(shared - best), reason)


def is_hidden(person: Person, earned: dict[Person, float]) -> bool:
    """Returns whether a score hid something about the work that a partner's mark would now depend on."""
    return bool(person.history.finds) and (person not in earned or len(person.history.handins) > 1)


def earned_by(person: Person, group: Group, old: Old, term: Term) -> float | None:
    """Returns what the file of the last run earned after its late penalty, with the group's best entry."""
    result, chosen = old.result(person), term.decided[person].file
    if result is None or result.auto is None:
        return None
    origin = origin_of(chosen.file if chosen else result.source, person, term)
    late = lateness(origin, result.source, term.decided[person], term.timings, term.rules) if origin else Lateness()
    if late.doubt and result.auto and term.rules.late.deducts:
        return None
    credit = max(old.credit.get(key, 0) for each in group for key in each.keys)
    return term.rules.late.after_penalty(result.auto, late.days or 0)[0] + credit


def old_shares(group: Group, earned: dict[Person, float], term: Term) -> dict[Person, float]:
    """Returns the mark before points by hand that the old rule gave each partner who has no score."""
    decided, rules = term.decided, term.rules
    adds = {person: each.number if (each := decided[person].add) else 0 for person in group}
    scores = {person: score for person in group if (score := decided[person].score)}
    before = dict(earned)
    for person, score in scores.items():
        if score.marker != TYPED:  # a typed mark was one student's alone
            by_hand = round(score.number * (1 - rules.auto_total / rules.total), 2)  # that part was not shared
            before[person], adds[person] = score.number - by_hand, 0
    own = {person: max(0, points + adds[person]) for person, points in before.items()}
    if not own:
        return {}
    lender = max(own, key=lambda person: (own[person], person in earned))
    borrowers = [each for each in group if each not in own and not real_work(each.history.finds)]
    for person in borrowers:  # a bonus or a deduction for both counted once
        own[person] = max(0, (before if adds[person] * adds[lender] > 0 else own)[lender] + adds[person])
    return {
        person: points if person in borrowers and adds[person] < 0 else max(own.values())
        for person, points in own.items()
        if person not in scores
    }
