"""Checks one function: first whether it is sound, and then how much search it saves."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from midway.assignments.heuristic.asking import EstimateCall, Estimator, NoEstimate
from midway.assignments.heuristic.flaws import ROUNDING, Flaw, flaws_in
from midway.assignments.heuristic.puzzle import Cases, Puzzle, Race, State, survey

MAX_COUNTED = 10_000  # states, in all the races. That is past the first tier

Explored: TypeAlias = list[list[State]]  # in one race, by their number of moves from its start


class Check(NamedTuple):
    cases: Cases
    flaws: list[Flaw]
    history: list[EstimateCall]
    explored: list[Explored]  # for each race that was begun; none is, unless the estimate is sound

    @property
    def total(self) -> int:
        return sum(map(size, self.explored))


def size(explored: Explored) -> int:
    return sum(map(len, explored))


def check(estimator: Estimator, cases: Cases) -> Check:
    """Checks a function on the surveys and, if it is sound there, counts what A* explores in the races.

    The surveys go on after a wrong number, since a smaller example may follow, but not after a call that gave none.
    """
    found = Check(cases, [], estimator.history, [])
    try:
        for each in [*cases.surveys, *(survey(race.puzzle, race.route) for race in cases.races)]:
            found.flaws.extend(flaws_in(each, estimator.ask(each.puzzle, each.states, each.seed)))
        if all(estimate <= ROUNDING for estimate in estimator.estimates):
            smallest = cases.surveys[0]
            state = next(state for state in smallest.states if not smallest.puzzle.is_goal(state))
            found.flaws.append(Flaw("zero", smallest.puzzle, [state], [0]))
        for race in cases.races:
            if not found.flaws and found.total <= MAX_COUNTED:
                run_race(race, estimator, found)
    except NoEstimate as error:
        found.flaws.append(error.flaw)
    return found


def run_race(race: Race, estimator: Estimator, found: Check) -> None:
    """Runs one race and adds it to `found`.

    The estimates made on the way are checked too, since the count means nothing unless they are sound.
    """
    before = len(estimator.history)
    found.explored.append(must_explore(race, estimator.ask, MAX_COUNTED - found.total))
    states = [call.state for call in estimator.history[before:]]
    found.flaws.extend(flaws_in(survey(race.puzzle, states), estimator.estimates[before:]))


def must_explore(race: Race, ask: Callable[[Puzzle, Sequence[State]], list[float]], most: int) -> Explored:
    """Returns the states whose depth plus estimate is less than the race's distance, grouped by depth.

    With a consistent estimate, A* expands all of these however it settles ties. The count stops once it passes `most`.
    """
    explored: Explored = []
    layer, seen = [race.route[0]], {race.route[0]}
    while layer and size(explored) <= most:
        slack = race.distance - len(explored) - ROUNDING
        explored.append(
            [state for state, estimate in zip(layer, ask(race.puzzle, layer), strict=True) if estimate < slack]
        )
        onward = (onto for state in explored[-1] for onto in race.puzzle.successors(state) if onto not in seen)
        layer = list(dict.fromkeys(onward))
        seen.update(layer)
    return explored


def without_an_estimate(race: Race) -> Explored:
    return must_explore(race, lambda _, states: [0] * len(states), MAX_COUNTED)
