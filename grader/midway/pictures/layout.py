"""Finds places for the states of a graph that has no coordinates. A place is a complex number."""

import cmath
from itertools import combinations

from midway.problems.reference import reference_search
from midway.problems.styles import LEAST_COST
from puzzles.dice import Dice
from puzzles.graph import Graph
from solvers import State


def distances(graph: Graph, source: State, weighted: bool) -> dict[State, float]:
    """Returns the distance from `source` to every state connected with it, whichever way the edges point."""
    edges = [(a, b, cost if weighted else 1) for a, b, cost in graph.edges()]
    nowhere = object()  # a goal that the search never reaches
    return reference_search(Graph(edges, source, nowhere, directed=False), LEAST_COST, True).values


def small_layout(graph: Graph) -> dict[State, complex]:
    """Lays out a small graph with edges about 1 long and the start left of the goal, as the clearest of a few tries."""
    states = graph.states()
    hops = {state: distances(graph, state, weighted=False) for state in states}
    apart = max(max(row.values()) for row in hops.values()) * 0.6 + 1  # for states that nothing connects
    wanted = {a: {b: hops[a].get(b, apart) for b in states if b != a} for a in states}
    places = max((relaxed(wanted, Dice(seed)) for seed in range(6)), key=lambda tried: clarity(graph, tried))
    turn = cmath.rect(1, -cmath.phase(places[graph.goal] - places[graph.start]))
    return {state: place * turn for state, place in places.items()}


def relaxed(wanted: dict[State, dict[State, float]], dice: Dice) -> dict[State, complex]:
    """Places states at about their `wanted` distances apart, by stress majorization.

    Each state moves in turn to where the others, on average, would have it.
    """
    places = {state: complex(dice.fraction(), dice.fraction()) for state in wanted}
    for _ in range(50):
        for state, row in wanted.items():
            wishes = [
                (places[b] + cmath.rect(d, cmath.phase(places[state] - places[b])), d**-2) for b, d in row.items()
            ]
            if wishes:
                places[state] = sum(place * weight for place, weight in wishes) / sum(weight for _, weight in wishes)
    return places


def clarity(graph: Graph, places: dict[State, complex]) -> tuple[float, int]:
    """Scores a layout: first by how far states keep from other states' edges, then by how few edges cross."""
    lines = [(places[a], places[b]) for a, b, _ in graph.edges() if a != b]
    gaps = [gap(place, a, b) for a, b in lines for place in places.values() if place not in (a, b)]
    crossings = sum(straddles(*one, *two) and straddles(*two, *one) for one, two in combinations(lines, 2))
    return round(min([0.3, *gaps]), 1), -crossings


def gap(point: complex, a: complex, b: complex) -> float:
    along = min(1, max(0, ((point - a) / (b - a)).real))
    return abs(point - a - along * (b - a))


def straddles(a: complex, b: complex, c: complex, d: complex) -> bool:
    return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9


def large_layout(graph: Graph) -> dict[State, complex]:
    """Lays out a large graph by distance from four far-flung states. A road network comes out roughly as its map."""
    tables = [distances(graph, graph.start, weighted=True)]
    for _ in range(4):
        landmarks = tables[1:] or tables
        farthest = max(tables[0], key=lambda state: min(table[state] for table in landmarks))
        tables.append(distances(graph, farthest, weighted=True))
    west, east, north, south = tables[1:]
    span = max(west.values()) ** 2 or 1
    dice = Dice(0)

    def place(state: State) -> complex:
        if state not in west:  # cut off from the start: a strip along the bottom
            return complex(2 * dice.fraction() - 1, 1.1 + 0.1 * dice.fraction())
        spot = complex(west[state] ** 2 - east[state] ** 2, north[state] ** 2 - south[state] ** 2) / span
        return spot + 0.01 * complex(dice.fraction(), dice.fraction())

    return {state: place(state) for state in graph.states()}
