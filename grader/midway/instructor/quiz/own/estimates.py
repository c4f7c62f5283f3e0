"""A sheet on a student's own estimate."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from midway.assignments.heuristic.boards import Sliding
from midway.assignments.heuristic.maze import Maze, maze_in
from midway.assignments.heuristic.puzzle import Puzzle, State
from midway.base.text import number
from midway.guest.calling import Calls
from midway.guest.witness import LOOP
from midway.instructor.quiz.boards import dealt_board, move_words, picture
from midway.instructor.quiz.own import reading
from midway.instructor.quiz.own.changes import changes
from midway.instructor.quiz.own.listing import listing
from midway.instructor.quiz.own.reading import Candidate
from midway.instructor.quiz.own.trying import BY_CHANCE, MOST_LINES, SHUFFLES, TOSSES, Bench, check_it_loads
from midway.instructor.quiz.sheet import QUESTIONS, Question, Sheet, Unfit
from midway.judging.batch import Batch
from midway.transcript.story import Story
from puzzles.dice import Dice

STATES_TRIED = 12
FEWEST_ANSWERS = 4  # that differ, so that no sheet can be passed with one number
MAZES = ("... ...", "..... #.#.#", "... .#. ...", ".... ..#.")


class Call(NamedTuple):
    answer: str  # "" if it has no short one
    story: Story


class EstimateQuiz:
    def __init__(self, bench: Bench, functions: tuple[str, ...], dice: Dice) -> None:
        self._bench, self._functions, self._dice = bench, functions, dice

    def sheet(self) -> Sheet:
        for function in self._dice.shuffled(self._functions):
            for _ in range(STATES_TRIED):
                puzzle, state = dealt_board(self._dice, 2) if function == "tiles" else dealt_maze(self._dice)
                if sheet := self._sheet_for(function, puzzle, state):
                    return sheet
        raise Unfit(f"gives no call of at most {MOST_LINES} lines that has enough to ask about")

    def _sheet_for(self, function: str, puzzle: Puzzle, state: State) -> Sheet | None:
        self._bench.use(None)
        first = self._call(function, puzzle, state)
        if first.answer in ("", "0"):
            return None
        if any(self._call(function, puzzle, state, toss).answer != first.answer for toss in range(TOSSES)):
            raise Unfit(BY_CHANCE)
        others = [self._call(function, *each, luck=1) for each in disguises(puzzle, state)]
        if any(other.answer != first.answer for other in others):
            return None
        ran = reading.lines_run(first.story)
        code = listing(self._bench.code, ran)
        result = Candidate("result", (), Question(f"What does `{function}` return?", first.answer))
        moves = list(self._after_moves(function, puzzle, state, first.answer))
        changed = self._after_changes(function, puzzle, state, ran, [result, *moves[:1]])
        found = reduce(reading.agreed, (candidates(call.story) for call in [first, *others]))
        sure = [result, *moves[:1], *changed[:1]]
        read = reading.chosen(found, sure, QUESTIONS - len(sure), self._dice)
        questions = [*read, *(each.question for each in [*sure, *changed[1:], *moves[1:2]])][:QUESTIONS]
        if len(questions) < QUESTIONS or len({each.answer for each in questions}) < FEWEST_ANSWERS:
            return None
        return Sheet(setting(function, puzzle, state), picture(puzzle, state), questions, code)

    def _call(self, function: str, puzzle: Puzzle, state: State, luck: int = 0) -> Call:
        """The file is loaded anew, so that no cache has anything in it."""
        batch = Batch(Calls(function, [puzzle.varying(state)], puzzle.fixed, True, LOOP, luck))
        ending, story = self._bench.runner.call(batch), Story(batch.transcript, self._bench.source)
        if self._bench.runner.submission.source == self._bench.source:
            check_it_loads(ending)
        is_short = batch.transcript.is_whole and reading.effort(story) <= MOST_LINES
        answer = number(round(batch.values[0], 1)) if ending.kind == "returned" and is_short else ""
        return Call(answer if len(answer) <= 4 else "", story)

    def _sure_answer(self, function: str, puzzle: Puzzle, state: State) -> str:
        answer = self._call(function, puzzle, state).answer
        others = (self._call(function, *each, luck=1).answer for each in disguises(puzzle, state))
        return answer if answer and all(other == answer for other in others) else ""

    def _after_moves(self, function: str, puzzle: Puzzle, state: State, before: str) -> Iterator[Candidate]:
        answers = {
            onto: self._sure_answer(function, puzzle, onto) for onto in self._dice.shuffled(puzzle.successors(state))
        }
        for onto, answer in sorted(answers.items(), key=lambda pair: pair[1] == before):
            if answer:
                words = f"{move_words(puzzle, state, onto)} What does `{function}` return then?"
                yield Candidate("move", (), Question(words, answer))

    def _after_changes(
        self, function: str, puzzle: Puzzle, state: State, ran: set[int], others: list[Candidate]
    ) -> list[Candidate]:
        """Questions on changes, each with an answer that no other question has."""
        answers, found = {"", "0", *(each.question.answer for each in others)}, list[Candidate]()
        for change in self._dice.shuffled(changes(self._bench.code, ran)):
            self._bench.use(change)
            if (answer := self._sure_answer(function, puzzle, state)) not in answers:
                answers.add(answer)
                found.append(change.asked(f"What would `{function}` return, on the first state?", answer))
            if len(others) + len(found) == QUESTIONS:
                break
        return found


def candidates(story: Story) -> list[Candidate]:
    known = reading.deciding(story)
    return [each for each in (*reading.assignments(story, known), *reading.counts(story, known)) if each.dullness < 3]


def dealt_maze(dice: Dice) -> tuple[Maze, State]:
    maze = maze_in(dice.pick(MAZES))
    position, *stops = dice.shuffled(sorted(maze.cells))[:4]
    return maze, (position, frozenset(stops))


def disguises(puzzle: Puzzle, state: State) -> list[tuple[Puzzle, State]]:
    """The same maze in other places. An answer that these change may rest on the order of a set, which nobody knows.

    Half are turned round, since a shift alone keeps the cells of a set in much the same cycle.
    """
    if not isinstance(puzzle, Maze):
        return [(puzzle, state)]
    (position, stops), dice, found = state, Dice(0), list[tuple[Puzzle, State]]()
    for sign in (1, -1) * (SHUFFLES // 2):
        a, b = dice.pick(range(9, 90)), dice.pick(range(9, 90))
        moved = {(x, y): (a + sign * x, b + sign * y) for x, y in puzzle.cells}
        found.append((Maze(frozenset(moved.values())), (moved[position], frozenset(moved[stop] for stop in stops))))
    return found


def setting(function: str, puzzle: Puzzle, state: State) -> str:
    if isinstance(puzzle, Sliding):
        call = f"`tiles({state}, {puzzle.goal}, {puzzle.columns})`, where 0 is the blank"
    else:
        cells = (", ".join(map(str, sorted(each))) for each in (state[1], puzzle.fixed[0]))
        call = "`errands` with the position `{}`, the stops `{}` and the open cells `{}`. A cell is (x, y)".format(
            state[0], *cells
        )
    return f"Your file is loaded anew for each question. It is called as {call}. Round a fraction to tenths."
