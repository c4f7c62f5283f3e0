"""The mazes on which `errands` is checked."""

from collections.abc import Iterator
from itertools import chain, combinations

from midway.assignments.heuristic.maze import STEPS, STOP, Cell, Cells, Maze, Walker, cells_with, maze_in, walker_in
from midway.assignments.heuristic.puzzle import Cases, Race, Survey, layers, survey
from midway.problems.family import PUBLIC_SEED, case_seed, seed_for
from puzzles.dice import Dice

TIERS = (5500, 2500, 800, 200)
MAX_STOPS = 4  # in the mazes that are checked whole

# Each is checked with the walker at every cell, and with stops at every choice of the cells marked o.
WHOLE = [
    *("o" * length for length in range(2, 9)),
    "o o o",
    "oo oo",
    "o#o ooo",
    "ooo #o# #o#",
    "#o# ooo #o#",
    "ooo ooo",
    "o#o o#o ooo",
    "ooo o#o ooo",
    "ooo ooo ooo",
    "##o## ##o## ooooo ##o## ##o##",
    "o...o ..... ..o.. o...o",
    "o.#..o .##.#. ...o.. o#.#.o",
    # One winding corridor, whose ends are 98 moves apart.
    "o.................. ##################. ................... .################## .........o......... "
    "##################. ................... .################## ..................o",
]
# The columns and rows of a random maze, its stops, and its chance of a gap in each wall.
LITTLE, MIDDLING, VAST = (7, 5, 6, 0.3), (11, 7, 10, 0.15), (13, 9, 36, 0.8)
# Each race has a drawing of its maze, and the walker's moves on a shortest path.
RACES = [
    ("o.#...#..o ..#.#.#.#. .o..#@..#. ##.####.#o o..#o.....", "rruurrddddlllllrrruulluullddlddllrruulluu"),
    ("o...#...o .##.#.##. .#..@..#. .#.###.#. o..#o....", "llddlluuuurrrddrrrddllrrrruuuu"),
    (".......ooo. .#########. ..ooooooo#. .#####o###. ooo#ooo@...", "lllrruurrllllllllddrrlluuuurrrrrrrrr"),
]


def cases(walks: int, seed: int) -> Cases:
    # The vast one is first, so that a function which solves its puzzle is soon stopped.
    surveys = [*map(whole, WHOLE), tour(VAST, case_seed(PUBLIC_SEED, "vast"), looks_aside=False)]
    for at in range(walks):
        own_seed = case_seed(seed_for(seed, at)[0], f"errands/{at}")
        surveys.append(tour(LITTLE if at % 3 else MIDDLING, own_seed, looks_aside=True))
    return Cases("errands", surveys, [race(*each) for each in RACES], TIERS)


def whole(drawing: str) -> Survey:
    maze, places = maze_in(drawing), sorted(cells_with(STOP, drawing))
    choices = [frozenset(stops) for count in range(MAX_STOPS + 1) for stops in combinations(places, count)]
    return survey(maze, [(cell, stops) for stops in choices for cell in sorted(maze.cells - stops)])


def tour(shape: tuple[int, int, int, float], seed: int, looks_aside: bool) -> Survey:
    """Surveys a walk through all the stops of a random maze. `looks_aside` adds every move that it does not take."""
    (columns, rows, count, openness), dice = shape, Dice(seed)
    maze = Maze(random_cells(columns, rows, openness, dice))
    position, *stops = dice.shuffled(sorted(maze.cells))[: count + 1]
    states = list(nearest_first(maze, (position, frozenset(stops))))
    aside = chain(*map(maze.successors, states)) if looks_aside else []
    return survey(maze, [*states, *aside], seed)


def random_cells(columns: int, rows: int, openness: float, dice: Dice) -> Cells:
    """Returns the open cells of a random maze.

    Each cell with even coordinates is open, and has a door upwards or to the left, or by chance both.
    """
    cells: set[Cell] = set()
    for x in range(0, columns, 2):
        for y in range(0, rows, 2):
            doors = dice.shuffled([door for door in ((x - 1, y), (x, y - 1)) if min(door) >= 0])
            cells.update([(x, y), *doors[: 2 if dice.chance(openness) else 1]])
    return frozenset(cells)


def nearest_first(maze: Maze, state: Walker) -> Iterator[Walker]:
    def steps_to_a_stop(position: Cell, stops: Cells) -> int:
        rings = enumerate(layers(maze, (position, frozenset())))
        return next(steps for steps, ring in rings if any(cell in stops for cell, _ in ring))

    yield state
    while stops := state[1]:
        state = min(maze.successors(state), key=lambda onto: steps_to_a_stop(onto[0], stops))
        yield state


def race(drawing: str, moves: str) -> Race:
    route = [walker_in(drawing)]
    for across, down in map(STEPS.__getitem__, moves):
        (x, y), stops = route[-1]
        route.append(((x + across, y + down), stops - {(x + across, y + down)}))
    return Race(maze_in(drawing), route)
