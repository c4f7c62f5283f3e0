"""The sheets of --count. A fair one has no ties, a first touch that misleads, and an early stop to defeat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midway.grading.feedback.record import replay_command
from midway.instructor.quiz.early_stop import EarlyStop, early_stop
from midway.instructor.quiz.turns import Candidate, Turn, has_tie, turns_on
from midway.problems.family import case_seed
from midway.problems.smallgraph import SmallGraph
from puzzles.dice import Dice
from puzzles.graph import Graph

# Each shape can be drawn with no edges crossing. The digits stand for letters, which are dealt anew for each sheet.
SHAPES = (
    "S1 S3 12 1G 2G 3G",
    "S2 S3 12 13 1G 2G 3G",
    "S1 S2 12 13 1G 2G 3G",
    "S1 S4 12 34 1G 2G 3G",
    "S3 S4 12 13 14 1G 2G",
    "S1 S4 12 13 24 1G 2G 3G",
    "S2 S4 12 13 14 1G 2G 3G",
    "S3 S4 12 13 24 1G 2G 3G",
    "S3 S4 13 14 45 15 25 1G 2G",
    "S2 S3 13 15 24 34 45 1G 5G",
)
COSTS = (*range(1, 6), *range(1, 16))  # more often cheap than dear, which makes a fair sheet likelier
FEWEST_TURNS, MOST_TURNS = 6, 8  # about ten minutes' work


class QuizSheet(NamedTuple):
    graph: Graph
    turns: list[Turn]
    answer: Candidate
    first_touch: Candidate
    stop: EarlyStop

    def replay(self) -> str:
        return replay_command("bidirectional", "cost", SmallGraph(tuple(self.graph.edges())).spec())


def sheets(seed: int) -> Iterator[QuizSheet]:
    """Yields fair sheets without end. No two are the same, even with their letters changed."""
    dice, dealt = Dice(case_seed(seed, "quiz")), set()
    while True:
        sheet = fair_sheet(dice.pick(SHAPES), dice)
        if (costs := signature(sheet.graph)) not in dealt:
            dealt.add(costs)
            yield sheet


def fair_sheet(shape: str, dice: Dice) -> QuizSheet:
    while True:
        if sheet := sheet_for(random_graph(shape, dice)):
            return sheet


def random_graph(shape: str, dice: Dice, costs: Sequence[int] = COSTS) -> Graph:
    digits = sorted(filter(str.isdigit, set(shape)))
    names = dict(zip(digits, dice.shuffled("ABCDE"[: len(digits)]), strict=True))
    names |= dict(zip("SG", dice.shuffled("SG"), strict=True))
    edges = [(names[pair[0]], names[pair[1]], dice.pick(costs)) for pair in shape.split()]
    return Graph(edges, "S", "G", directed=False)


def signature(graph: Graph) -> tuple[tuple[float, ...], ...]:
    """Returns the sorted costs of the edges at each state, which neither renaming nor mirroring changes."""
    return tuple(sorted(tuple(sorted(cost for _, _, cost in graph.successors(state))) for state in graph.states()))


def sheet_for(graph: Graph) -> QuizSheet | None:
    turns = turns_on(graph)
    if not FEWEST_TURNS <= len(turns) <= MOST_TURNS or turns[-1].found != "explored" or has_tie(graph, turns):
        return None
    candidates = [turn.candidate for turn in turns if turn.candidate]
    first, answer = candidates[0], min(candidates, key=lambda each: each.total)
    if first.total == answer.total:
        return None
    if any(each.total == answer.total and each.states != answer.states for turn in turns for each in turn.shared):
        return None
    stop = early_stop(graph, turns, answer.total)
    return QuizSheet(graph, turns, answer, first, stop) if stop else None
