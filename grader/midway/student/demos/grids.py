"""The grid demo, and its check of a scenario file."""

import argparse
import re
from pathlib import Path, PureWindowsPath

from tabulate import tabulate

from midway.base.errors import InputError
from midway.base.text import counted
from midway.problems import styles
from midway.student.demos.attempt import SearchResult, attempt
from midway.student.demos.caps import expansion_cap
from midway.student.demos.options import parse, read_submission
from midway.student.demos.search_options import single_run_parser
from midway.student.demos.single import chosen_directions, demonstrate
from midway.student.graph_files.movingai import Scenario, read_map, read_scenarios
from puzzles.grid import ESTIMATES, Cell, Grid, four_walls
from solvers import GenericSolver, ProblemError


def cell(text: str) -> Cell:
    if not (match := re.fullmatch(r"\(?\s*([0-9]{1,9})\s*[,; ]\s*([0-9]{1,9})\s*\)?", text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not X,Y, such as 5,5")
    return int(match[1]), int(match[2])


def demo() -> int:
    parser = single_run_parser("Search a grid. X is the column and Y the row, from 0,0 at the top left.")
    parser.add_argument("--map", type=Path, metavar="FILE", help="a Moving AI map (default: four walls)")
    parser.add_argument("--start", type=cell, metavar="X,Y")
    parser.add_argument("--goal", type=cell, metavar="X,Y")
    parser.add_argument("--moves", type=int, choices=[4, 8], default=8, help="default: %(default)s")
    parser.add_argument("--estimate", choices=ESTIMATES, default="", help="default: octile; manhattan for 4 moves")
    parser.add_argument("--scen", type=Path, metavar="FILE", help="check the lengths in a Moving AI scenario file")
    options = parse(parser)
    if options.scen:
        return check_scenarios(options)
    if options.map and not (options.start and options.goal):
        raise InputError("--map needs --start X,Y and --goal X,Y, or --scen FILE")
    rows = read_map(options.map) if options.map else four_walls()
    grid = Grid(rows, options.start or (5, 5), options.goal or (45, 25), options.moves, options.estimate)
    name = options.map.name if options.map else "Four walls"
    title = f"{name} from {grid.describe(grid.start)} to {grid.describe(grid.goal)}"
    if (options.moves, options.estimate) == (8, "manhattan"):
        title += " (manhattan overestimates diagonals, so astar may miss the optimum)"
    return demonstrate(grid, options, title)


def check_scenarios(options: argparse.Namespace) -> int:
    if options.moves != 8 or not styles.weighs_cost(options.style):
        raise InputError("a scenario's lengths are costs by 8-way moves: use --moves 8 and --style cost or astar")
    if any((options.start, options.goal, options.json, options.trace, options.svg, options.html)):
        raise InputError("--scen runs many searches: leave out --start, --goal, --json, -t, --svg and --html")
    scenarios = read_scenarios(options.scen)
    rows = read_map(options.map or map_beside(options.scen, scenarios))
    submission = read_submission(options.submission)
    matches = dict.fromkeys(chosen_directions(options), 0)
    for scenario in scenarios:
        grid = scenario_grid(options, rows, scenario)
        for direction in matches:
            solver = GenericSolver(grid, options.style, options.memory, maxExplored=expansion_cap(grid, options))
            result = attempt(solver, direction, submission, options.limit, options.deepening)
            if is_right(result, scenario):
                matches[direction] += 1
            else:
                expected = "no path" if scenario.length is None else scenario.length
                print(f"MISMATCH on line {scenario.line}: expected {expected}; {direction}: {result}")
    print(counted(len(scenarios), "scenario"))
    print(tabulate([(way, n, len(scenarios) - n) for way, n in matches.items()], ["direction", "right", "wrong"]))
    return 0 if min(matches.values()) == len(scenarios) else 1


def is_right(result: SearchResult, scenario: Scenario) -> bool:
    if result.beyond is not None and scenario.length is not None:
        return scenario.length + scenario.tolerance > result.beyond
    return not result.error and scenario.accepts(result.cost)


def map_beside(path: Path, scenarios: list[Scenario]) -> Path:
    names = {PureWindowsPath(scenario.map_name).name for scenario in scenarios}  # splits at / and at \
    beside = path.parent / min(names)
    if len(names) > 1 or not beside.is_file():
        raise InputError(f"{path} is about {', '.join(sorted(names))}. Give one map with --map FILE")
    return beside


def scenario_grid(options: argparse.Namespace, rows: list[str], scenario: Scenario) -> Grid:
    try:
        if scenario.size != (len(rows[0]), len(rows)):
            raise InputError(
                "it is for a {} by {} map, and the map is {} by {}".format(*scenario.size, len(rows[0]), len(rows))
            )
        return Grid(rows, scenario.start, scenario.goal, 8, options.estimate)
    except (InputError, ProblemError) as error:
        raise InputError(f"{options.scen}, line {scenario.line}: {error}") from None
