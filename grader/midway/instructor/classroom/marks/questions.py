"""The open questions about one mark, each with the decisions that answer it; and the decisions that do nothing."""

from collections.abc import Iterator, Sequence

from midway.base.text import number
from midway.instructor.classroom.marks.decisions import has_seen, last_seen, with_other_work
from midway.instructor.classroom.marks.final import DISPUTED, Mark, spelled
from midway.instructor.classroom.marks.inputs import MarkingRules
from midway.instructor.classroom.marks.lateness import (
    Timings,
    by_the_site,
    dated_later,
    in_days,
    latest_moment,
    site_word,
    tells_of_another,
)
from midway.instructor.classroom.marks.people import Roster
from midway.instructor.classroom.marks.record import FIELDS, NONE, Decision, cell_key
from midway.instructor.classroom.marks.work import (
    DAYS_UNKNOWN,
    FAULT,
    REPAIRED,
    Work,
    are_in_separate_folders,
    passed_over,
)
from midway.instructor.classroom.notices import DAYS, PATH, POINTS, STUDENT, Answer, Notice, Question, Remark, Topic
from midway.instructor.handins.choice import NO_FILE, REFUSED, UNCLEAR, of_kind
from midway.instructor.handins.history import HandIn
from midway.instructor.handins.work_files import Find

MAX_CHOICES = 8
SET_THE_MARK = Answer("to set the mark", "score", POINTS)
REPAIR = Answer("to grade a repaired or unpacked copy", "file", PATH)
KEEP = "to keep the file that counts now"
BY_SITE = "If the course site takes off a penalty itself, set by_site = true under [late] instead."
STAND, AS_WRITTEN, WITHDRAW = "to let it stand", "to let it stand as written", "to withdraw it"


