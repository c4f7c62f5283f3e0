"""A sheet on a student's own search."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from midway.assignments.search_base.assignment import SearchAssignment
from midway.grading.feedback.own_code import deeds_in
from midway.guest.stalls import STALLS
from midway.guest.witness import LOOP
from midway.instructor.quiz.own import reading
from midway.instructor.quiz.own.changes import Change, changes
from midway.instructor.quiz.own.graphs import Edge, absent_edges, dealt_graph, disguised, spelled_edges, with_edge
from midway.instructor.quiz.own.listing import listing
from midway.instructor.quiz.own.reading import Candidate
from midway.instructor.quiz.own.search_questions import (
    ANSWER_FORM,
    candidates,
    edge_words,
    expansions_question,
    returned,
    setting,
)
from midway.instructor.quiz.own.trying import BY_CHANCE, MOST_LINES, SHUFFLES, TOSSES, Bench, check_it_loads
from midway.instructor.quiz.sheet import QUESTIONS, Sheet, Unfit
from midway.judging.cases import Case, make_case
from midway.judging.faults import HANG_KINDS
from midway.judging.judge import judge
from midway.judging.kind import FAR_ENDS
from midway.judging.referee import Referee, Run
from midway.pictures.svg import graph_picture
from midway.problems.smallgraph import SmallGraph
from midway.transcript.story import Story
from puzzles.dice import Dice
from puzzles.graph import Graph

STYLES = ("cost", "bfs", "astar", "dfs")  # the first that the rubric grades, and that gives a sheet, is used
FEWEST_EXPANSIONS, MOST_EXPANSIONS = 4, 5
FEWEST_EDGES = 3  # right answers that "add an edge" must have, leaving out those that rest on a tie
MOST_UNSTEADY = 3  # a style is given up after this many graphs on which the order of a set changes the run
MOST_HANGS = 5  # and after this many in a row on which it hangs, since each takes half a second
GRAPHS_TRIED, GRAPHS_CHANGED_ON, CHANGES_WITH_EDGES = 40, 4, 8


class Trial(NamedTuple):
    """The student's own run on a graph, and the questions that it can answer."""

    graph: SmallGraph
    case: Case
    run: Run
    story: Story
    candidates: list[Candidate]


class Merit(NamedTuple):
    """What a sheet has, the most wanted first."""

    enough_questions: bool
    hard_change: bool
    edge: bool


