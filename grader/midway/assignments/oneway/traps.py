"""Small seeded graphs. Each shape is built to bring out one kind of mistake.

The commonest mistakes need a state that is reached twice, first the dear way. Sparse graphs seldom have one.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice

from midway.problems.family import LEAST_ROOT_ESTIMATE, PUBLIC_SEED, Draw, Family, Sizes, case_seed
from midway.problems.smallgraph import Arc, SmallGraph, inner_names, least_sums, neighbours, parse_small_graph
from puzzles.dice import Dice
from puzzles.grain import GRAIN

HUGE = 10**13  # a float still holds whole numbers exactly at a hundred times this
SIGHTS: list[list[float]] = [[1], [0.5], [0, 1], [0, 0.5, 0.8, 1]]  # shares of a distance that an estimate reveals
TREE_COUNT, TREE_STATES = 9, 30
BLIND = 30  # caps the distance behind an estimate, which is infinite for a state with no way to the goal


def hinted(dice: Dice, arcs: Sequence[Arc]) -> SmallGraph:
    """Builds a graph from the arcs, with estimates that reveal all of each state's distance, some of it or none."""
    graph = SmallGraph(tuple(dice.shuffled(arcs)))
    distances = least_sums({"G": 0}, neighbours(graph.states(), [(b, a, cost) for a, b, cost in arcs]))
    sights = dice.pick(SIGHTS)
    hints = [(name, int(min(distances[name], BLIND) * dice.pick(sights)), 0) for name in graph.states()[2:]]
    return graph._replace(hints=tuple(hints))


def ladder(dice: Dice, steps: Sequence[float]) -> list[Arc]:
    """Returns a cheap chain from S to G with costly shortcuts, so that states are first seen the costly way."""
    names = ["S", *"ABCDE"[: len(steps) - 1], "G"]
    arcs = [(names[at], names[at + 1], cost) for at, cost in enumerate(steps)]
    for start in range(len(steps)):
        for end in range(start + 2, len(names)):
            if dice.chance(0.6):
                arcs.append((names[start], names[end], sum(steps[start:end]) + dice.between(1, 6)))
    return arcs


def any_steps(dice: Dice) -> list[float]:
    return [dice.between(1, 5) for _ in range(dice.between(3, 6))]


def dear_shortcuts(dice: Dice) -> SmallGraph:
    return hinted(dice, ladder(dice, any_steps(dice)))


def shortcuts_and_rivals(dice: Dice) -> SmallGraph:
    """Other states wait at many values, so a state that is queued again at a wrong one comes out of turn."""
    steps = any_steps(dice)
    total, rivals = int(sum(steps)), []
    for name in "XYZ":
        first = dice.between(1, total)
        rivals += [("S", name, first), (name, "G", total - first + dice.between(1, 2))]
    return hinted(dice, ladder(dice, steps) + rivals)


def dense(dice: Dice) -> SmallGraph:
    """Edges join states at random, loops and ways back included."""
    names = ["S", *"ABCDEF"[: dice.between(3, 6)]]
    arcs = [(a, b, dice.pick([1, 1, 2, 3, 5, 8, 13])) for a in names for b in names if dice.chance(0.45)]
    exits = [(name, "G", dice.between(3, 15)) for name in dice.shuffled(names[1:])[:2]]
    return hinted(dice, arcs + exits)


def cheaper_later(dice: Dice, hair: float = 1) -> SmallGraph:
    """A is seen first over an edge that is dearer by a hair."""
    first, second = dice.between(1, 4), dice.between(1, 4)
    return SmallGraph((("S", "A", first + second + hair), ("S", "B", first), ("B", "A", second), ("A", "G", 3)))


def cheaper_twice(dice: Dice) -> SmallGraph:
    """A is reached three ways, each cheaper. If the second forgets A's estimate, A is expanded before the third."""
    rest = dice.between(15, 20)
    ways = ("S", "A", 12), ("S", "B", 1), ("B", "A", dice.between(6, 9)), ("S", "C", 2), ("C", "A", 2)
    return SmallGraph((*ways, ("A", "G", rest), ("S", "G", rest + 5)), (("A", rest, 0), ("C", rest, 0)))


