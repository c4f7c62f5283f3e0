"""What one person's own work earns, before partners share and before the markers' points."""

from collections.abc import Sequence
from typing import NamedTuple

from midway.base.text import number
from midway.instructor.classroom.marks.decisions import Decided
from midway.instructor.classroom.marks.inputs import Autograde, Credit, MarkingRules, Scores
from midway.instructor.classroom.marks.lateness import Timings, lateness
from midway.instructor.classroom.marks.record import Decision
from midway.instructor.classroom.sites.gradebook import Lateness
from midway.instructor.handins.choice import REFUSED, UNCLEAR, NoChoice, notes_on, shortlist
from midway.instructor.handins.history import HandIn, History
from midway.instructor.handins.work_files import Find, listing, spellings, suffix

GRADED = "graded"
DAYS_UNKNOWN = "days late unknown"
FAULT = "grader fault"
REPAIRED = "repaired"  # the kind of a Find that is a marker's copy
MAX_COMPARED = 6  # different files of one student


class Work(NamedTuple):
    status: str
    notes: list[str]
    rivals: tuple[Find, ...] = ()  # where there is no clear choice
    wanted: tuple[str, ...] = ()  # the files that must be graded before more can be said
    file: Find | None = None
    auto: Autograde | None = None
    lateness: Lateness = Lateness()
    points: float | None = None  # after the penalty
    steps: tuple[str, ...] = ()
    origin: HandIn | None = None  # which first brought the file


class Extra(NamedTuple):
    """An entry to the challenge, which is late by its own time."""

    file: str
    credit: Credit | None  # None until it has been judged
    lateness: Lateness
    points: float = 0  # after the penalty
    steps: tuple[str, ...] = ()
    doubt: str = ""  # why credit is not given yet
    origin: HandIn | None = None  # of the entry that is in doubt
    compared: tuple[str, ...] = ()  # all their entries that could count


class Assessment(NamedTuple):
    work: Work  # what counts
    unsettled: Work  # the same, unless another hand-in could count and has an open question
    extra: Extra | None


