"""A problem that does not show its moves: a state's neighbours come in no set order, and no two edges share an action.

Otherwise the first neighbour of a board is always "up", and a search can tell the real board behind each token.
"""

from midway.problems.family import case_seed
from midway.problems.variant import Variant
from puzzles.dice import Dice
from solvers import Problem, State, Step


class Shuffled(Variant):
    """Wraps a problem, and shuffles each state's neighbours.

    The order depends only on the seed and the state, so it is the same for every search and in every replay.
    """

    def __init__(self, base: Problem, seed: int) -> None:
        super().__init__(base)
        self._seed = seed

    def successors(self, state: State) -> list[Step]:
        steps = [((state, action), onto, cost) for action, onto, cost in self.base.successors(state)]
        return Dice(case_seed(self._seed, f"from {state}")).shuffled(steps)

    def predecessors(self, state: State) -> list[Step]:
        steps = [((source, action), source, cost) for action, source, cost in self.base.predecessors(state)]
        return Dice(case_seed(self._seed, f"to {state}")).shuffled(steps)


def unshuffled(problem: Problem) -> Problem:
    return problem.base if isinstance(problem, Shuffled) else problem