def goal_seen_early(dice: Dice, hair: float = 1) -> SmallGraph:
    first, second = dice.between(1, 4), dice.between(2, 4)
    return SmallGraph((("S", "G", first + second + hair), ("S", "A", first), ("A", "G", second)))


def close_rivals(dice: Dice, hair: float = 1) -> SmallGraph:
    """Two states wait at nearly the same value."""
    near = dice.between(2, 6)
    return SmallGraph((("S", "A", near + hair), ("S", "B", near), ("A", "G", 3), ("B", "G", 3)))


def by_a_hair(dice: Dice) -> SmallGraph:
    """Two ways differ by the least that is graded, so rounding or a tolerance picks the costlier."""
    return dice.pick([cheaper_later, goal_seen_early, close_rivals])(dice, GRAIN)


def hair_behind_a_third(dice: Dice) -> SmallGraph:
    """B and G differ by a hair, and are compared only when A leaves the queue, as in a heap's sifting down."""
    near = dice.between(3, 6)
    return SmallGraph((("S", "A", 1), ("S", "B", near), ("S", "G", near + 2 * GRAIN), ("B", "G", GRAIN)))


def huge_and_close(dice: Dice) -> SmallGraph:
    """Huge costs differ by 1, so no big constant can stand in for infinity, and a relative tolerance sees a tie."""
    graph = dice.pick([cheaper_later, goal_seen_early, close_rivals])(dice, 0.5)
    return graph.with_numbers(lambda value: int(value) * HUGE + math.ceil(value % 1))


def way_back(dice: Dice) -> SmallGraph:
    """Most steps of a chain can be undone, which must not change any state's parent."""
    chain = [("S", "A", 1), ("A", "B", dice.between(1, 3)), ("B", "C", 1), ("C", "G", dice.between(1, 3))]
    return hinted(dice, chain + [(b, a, cost) for a, b, cost in chain if dice.chance(0.7)])


def clique_aside(dice: Dice) -> SmallGraph:
    """Some states all lead to each other, and not to the goal. A dfs that enters meets each of them again."""
    names = "ABC"[: dice.between(2, 3)]
    arcs: list[Arc] = [(a, b, 1) for a in f"S{names}" for b in names if a != b]
    return SmallGraph((("S", "G", dice.between(3, 6)), *arcs))


def next_door(dice: Dice) -> SmallGraph:
    """The goal is one of the start's successors, at any place among them."""
    dead_ends = [("S", name, dice.between(1, 6)) for name in "ABC"[: dice.between(0, 3)]]
    return SmallGraph(tuple(dice.shuffled([("S", "G", LEAST_ROOT_ESTIMATE), *dead_ends])))


def no_path(dice: Dice) -> SmallGraph:
    graph = dice.pick([dense, way_back, next_door, dear_shortcuts])(dice)
    return graph._replace(arcs=tuple((b, a, cost) if b == "G" else (a, b, cost) for a, b, cost in graph.arcs))


def start_is_goal(dice: Dice) -> SmallGraph:
    arcs: list[Arc] = [("S", "A", 2), ("A", "S", 2), ("S", "S", 3)]
    return SmallGraph(tuple(arcs[: dice.between(0, 3)]), goal="S")


def parallel_edges(dice: Dice) -> SmallGraph:
    """Every edge has a costlier twin, so the path needs the cheap actions, and not just the right states."""
    arcs = ladder(dice, any_steps(dice)[:3])
    return hinted(dice, arcs + [(a, b, cost + dice.between(1, 3)) for a, b, cost in arcs])


def twin_edges(dice: Dice) -> SmallGraph:
    """B waits between the two edges to A, so keeping the wrong one spoils the order and the answer."""
    rival = dice.between(2, 5)
    return SmallGraph((("S", "A", 1), ("S", "B", rival), ("S", "A", rival + 2), ("A", "G", 3), ("B", "G", 3)))