class Assessor:
    def __init__(self, decided: Decided, rules: MarkingRules, scores: Scores, timings: Timings, is_moot: bool) -> None:
        """`is_moot` means that a score is the mark of everybody who shares this work, so no doubt about it matters."""
        self._decided, self._rules, self._is_moot = decided, rules, is_moot
        self._scores, self._timings, self._history = scores, timings, decided.person.history

    def assess(self, settled: list[str]) -> Assessment:
        """`settled` has the hand-ins that were each the latest in some download, and so may have had a mark."""
        history = self._history
        if self._decided.file:
            work = unsettled = self._chosen(self._decided.file)
        elif self._is_moot:
            work = unsettled = self._work(history)
        else:
            work, unsettled = self._best(history) if self._rules.late.best_attempt else self._latest(history, settled)
        if work.points is not None and unsettled.points is None:
            work = work._replace(notes=[*work.notes, "another hand-in awaits the instructor's decision"])
        return Assessment(work, unsettled, self._best_extra(history))

    def _chosen(self, decision: Decision) -> Work:
        history = self._history
        if decision.repair is not None:  # it is as late as the work that it repairs
            copy, origin = Find(self._rules.part.file, REPAIRED, decision.file), history.source_of_copy(decision.handin)
            work = self._graded([copy], origin, ["a copy repaired by the instructor was graded"])
            return with_deduction(work, decision.deduction)
        for find in (each for each in history.all_finds if each.digest == decision.file):
            note = f"{find.name} was graded, by the instructor's choice"
            return self._graded([find], history.first_with(find.digest), [note])
        return Work(REFUSED, ["the file that was chosen is no longer among their hand-ins"])

    def _latest(self, history: History, settled: list[str]) -> tuple[Work, Work]:
        """Returns the work that counts, and the latest. While the latest is in question, an earlier one counts."""
        work = latest = self._work(history)
        earlier = [history.up_to(id) for id in settled if 0 < history.place(id) < len(history.handins)]
        if len({each.submitter.key for each in history.handins if each.download == history.handins[-1].download}) > 1:
            earlier = []  # same_as has joined two, one of which had already replaced the earlier work
        while work.points is None and not work.wanted and earlier:
            work = self._work(earlier.pop())
        return latest._replace(wanted=work.wanted) if work.points is None else work, latest

    def _best(self, history: History) -> tuple[Work, Work]:
        """Returns the work that counts, and any attempt in question that could beat it."""
        latest = self._work(history)
        earlier = [self._work(history.up_to(each.id)) for each in reversed(history.handins[:-1]) if each.code]
        attempts = [latest, *(each for each in earlier if each.status != REFUSED)]
        best = self._rules.late.attempt_that_counts(attempts, points_or_less)
        wanted = tuple(file for each in attempts for file in each.wanted)
        if best.points is None or wanted:
            return latest._replace(points=None, wanted=wanted), latest
        unsettled = [each for each in attempts if each.points is None and self._ceiling(each) > best.points]
        if unsettled:
            settled = attempts[attempts.index(unsettled[-1]) :]
            return self._rules.late.attempt_that_counts(settled, points_or_less), unsettled[0]
        if best is not latest:
            best = best._replace(notes=[*best.notes, "an earlier hand-in counts, because it earns the most"])
        return best, best

    def _ceiling(self, work: Work) -> float:
        return work.auto.score if work.auto else self._rules.auto_total

    def _work(self, history: History) -> Work:
        try:
            finalists = shortlist(history.finds, self._rules.part, history.counted.listing if history.counted else "")
        except NoChoice as reason:
            return Work(reason.status, [str(reason)], lateness=self._lateness(history.origin))
        notes = notes_on(finalists[0], history.finds, self._rules.part) + passed_over(history)
        return self._graded(finalists, history.first_with(finalists[0].digest), notes)

    def _graded(self, finalists: list[Find], origin: HandIn | None, notes: list[str]) -> Work:
        files, faults, late = self._scores.files, self._scores.faults, self._lateness(origin, finalists[0].digest)
        compared = {each.digest for each in finalists if each.digest}
        compared = compared if len(compared) <= MAX_COMPARED else set()
        if failed := [faults[file] for file in sorted(compared) if file in faults]:
            return Work(FAULT, failed[:1], lateness=late)
        if wanted := tuple(sorted(file for file in compared if file not in files)):
            return Work(FAULT, ["it has not been graded"], wanted=wanted)
        autos = [files[each.digest] if each.digest in compared else None for each in finalists]
        if autos[0] is None or not (self._decided.file or are_alike(finalists, autos)):
            scores = [f" (scores {number(auto.score)})" if auto else "" for auto in autos]
            names = [name + score for name, score in zip(spellings(finalists), scores, strict=True)]
            return Work(UNCLEAR, [f"the work could be: {listing(names)}"], tuple(finalists), lateness=late)
        work = Work(GRADED, notes, file=finalists[0], auto=autos[0], lateness=late, origin=origin)
        return self._with_penalty(work, autos[0].score)

    def _with_penalty(self, work: Work, score: float) -> Work:
        rule, gave = self._rules.late, f"The autograder gave {number(score)} of {number(self._rules.auto_total)}."
        if score and rule.deducts and work.lateness.doubt and not self._is_moot:  # no penalty would be a guess too
            return work._replace(status=DAYS_UNKNOWN, notes=[*work.notes, work.lateness.doubt], steps=(gave,))
        points, steps = rule.after_penalty(score, work.lateness.days or 0)
        if rule.deducts and not work.lateness.days and any(not each.number for each in self._decided.days.values()):
            steps = ("The instructor counts it as on time.",)
        return work._replace(points=points, steps=(gave, *steps))

    def _best_extra(self, history: History) -> Extra | None:
        files = tuple(dict.fromkeys(each.entry.digest for each in reversed(history.handins) if each.entry))
        files = files if self._rules.late.best_attempt else files[:1]
        if not (extras := [self._extra(file, history) for file in files]):
            return None
        best = max(extras, key=lambda each: (each.credit is None, each.points))
        doubtful = (each for each in extras if each.doubt and each.credit and each.credit.points > best.points)
        asked = next(doubtful, best._replace(doubt=""))
        return best._replace(doubt=asked.doubt, origin=asked.origin, compared=files)

    def _extra(self, file: str, history: History) -> Extra:
        origin = history.first_with(file)
        extra = Extra(file, self._scores.entries.get(file), self._lateness(origin, file))
        if extra.credit is None or not extra.credit.points:
            return extra
        if self._rules.late.deducts and extra.lateness.doubt:
            return extra._replace(doubt=extra.lateness.doubt, origin=origin)
        points, steps = self._rules.late.after_penalty(extra.credit.points, extra.lateness.days or 0)
        penalty = [f"For the entry, {step}" for step in steps]
        return extra._replace(points=points, steps=(f"The entry adds {number(extra.credit.points)}.", *penalty))

    def _lateness(self, handin: HandIn | None, file: str = "") -> Lateness:
        return lateness(handin, file, self._decided, self._timings, self._rules) if handin else Lateness()


def with_deduction(work: Work, deduction: float) -> Work:
    if not (work.points and deduction):
        return work
    off = min(deduction, work.points)
    return work._replace(
        points=round(work.points - off, 6), steps=(*work.steps, f"The repair takes off {number(off)}.")
    )


def points_or_less(work: Work) -> float:
    return -1 if work.points is None else work.points


def are_alike(finalists: list[Find], autos: list[Autograde | None]) -> bool:
    """Returns whether the choice makes no difference. A notebook's score proves nothing: its cells run in any order."""
    scores = {auto.score if auto else None for auto in autos}
    are_scripts = all(each.kind not in ("notebook", "foreign") for each in finalists)
    return len(scores) == 1 and are_scripts and not are_in_separate_folders(finalists)


def are_in_separate_folders(finds: Sequence[Find]) -> bool:
    """Returns whether the files lie in different folders, and so may be different students' work."""
    tops = {each.name.partition("/")[0] for each in finds}
    return len(tops) > 1 and all("/" in each.name for each in finds) and ".zip" not in map(suffix, tops)


def passed_over(history: History) -> list[str]:
    """Returns a note if the last hand-in replaces nothing because it has no work in it."""
    last = history.handins[-1]
    is_an_addition = (last.readme or last.entry) and not last.finds
    if last is history.counted or is_an_addition:
        return []
    return [
        f"a later hand-in has nothing that can be graded ({last.listing or 'no files'}), so the earlier file counts"
    ]