class Asker:
    def __init__(self, mark: Mark, roster: Roster, rules: MarkingRules, timings: Timings) -> None:
        self._mark, self._roster, self._rules, self._timings = mark, roster, rules, timings
        self._decided, self._person, self._history = mark.decided, mark.person, mark.person.history

    def notices(self, last_downloaded: HandIn | None, site_score: float | None) -> Iterator[Notice]:
        yield from self._about_disputes()
        yield from self._about_outdated_points()
        yield from self._about_later_hand_ins()
        yield from self._about_the_sites_score(site_score)
        if self._mark.is_listed and not all(each.score for each in self._mark.group):
            yield from self._about_outdated_choices()
            yield from self._about_the_work()
            yield from self._about_lateness()
            yield from self._about_older_code(last_downloaded)
        yield from (Remark(Topic.DECISIONS, f"{self._mark.label}: {text}.") for text in self._remarks())

    def _ask(self, text: str, *answers: Answer) -> Question:
        return Question(f"{self._mark.label}{text}", self._roster.handles[self._person], answers)

    def _again(self, decision: Decision, purpose: str = STAND) -> Answer:
        """Returns the answer that makes the same decision on the work and the rubric as they are now."""
        handin = self._history.place(decision.handin) if decision.field in ("late_days", "file") else 0
        return Answer(purpose, decision.field, self._roster.spelled(decision), handin)

    def _files(self, finds: Sequence[Find], purpose: str = "to grade this file") -> list[Answer]:
        gradable = [each for each in finds if each.digest and each.kind != REPAIRED][:MAX_CHOICES]
        return [Answer(purpose, "file", *self._history.address(each)) for each in gradable]

    def _days_for(self, origin: HandIn | None) -> Answer:
        handin = self._history.place(origin.id) if origin else 0
        return Answer("0 if it was on time, or for an extension", "late_days", DAYS, handin)

    def _about_disputes(self) -> Iterator[Question]:
        for rivals in self._decided.disputes:
            answers = [self._again(each, f"as {each.marker} has it") for each in rivals]
            if rivals[0].field == "comment":
                answers.append(Answer("to keep both", "comment", "\n".join(e.value for e in rivals if e.value != NONE)))
            if rivals[0].field == "add":
                answers.append(Answer("to give another, such as for both", "add", POINTS))
            yield self._ask(f": {' and '.join(map(str, rivals))} disagree.", *answers)

    def _about_outdated_points(self) -> Iterator[Question]:
        mark, decided, worths = self._mark, self._decided, self._rules.by_hand
        points = [decided.score] if decided.score else [decided.add, *map(decided.get, worths)]
        for decision in filter(None, points):
            total = worths.get(decision.field, self._rules.total)
            changed = with_other_work(decision, mark.group)
            is_ahead = not self._history.finds and any(last_seen(decision, each) is None for each in mark.partners)
            purpose = STAND
            if decided.score and is_ahead:
                reason = "before they had a partner"
            elif changed:
                reason = "before their latest hand-in" if self._person in changed else "before a partner's latest"
            elif decision.total != total and decision.number:  # 0 is 0 of any total
                reason, purpose = f"out of {number(decision.total)}, and not {number(total)}", AS_WRITTEN
            else:
                continue
            auto = f" The autograder gives {number(mark.shown.auto.score)}." if mark.shown.auto else ""
            answers = [Answer("to change it", decision.field, POINTS), Answer(WITHDRAW, decision.field, NONE)]
            if decision.field not in worths or decision.number <= total:
                answers.insert(0, self._again(decision, purpose))
            why = f" {decision.why.rstrip('.')}." if decision.why else ""
            yield self._ask(f": {decision} was decided {reason}.{why} They have {spelled(mark.score)}.{auto}", *answers)

    def _about_outdated_choices(self) -> Iterator[Question]:
        history, file, partner = self._history, self._decided.file, self._decided.get("partner")
        if file and history.up_to(last_seen(file, self._person) or "").code != history.code:
            text = f": {file} was decided before their latest hand-in, which does not count yet."
            yield self._ask(text, self._again(file), Answer("to grade the latest", "file", NONE))
        codes = {each.person.history.code for each in self._mark.group if each.person.history.finds}
        if partner and len(codes) > 1 and (changed := with_other_work(partner, self._mark.group)):
            names = " and ".join(each.identity.label for each in changed)
            text = f": since {partner} was decided, {names} handed in code of their own. Partners share the best."
            yield self._ask(text, self._again(partner), Answer(WITHDRAW, "partner", NONE))

    def _about_the_work(self) -> Iterator[Question]:
        mark, work = self._mark, self._mark.assessed.unsettled
        is_awaited = self._decided.days and not self._history.handins  # an extension may come before the work
        if mark.status == FAULT:
            cause = "; ".join(work.notes) if work.status == FAULT else "an entry to the challenge was not judged"
            yield self._ask(f" has no mark: {FAULT} ({cause}). It is midway's own, so run this again.")
        elif mark.earned is None and mark.status != DISPUTED and mark.author is self._decided and not is_awaited:
            state = " has a partner who needs their work" if self._decided.score else " has no mark"
            yield self._ask(f"{state}: {self._told(work)}.{hint_for(work)}", *self._remedies(work))
        elif work.points is None and mark.work.points is not None:
            text = f" keeps a hand-in that earns {spelled(mark.work.points)}. Another has: {self._told(work)}."
            yield self._ask(text + hint_for(work), *self._remedies(work))

    def _told(self, work: Work) -> str:
        told = f"{work.status} ({'; '.join(work.notes)})"
        if work.origin and work.auto and len(self._history.handins) > 1:
            told += f", for hand-in {self._history.place(work.origin.id)}, which scores {number(work.auto.score)}"
        return told

    def _remedies(self, work: Work) -> list[Answer]:
        standing = [self._mark.work.file] if self._mark.work.file and self._mark.work.points is not None else []
        partner = Answer("to share a partner's hand-in", "partner", STUDENT)
        return {
            NO_FILE: [*self._files(self._history.finds), partner, REPAIR, SET_THE_MARK],
            UNCLEAR: [*self._files([*work.rivals, *standing]), SET_THE_MARK],
            REFUSED: [*self._files(standing), REPAIR, SET_THE_MARK],
            DAYS_UNKNOWN: [self._days_for(work.origin)],
        }.get(work.status, [])

    def _about_later_hand_ins(self) -> Iterator[Notice]:
        """Asks about a later hand-in that cannot count: one that no download has, or one with no work in it."""
        history, choices = self._history, list(filter(None, [self._decided.score, self._decided.file]))
        stay = self._files([self._mark.work.file] if self._mark.work.file else [], KEEP)
        stay = [self._again(self._decided.file, KEEP)] if self._decided.file else stay
        is_known = any(each.against == latest_moment(self._person) for each in choices)
        if tells_of_another(self._person, self._timings) and not is_known and not self._mark.partners:
            text = ": the gradebook tells of a later hand-in than any download has brought. Give a fresh download."
            yield self._ask(f"{text} If you have, they sent the same files again.", *stay, SET_THE_MARK)
        for note in passed_over(history) if history.counted and history.counted.code else ():
            last = history.handins[-1]
            is_the_stub = last.finds and list(last.finds) == of_kind(list(last.finds), "stub")
            if any(each.handin == last.id for each in self._decided.repairs):
                return
            if is_the_stub or any(has_seen(each, self._person, last.id) for each in choices):
                yield Remark(Topic.FILES, f"{self._mark.label}: {note}.")
            else:
                unpack = REPAIR._replace(handin=len(history.handins))
                yield self._ask(f": {note}.", *self._files(last.finds), *stay, unpack, SET_THE_MARK)

    def _about_the_sites_score(self, shown: float | None) -> Iterator[Question]:
        """Asks if a site that grades shows another score, since somebody may have regraded the work there."""
        mark = self._mark
        if shown is None or mark.earned is None:
            return
        cell = f"{number(shown)} in the download"  # and not a gradebook's cell that comes to hold the same
        if self._decided.get("gradebook", cell_key(cell)):
            return
        added = mark.earned + (self._decided.add.number if self._decided.add else 0)
        if round(shown, 2) not in (round(each, 2) for each in (mark.earned, added, mark.score) if each is not None):
            replaced = self._decided.score or self._decided.add
            purpose = "to take the site's" + (f", in place of {replaced}" if replaced else "")
            take = Answer(purpose, "add", number(shown - mark.earned))
            yield self._ask(
                f": the download shows a score of {number(shown)}, and midway gives the work {number(mark.earned)}.",
                take._replace(field="score", value=number(shown)) if self._decided.score else take,
                Answer("to keep midway's", "gradebook", f"replace {cell}"),
            )

    def _about_lateness(self) -> Iterator[Question]:
        extra, history, rule = self._mark.assessed.extra, self._history, self._rules.late
        if extra and extra.doubt and self._mark.assessed.unsettled.status != DAYS_UNKNOWN:
            text = f" has no credit for the challenge yet from an entry: {extra.doubt}."
            yield self._ask(text, self._days_for(extra.origin))
        for handin in (each for each in history.handins if each.id in self._decided.days and rule.deducts):
            days, told = (
                self._decided.days[handin.id],
                by_the_site(handin, "", self._person, self._timings, self._rules),
            )
            if days.number and site_word(told) not in ("", days.against) and told.days != in_days(days.number).days:
                text = f": since {days} was decided, the course site has come to say {site_word(told)}."
                yield self._ask(text, self._again(days), self._again(days, WITHDRAW)._replace(value=NONE))
        is_compared_there = history.counted and history.counted.stamp.receipt and rule.best_attempt
        if is_compared_there and self._decided.days and not self._decided.file:
            yield self._ask(
                ": late_days cannot reach the earlier submissions that the download lacks, and one of those may be the "
                "best. Grant the extension on the site instead, run its autograder again, and download again.",
                *self._files(history.finds, "if this one is the best"),
                SET_THE_MARK,
            )

    def _about_older_code(self, last: HandIn | None) -> Iterator[Notice]:
        """Asks about older files in the last download. It may be an old one, or the student may have gone back."""
        current, finds = self._history.counted, self._history.finds
        if last is None or current is None or self._decided.file or self._rules.late.best_attempt:
            return
        if later := dated_later(self._person, self._timings):
            text = ": the download given last counts, but the gradebook dates another of their hand-ins later."
            answers = self._files(later.finds, "for that later one") + self._files(finds, "for the one that counts now")
            yield self._ask(text, *answers)
        elif last.submitter.key == current.submitter.key and last.code - {each.digest or current.id for each in finds}:
            text = " has older files in the last download than in another, and the later ones count."
            answers = self._files(finds, "for the later one") + self._files(last.finds, "for the older one")
            question = self._ask(f"{text} They may have gone back to them.", *answers)
            can_be_chosen = last.group or last.stamp.receipt  # on Gradescope, students choose which one counts
            yield Remark(Topic.FILES, self._mark.label + text) if last.age and not can_be_chosen else question

    def _remarks(self) -> Iterator[str]:
        mark, total = self._mark, self._rules.total
        for decision in self._decided.in_force.values():
            if reason := self._why_idle(decision):
                yield f"{decision} is unused, because {reason}"
        extra = mark.assessed.extra.points if mark.assessed.extra else 0
        if mark.score is not None and mark.score > total + extra and (self._decided.score or self._decided.add):
            yield f"{spelled(mark.score)} is more than the total of {number(total)}"

    def _why_idle(self, decision: Decision) -> str:
        """Returns why a decision that is in force has no effect on the mark, or "" if it has one."""
        if decision.field == "partner":
            return "" if all(map(self._roster.having, decision.others)) else "that partner is no longer in the class"
        if decision.field == "late_days":
            if not self._rules.late.deducts:
                return "under the rubric's [late], midway takes nothing off"
            return "" if self._history.handins else "they have no hand-in of their own yet"
        if decision.field == "add" or decision.field in self._rules.by_hand:
            return "there is a score" if self._decided.score else ""
        return "" if decision.field in FIELDS else "the rubric no longer has that item"


def hint_for(work: Work) -> str:
    if work.status == DAYS_UNKNOWN:
        return f" {BY_SITE}"
    if are_in_separate_folders(work.rivals):
        return " If those folders are students, drop this name, and give the download again with --level."
    return ""