def free_then_dear(dice: Dice) -> SmallGraph:
    """A and B wait at a path cost of 0, and whichever goes first shows a dearer way to the other."""
    dear = dice.between(4, 6)
    arcs: list[Arc] = [("S", "A", 0), ("S", "B", 0), ("A", "B", dear), ("B", "A", dear), ("S", "C", 1), ("C", "G", 3)]
    return SmallGraph((*arcs, (dice.pick("AB"), "G", dice.pick([0, 3]))))


def free_edges(dice: Dice) -> SmallGraph:
    """Some edges cost 0, and they may form a loop."""
    steps = dice.shuffled([0, 0, dice.pick([0, 3, 4])])
    return hinted(dice, [*ladder(dice, steps), ("A", "S", 0), ("B", "A", 0)])


def ties(dice: Dice) -> SmallGraph:
    """Three states wait at the same path cost, and their edges come in a random order."""
    cost = dice.between(1, 3)
    arcs = [arc for name in "ABC" for arc in (("S", name, cost), (name, "D", cost))]
    return hinted(dice, [*arcs, ("D", "G", cost)])


def falsy_states(dice: Dice) -> SmallGraph:
    """The states are falsy, such as 0 or (), so `if state` does not tell whether there is one."""
    graph = dice.pick([way_back, dear_shortcuts, dense])(dice)
    return graph._replace(falsy=tuple(graph.states()))


SHAPES: list[Callable[[Dice], SmallGraph]] = [
    next_door, start_is_goal, no_path, cheaper_later, goal_seen_early, way_back, clique_aside,
    parallel_edges, twin_edges, free_edges, free_then_dear, ties, by_a_hair, huge_and_close,
    dear_shortcuts, dear_shortcuts, *[shortcuts_and_rivals] * 3, *[dense] * 3, falsy_states, hair_behind_a_third,
    cheaper_twice,
]  # fmt: skip


def draws(sizes: Sizes, seed: int) -> Iterator[Draw]:
    """Yields the trap graphs, each with its edges in two orders, since a stack and a queue take opposite ends."""
    for at in range(sizes["traps_per_family"]):
        for place, shape in enumerate(SHAPES):
            own_seed = case_seed(seed, f"{shape.__name__}/{place}/{at}")
            graph = shape(Dice(own_seed))
            yield from (Draw(each, own_seed, each.problem()) for each in (graph, graph._replace(arcs=graph.arcs[::-1])))
        own_seed = case_seed(seed, f"two_calls/{at}")
        earlier, later = way_back(Dice(own_seed)), dear_shortcuts(Dice(own_seed))
        yield Draw(later, own_seed, later.problem(), earlier=earlier)


def tree(dice: Dice) -> SmallGraph:
    """Builds a random tree. The goal is deep and costly, so that a search goes through most of the other states."""
    names = ["S", *islice(inner_names(), TREE_STATES - 2)]
    arcs: list[Arc] = [(names[at // 2], name, dice.between(1, 9)) for at, name in enumerate(names[1:])]
    hints = tuple((name, dice.between(0, BLIND), 0) for name in names[1:])
    return SmallGraph((*dice.shuffled(arcs), (dice.pick(names[TREE_STATES // 2 :]), "G", BLIND)), hints)


@cache
def public_trees() -> list[SmallGraph]:
    """Returns the trees that tell which style a search follows. They are the same under every seed."""
    return [tree(Dice(case_seed(PUBLIC_SEED, f"tree/{at}"))) for at in range(TREE_COUNT)]


def trees(sizes: Sizes, seed: int) -> Iterator[Draw]:
    return (Draw(graph, 0, graph.problem()) for graph in public_trees())


TREES = Family("traps", trees, {})
TRAPS = Family("traps", draws, dict.fromkeys(["graph", "stay"], parse_small_graph), ("traps_per_family",))