class SearchQuiz:
    def __init__(self, bench: Bench, assignment: SearchAssignment, dice: Dice) -> None:
        self._bench, self._kind, self._dice = bench, assignment.rulebook.kind, dice
        self._styles = [style for style in STYLES if style in assignment.categories]
        self._hangs_in_a_row = 0

    def sheet(self) -> Sheet:
        for style in self._styles:
            sheets: dict[Merit, Sheet] = {}
            for merit, sheet in map(self._sheet_for, islice(self._trials(style), GRAPHS_CHANGED_ON)):
                sheets.setdefault(merit, sheet)
                if all(merit):
                    break
            if sheets and max(sheets).enough_questions:
                return sheets[max(sheets)]
        raise Unfit(
            f"gives no run of {FEWEST_EXPANSIONS} or {MOST_EXPANSIONS} expansions that is fit to follow by hand"
        )

    def _trials(self, style: str) -> Iterator[Trial]:
        """Yields runs that are of the right length, and that depend on nothing which the sheet does not say."""
        unsteady = self._hangs_in_a_row = 0
        for _ in range(GRAPHS_TRIED):
            if self._hangs_in_a_row == MOST_HANGS:
                return
            graph = dealt_graph(self._dice, style == "astar")
            self._bench.use(None)
            first = self._trial(style, graph)
            if first is None:
                continue
            if any(outcome(self._run(first.case, luck=toss)) != outcome(first.run) for toss in range(TOSSES)):
                raise Unfit(BY_CHANCE)
            second = self._trial(style, disguised(graph, style), shuffle=1)
            if second is None or outcome(second.run) != outcome(first.run):
                continue
            if all(outcome(self._run(first.case, shuffle=each)) == outcome(first.run) for each in range(SHUFFLES)):
                yield first._replace(candidates=reading.agreed(first.candidates, second.candidates))
            elif (unsteady := unsteady + 1) == MOST_UNSTEADY:  # with enough graphs, one would pass by luck
                return

    def _trial(self, style: str, graph: SmallGraph, shuffle: int = 0) -> Trial | None:
        case = make_case(self._kind, style, graph)
        run = self._run(case, LOOP, shuffle, shuffle)
        check_it_loads(run.ending)
        self._hangs_in_a_row = self._hangs_in_a_row + 1 if run.ending.kind in HANG_KINDS else 0
        if not (run.transcript and returned(run) and FEWEST_EXPANSIONS <= len(run.expansions) <= MOST_EXPANSIONS):
            return None
        story = Story(run.transcript, self._bench.source)
        if reading.effort(story) > MOST_LINES or any(step.kind in ("brief", "skip") for step in story.steps):
            return None
        return Trial(graph, case, run, story, list(candidates(story, deeds_in(case, run), run)))

    def _run(self, case: Case, watch: str = STALLS, luck: int = 0, shuffle: int = 0) -> Run:
        """`luck` changes the file's random numbers, and `shuffle` the order of its sets of states."""
        assert isinstance(case.recipe, SmallGraph)
        referee = Referee(case, True, watch, Dice(shuffle).shuffled(case.recipe.states()) if shuffle else ())
        referee.task = referee.task._replace(luck=luck)
        return referee.close(self._bench.runner.search(referee))

    def _sheet_for(self, trial: Trial) -> tuple[Merit, Sheet]:
        ran = reading.lines_run(trial.story)
        code, outcomes = listing(self._bench.code, ran), self._outcomes(trial, ran)
        differing = self._differing(trial, outcomes)
        edge = self._edge_question(trial, outcomes, {change.line for change in list(differing)[:1]})
        fine = [each for change, each in differing.items() if not guessability(trial.case, outcomes[change])]
        last = [*list(differing.values())[:1], *([edge] if edge else fine[1:2])]
        middle = reading.chosen(trial.candidates, last, QUESTIONS - 1 - len(last), self._dice)
        questions = [expansions_question(trial.case, trial.run), *middle, *(each.question for each in last)]
        sheet = Sheet(setting(trial.case), picture(trial), questions, code)
        is_hard = any(guessability(trial.case, outcomes[change]) < 2 for change in differing)
        return Merit(len(questions) == QUESTIONS, is_hard, bool(edge) or trial.case.style == "astar"), sheet

    def _outcomes(self, trial: Trial, ran: set[int]) -> dict[Change, Run]:
        """Runs each change, and keeps those whose run is short enough to follow, and has one answer."""
        outcomes: dict[Change, Run] = {}
        twin = trial.case.but_on(disguised(trial.graph, trial.case.style))
        for change in self._dice.shuffled(changes(self._bench.code, ran)):
            self._bench.use(change)
            run = self._run(trial.case)
            if returned(run) and run.ending.kind == "returned" and 2 <= len(run.expansions) <= MOST_EXPANSIONS + 1:
                outcomes |= {change: run} if outcome(self._run(twin, luck=1, shuffle=1)) == outcome(run) else {}
        return outcomes

    @staticmethod
    def _differing(trial: Trial, outcomes: dict[Change, Run]) -> dict[Change, Candidate]:
        """Questions on changes with another answer, each on a line of its own. The hardest to guess is first."""
        questions: dict[Change, Candidate] = {}
        for change, run in sorted(outcomes.items(), key=lambda pair: guessability(trial.case, pair[1])):
            new = change.asked(f"What would your code return? {ANSWER_FORM}", returned(run))
            if returned(run) != returned(trial.run) and not any(new.claims() & q.claims() for q in questions.values()):
                questions[change] = new
        return questions

    def _edge_question(self, trial: Trial, outcomes: dict[Change, Run], taken: set[int]) -> Candidate | None:
        """Finds a change that does no harm on this graph, and the added edges on which it does."""
        if trial.case.style == "astar":  # an edge would change the estimates
            return None
        harmless = [
            each for each, run in outcomes.items() if each.line not in taken and not judge(trial.case, run).answer
        ]
        cases = {edge: trial.case.but_on(with_edge(trial.graph, edge)) for edge in absent_edges(trial.graph)}
        self._bench.use(None)
        was_right = {edge for edge, case in cases.items() if not judge(case, self._run(case)).answer}
        twins = {edge: case.but_on(disguised(with_edge(trial.graph, edge), case.style)) for edge, case in cases.items()}
        harmless.sort(key=lambda change: outcomes[change].expansions == trial.run.expansions)
        for change in harmless[:CHANGES_WITH_EDGES]:
            self._bench.use(change)
            wrong = self._wrong_on(cases)
            # Neither a guess nor a search through every edge should be the way to an answer.
            if len(wrong) <= len(cases) / 3:
                plain = self._wrong_on({edge: twins[edge] for edge in wrong if edge in was_right})
                if len(plain) >= FEWEST_EDGES and wrong == self._wrong_on(cases, 1):
                    return change.asked(edge_words(trial.case), spelled_edges(wrong))
        return None

    def _wrong_on(self, cases: dict[Edge, Case], luck: int = 0) -> list[Edge]:
        return [edge for edge, case in cases.items() if judge(case, self._run(case, luck=luck, shuffle=luck)).answer]


def outcome(run: Run) -> tuple[object, ...]:
    return returned(run), [(state, forward) for state, forward, _ in run.expansions]


def guessability(case: Case, run: Run) -> int:
    """Another legal path makes the best question, and None or a stump of a path the worst."""
    fault = judge(case, run).answer
    return 2 if len(run.path or ()) < 3 else int(fault is not None and fault.kind == "illegal")


def picture(trial: Trial) -> str:
    estimates = trial.graph.problem().estimates
    graph = Graph([arc for arc in trial.graph.arcs if arc[0] < arc[1]], "S", "G", directed=False, estimates=estimates)
    ends = tuple(FAR_ENDS[forward] for forward in trial.case.kind.fronts) if trial.graph.hints else ()
    return graph_picture(graph, "The graph to search", ends)
