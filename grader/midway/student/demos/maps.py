"""The demo and the trials on random maps."""

import argparse

from midway.student.demos.options import parse, positive
from midway.student.demos.search_options import non_negative, single_run_parser
from midway.student.demos.single import demonstrate
from midway.student.demos.trials import run_trials, trials_parser
from puzzles.euclidean import EuclideanMap


def add_map_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--nodes", type=positive, default=1000, metavar="N", help="default: %(default)s")
    parser.add_argument("--wall", type=non_negative, default=0, metavar="F", help="its share of the height, 0 to 1")


def demo() -> int:
    parser = single_run_parser("Search a random map.")
    parser.add_argument("--seed", type=int, default=4, metavar="N", help="default: %(default)s")
    add_map_options(parser)
    options = parse(parser)
    title = f"Map {options.seed} with {options.nodes:,} nodes" + f" and wall {options.wall:g}" * bool(options.wall)
    return demonstrate(EuclideanMap(options.seed, options.nodes, options.wall), options, title)


def trials() -> int:
    parser = trials_parser("Compare your search with the one-way searches on many random maps.")
    add_map_options(parser)
    options = parse(parser)
    flags = ["--nodes", str(options.nodes), "--wall", str(options.wall)]
    return run_trials(
        options, lambda seed: EuclideanMap(seed, options.nodes, options.wall), "shortestpath/euclidean.py", flags
    )
