"""The numbers by which a graded search knows a problem's states and actions."""

import marshal
from functools import lru_cache

from midway.guest.proxy import MARSHAL_VERSION, Card, Reply
from puzzles.graph import Graph
from solvers import Action, Problem, State, Step


class Tokens:
    """Numbers a problem's states and actions in order of first sight, so a number tells nothing about the problem."""

    def __init__(self, problem: Problem, named: bool = False, falsy: tuple[State, ...] = ()) -> None:
        self.states: dict[int, State] = {}
        self.actions: dict[Action, int] = {None: 0}
        self._cards: dict[State, Card] = {}
        self._problem = problem
        self._named = named
        self._falsy = falsy

    def reply(self, steps: list[Step]) -> Reply:
        actions, cards = self.actions, self._cards
        return [(actions.setdefault(a, len(actions)), cards.get(s) or self.card(s), cost) for a, s, cost in steps]

    def card(self, state: State) -> Card:
        if state not in self._cards:
            number, problem = len(self._cards) + 1, self._problem
            name, truth = state if self._named else f"state{number}", state not in self._falsy
            self._cards[state] = (number, name, problem.estimateToGoal(state), problem.estimateToStart(state), truth)
            self.states[number] = state
        return self._cards[state]


@lru_cache(maxsize=64)
def whole_table(graph: Graph) -> tuple[Tokens, bytes]:
    """Returns tokens and a marshalled table of every reply, indexed by [forward][state number - 1].

    A long case or a public map has no secret, and so need not cost a round trip for each expansion. A file that read
    the table instead of searching would leave a gap, and get a case that has no table.
    """
    tokens, states = Tokens(graph), graph.states()
    for state in states:
        tokens.card(state)
    table = [[tokens.reply(list(steps(state))) for state in states] for steps in (graph.predecessors, graph.successors)]
    return tokens, marshal.dumps(table, MARSHAL_VERSION)
