"""The open questions about one mark, each with the rows that answer it; and the decisions that did nothing."""

from collections.abc import Iterator, Sequence

from midway.base.text import counted, number
from midway.instructor.classroom.marks.decisions import Decision, exact_names
from midway.instructor.classroom.marks.final import Mark, spelled
from midway.instructor.classroom.marks.inputs import MarkingRules
from midway.instructor.classroom.marks.lateness import Timings, dated_later, in_days, tells_of_another
from midway.instructor.classroom.marks.rulings import Tied, partners_work
from midway.instructor.classroom.marks.work import DAYS_UNKNOWN, FAULT, Work, are_in_separate_folders, passed_over
from midway.instructor.classroom.notices import Answer, Notice, Question, Remark, Topic
from midway.instructor.handins.choice import NO_FILE, REFUSED, UNCLEAR
from midway.instructor.handins.history import HandIn
from midway.instructor.handins.work_files import Find

MAX_CHOICES = 8


class Asker:
    def __init__(self, mark: Mark, handle: str, rules: MarkingRules) -> None:
        """`handle` is what to write under student."""
        self._mark, self._handle, self._rules = mark, handle, rules
        self._ruling, self._history = mark.ruling, mark.person.history

    def notices(self, last_downloaded: HandIn | None, timings: Timings) -> Iterator[Notice]:
        yield from self._about_outdated_decisions()
        if not self._ruling.score:
            yield from self._about_disputes()
            yield from self._about_the_work()
            yield from self._about_lateness(timings)
            yield from self._about_attempts_at_the_site()
            yield from self._about_older_code(last_downloaded, timings)
        if self._history.counted and self._history.counted.code:
            yield from (Remark(Topic.FILES, f"{self._mark.label}: {note}.") for note in passed_over(self._history))
        yield from (Remark(Topic.DECISIONS, text) for text in self._remarks())

    def _answer(self, purpose: str, **cells: str) -> Answer:
        return Answer(purpose, {"student": self._handle, **cells})

    def _files(self, finds: Sequence[Find], purpose: str = "to grade this file") -> list[Answer]:
        gradable = [each for each in finds if each.digest][:MAX_CHOICES]
        return [self._answer(purpose, file=name) for name in exact_names(gradable, self._history)]

    def _about_outdated_decisions(self) -> Iterator[Question]:
        mark, ruling, history = self._mark, self._ruling, self._history
        points = [ruling.score] if ruling.score else [*ruling.adds, *ruling.by_hand.values()]
        on_other_work = [each for each in points if self._is_on_other_work(each)]
        on_other_work += [] if ruling.score else mark.assessed.outdated
        worths, total = self._rules.by_hand, self._rules.total
        scalable = [each for each in points if each.decision.value]  # 0 is 0 of any total
        on_other_total = [each for each in scalable if each.basis.total != worths.get(each.decision.column, total)]
        whose = "their or a partner's" if ruling.decided.partners else "their"
        reasons = [f"{each.decision} was decided before {whose} latest hand-in" for each in on_other_work]
        reasons += [f"{each.decision} was decided out of {number(each.basis.total)}" for each in on_other_total]
        if not reasons:
            return
        columns = {each.decision.column for each in on_other_work + on_other_total}
        answers = []
        fit = all(each.decision.value <= worths[item] for item, each in ruling.by_hand.items())
        if columns != {"late_days"} and (fit or ruling.score):
            answers.append(self._answer("to let that stand as written", confirm=ruling.code))
        if "score" in columns:
            answers.append(self._answer("to set another mark", score="POINTS", confirm=ruling.code))
        if "late_days" in columns:
            answers.append(self._days_for(history.origin)._replace(purpose="for the latest hand-in"))
        if "file" in columns:
            answers += self._files(history.finds)
        auto = f" The autograder gives {number(mark.work.auto.score)}." if ruling.score and mark.work.auto else ""
        meanwhile = f"Meanwhile they have {spelled(mark.score)}.{auto}"
        if "late_days" in columns and self._rules.late.best_attempt:
            meanwhile += " Keep the days of the earlier hand-in, which may still be the best, and add a row."
        else:
            meanwhile += " Delete a decision that no longer holds."
        for each in (each for each in on_other_total if each.decision.column in worths):
            share = number(each.points(worths[each.decision.column]))
            meanwhile += f" To keep its share, change {each.decision} to {share}."
        yield Question(f"{mark.label}: {', and '.join(reasons)}. {meanwhile}", tuple(answers))

    def _is_on_other_work(self, tied: Tied) -> bool:
        """Only a score is in question once the first work comes: other points may be given ahead of it."""
        history, basis = self._history, tied.basis
        pairs = [(basis.partners[key], work) for key, work in partners_work(self._ruling.decided).items()]
        pairs.append((history.up_to(basis.handin).work, history.work))
        return any(then != now and (then or tied is self._ruling.score) for then, now in pairs)

    def _about_disputes(self) -> Iterator[Question]:
        for rivals in self._ruling.disputes:
            text = f"{self._mark.label}: {' and '.join(str(each.decision) for each in rivals)} differ."
            yield Question(f"{text} Clear the cell that should not count, or make them agree.")

    def _about_the_work(self) -> Iterator[Question]:
        mark, work = self._mark, self._mark.assessed.unsettled
        is_awaited = self._ruling.late_days and not self._history.handins  # an extension may come before the work
        if mark.status == FAULT:
            cause = "; ".join(work.notes) if work.status == FAULT else "an entry to the challenge was not judged"
            yield Question(f"{mark.label} has no mark: {FAULT} ({cause}). It is midway's own, so run this again.")
        elif mark.own is None and not mark.assessed.outdated and not is_awaited:
            yield Question(f"{mark.label} has no mark: {self._told(work)}.{hint_for(work)}", self._remedies(work))
        elif work.points is None and mark.work.points is not None:
            kept = mark.own if mark.score is None else mark.score
            text = f"{mark.label} keeps {spelled(kept)} from one hand-in. Another has: {self._told(work)}."
            yield Question(text + hint_for(work), self._remedies(work))

    def _told(self, work: Work) -> str:
        told = f"{work.status} ({'; '.join(work.notes)})"
        if work.origin and work.auto and len(self._history.handins) > 1:
            told += f", for the code that came in download {work.origin.download} and scores {number(work.auto.score)}"
        return told

    def _days_for(self, origin: HandIn | None) -> Answer:
        """It names the hand-in, since another may arrive in the run that first reads the answer."""
        days = f"DAYS for {origin.tag}" if origin else "DAYS"
        return self._answer("0 if it was on time, or for an extension", late_days=days)

    def _remedies(self, work: Work) -> tuple[Answer, ...]:
        repair = self._answer("to grade a repaired or unpacked copy", file="PATH")
        score = self._answer("to set the mark", score="POINTS")
        standing = [self._mark.work.file] if self._mark.work.file and self._mark.work.points is not None else []
        return {
            NO_FILE: (self._answer("to share a partner's mark", partner="STUDENT"), repair, score),
            UNCLEAR: (*self._files([*work.rivals, *standing]), score),
            REFUSED: (repair, score),
            DAYS_UNKNOWN: (self._days_for(work.origin),),
        }.get(work.status, ())

    def _about_lateness(self, timings: Timings) -> Iterator[Question]:
        mark, extra = self._mark, self._mark.assessed.extra
        if extra and extra.doubt and mark.assessed.unsettled.status != DAYS_UNKNOWN:
            text = f"{mark.label} has no credit for the challenge yet from an entry: {extra.doubt}."
            yield Question(text, (self._days_for(extra.origin),))
        elif self._rules.late.deducts and not self._ruling.all_days and tells_of_another(mark.person, timings):
            text = (
                f"{mark.label}: the gradebook tells of a later hand-in than any download has brought. Give a fresh "
                "download. If you have, they sent earlier code again: settle any question on which file counts, and "
                "then give that file's own days."
            )
            origin, days = mark.work.origin, mark.work.lateness.days
            if origin and days is not None:
                text += f" The one that counts now came in download {origin.download}, {counted(days, 'day')} late."
            yield Question(text, (self._days_for(origin),))

    def _about_attempts_at_the_site(self) -> Iterator[Question]:
        """Gradescope compared them, and its export holds only one."""
        current, rule, ruling = self._history.counted, self._rules.late, self._ruling
        if current and current.stamp.receipt and rule.best_attempt and ruling.all_days and not ruling.file:
            days, *_ = ruling.all_days.values()
            text = (
                f"{self._mark.label}: {days} cannot reach the earlier submissions that the "
                "download lacks, and one of those may be the best. Grant the extension on the site instead, run its "
                "autograder again, and download again."
            )
            answers = self._files(current.finds, "if this one is the best")
            yield Question(text, (*answers, self._answer("to set the mark", score="POINTS")))

    def _about_older_code(self, last: HandIn | None, timings: Timings) -> Iterator[Notice]:
        """Undated files may be from an old download, or the student may have gone back to them."""
        current, finds, label = self._history.counted, self._history.finds, self._mark.label
        if last is None or current is None or self._ruling.file or self._rules.late.best_attempt:
            return
        if later := dated_later(self._mark.person, timings):
            text = f"{label}: the download given last counts, but the gradebook dates another of their hand-ins later."
            answers = self._files(later.finds, "for that later one") + self._files(finds, "for the one that counts now")
            yield Question(text, tuple(answers))
        elif last.submitter.key == current.submitter.key and not last.code <= {
            each.digest or current.id for each in finds
        }:
            text = f"{label} has older files in the last download than in another, and the later ones count."
            answers = self._files(finds, "for the later one") + self._files(last.finds, "for the older one")
            question = Question(f"{text} They may have gone back to them.", tuple(answers))
            can_be_chosen = last.group or last.stamp.receipt  # on Gradescope, students choose which one counts
            yield Remark(Topic.FILES, text) if last.age and not can_be_chosen else question

    def _remarks(self) -> Iterator[str]:
        mark, ruling, rules = self._mark, self._ruling, self._rules
        for each in ruling.replaced:
            fate = "holds only for an earlier hand-in" if each in ruling.late_days else "gives way to a later decision"
            yield f"{mark.label}: {each.decision} {fate}."
        for code, line in ruling.decided.confirmations.items():
            if code != ruling.code:
                yield f"{mark.label}: confirm {code} ({line.place}) is not for the present hand-in and total."
        tied = [*ruling.adds, *ruling.late_days[:1], *ruling.by_hand.values()]
        for decision in [*(each.decision for each in tied), *ruling.decided.days_for.values()]:
            if reason := self._why_idle(decision):
                yield f"{mark.label}: {decision} changes nothing, because {reason}."
        extra = mark.assessed.extra.points if mark.assessed.extra else 0
        if mark.score is not None and mark.score > rules.total + extra and (ruling.score or ruling.adds):
            yield f"{mark.label} has {spelled(mark.score)}, which is more than the total of {number(rules.total)}."

    def _why_idle(self, decision: Decision) -> str:
        mark = self._mark
        if self._ruling.score:
            return "there is a score"
        if decision.column != "late_days":
            if mark.own is None:
                return "there is no mark to add to"
            return "a partner's mark is higher" if mark.is_lifted and decision.column == "add" else ""
        if not self._rules.late.deducts:
            return "under the rubric's [late], midway takes nothing off"
        extra = mark.assessed.extra
        if not (mark.work.auto or extra):
            return "no work of their own is graded"
        charged = (mark.work.lateness.days, extra and extra.lateness.days)
        is_compared = self._rules.late.best_attempt and decision in self._ruling.all_days.values()
        is_used = is_compared or in_days(decision.value).days in charged
        return "" if is_used else "what counts came in another hand-in"


def hint_for(work: Work) -> str:
    if work.status == DAYS_UNKNOWN:
        return " If the course site takes off a penalty itself, set by_site = true under [late] instead."
    if are_in_separate_folders(work.rivals):
        return " If those folders are students, drop this name, and give the download again with --level."
    return ""
