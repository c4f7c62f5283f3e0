"""The sheets for students whose own file cannot be asked about. They ask about the handout's algorithm."""

from heapq import heappop, heappush
from typing import NamedTuple

from midway.base.text import number
from midway.instructor.quiz.boards import COLUMNS, dealt_board, move_words, picture
from midway.instructor.quiz.numbered import SHAPES, fair_sheet, random_graph
from midway.instructor.quiz.sheet import Question, Sheet
from midway.pictures.svg import graph_picture
from puzzles.dice import Dice
from puzzles.graph import Graph
from puzzles.tiles import Board

TWO_WAY_RULES = (
    "Find the cheapest path from S to G, from both ends. Every edge is two-way. Each turn, take the front whose "
    "next state has the smaller path cost, and forward on a tie. Look that state up in the other front. If it is "
    "unknown there, expand it. If it is on the frontier there, note a candidate and expand it. If it is explored "
    "there, note a candidate and stop. The answer is the candidate whose two path costs have the least total."
)
ONE_WAY_RULES = (
    "Find the cheapest path from S to G. Every edge is two-way. Each turn, take the waiting state of least path "
    "cost. If it is G, stop. Otherwise expand it, and keep the cheaper way to each neighbour that is not yet expanded."
)
ESTIMATE_RULES = (
    "A move slides one tile into the blank, and costs 1. A tile's Manhattan distance is the number of rows plus the "
    "number of columns between its place and its place in the goal. The blank is not a tile."
)


def two_way_sheet(dice: Dice) -> Sheet:
    graph, turns, answer, first_touch, stop = fair_sheet(dice.pick(SHAPES), dice)
    expanded = ", ".join(f"{turn.state} {'forward' if turn.forward else 'backward'}" for turn in turns[:-1])
    totals = ", ".join(f"{turn.state} {number(turn.candidate.total)}" for turn in turns if turn.candidate)
    edges = "; ".join(
        f"{each.source} to {each.target} at a cost of at most {number(each.dearest)}" for each in stop.shortcuts
    )
    edge_words = (
        f"Another search stops after turn {stop.turns}, with the best path that the fronts then hold. Add a "
        "one-way edge that it has not seen, and that makes a cheaper path. It must lead from a state that was not "
        "expanded forward to one that was not expanded backward, at a whole cost of 1 or more. "
        "The two may be joined already."
    )
    questions = [
        Question("Which states are expanded, in which order? Say forward or backward for each.", expanded),
        Question("Which candidates are noted, in order? Give the state and the total of each.", totals),
        Question("Which path is returned?", " ".join(answer.states)),
        Question("Which path would a search return that stops at its first candidate?", " ".join(first_touch.states)),
        Question(edge_words, f"Any one of: {edges}"),
    ]
    return Sheet(TWO_WAY_RULES, graph_picture(graph, "The graph to search"), questions)


class Way(NamedTuple):
    cost: float
    states: tuple[str, ...]


def one_way_sheet(dice: Dice) -> Sheet:
    """Draws graphs until one has no tie, and the first way to G that is seen is not the best."""
    while True:
        graph = random_graph(dice.pick(SHAPES), dice)
        taken, seen = cheapest_first(graph)
        best, first = taken[-1], next(way for way in seen if way.states[-1] == "G")
        if len(taken) >= 5 and first != best and len({way.cost for way in seen}) == len(seen):
            break
    early = {way.states[-1] for way in taken[:3]}
    waiting = {way.states[-1]: way.cost for way in sorted(seen, reverse=True) if early.issuperset(way.states[:-1])}
    frontier = ", ".join(f"{state} {number(cost)}" for state, cost in sorted(waiting.items()) if state not in early)
    cut = best.states[-2:]
    without = Graph([edge for edge in graph.edges() if {*edge[:2]} != {*cut}], "S", "G")
    other = cheapest_first(without)[0][-1]
    questions = [
        Question("Which states are expanded, in which order?", ", ".join(way.states[-1] for way in taken[:-1])),
        Question("Which states are waiting after the third expansion, and at which path costs?", frontier),
        Question("Which path is returned?", " ".join(best.states)),
        Question("Which path would a search return that stops as soon as it sees G?", " ".join(first.states)),
        Question(f"What would the best path cost without the edge from {cut[0]} to G?", number(other.cost)),
    ]
    return Sheet(ONE_WAY_RULES, graph_picture(graph, "The graph to search"), questions)


def cheapest_first(graph: Graph) -> tuple[list[Way], list[Way]]:
    """Returns the way to each state that is taken, up to G, and every way that is seen."""
    queue, seen, taken = [Way(0, ("S",))], [], dict[str, Way]()
    while queue and "G" not in taken:
        way = heappop(queue)
        if taken.setdefault(way.states[-1], way) is way and way.states[-1] != "G":
            for _, state, cost in (step for step in graph.successors(way.states[-1]) if step[1] not in taken):
                seen.append(Way(way.cost + cost, (*way.states, state)))
                heappush(queue, seen[-1])
    return list(taken.values()), seen


def estimate_sheet(dice: Dice) -> Sheet:
    puzzle, board = dealt_board(dice, 3)
    goal, moves = puzzle.goal, puzzle.successors(board)

    def manhattan(state: Board, tiles: range = range(1, 9)) -> int:
        places = [(divmod(state.index(tile), COLUMNS), divmod(goal.index(tile), COLUMNS)) for tile in tiles]
        return sum(abs(row - home_row) + abs(column - home_column) for (row, column), (home_row, home_column) in places)

    onto, tiles = dice.pick(moves), {each: str(each[board.index(0)]) for each in moves}
    nearer = ", ".join(sorted(f"tile {tile}" for each, tile in tiles.items() if manhattan(each) < manhattan(board)))
    with_blank = [manhattan(state, range(9)) for state in (board, onto)]
    questions = [
        Question(
            "How many tiles are out of place?", str(sum(0 < t != home for t, home in zip(board, goal, strict=True)))
        ),
        Question("What is the sum of the tiles' Manhattan distances?", str(manhattan(board))),
        Question("Which tiles, if any, can slide now so that this sum falls?", nearer or "None"),
        Question("Suppose that the blank's own distance were added too. What would the sum be?", str(with_blank[0])),
        Question(f"{move_words(puzzle, board, onto)} What would the sum with the blank be then?", str(with_blank[1])),
    ]
    return Sheet(ESTIMATE_RULES, picture(puzzle, board), questions)
