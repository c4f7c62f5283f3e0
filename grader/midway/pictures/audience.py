"""Connects the -t, --svg and --html options to a search."""

import argparse
from collections.abc import Callable, Sequence
from typing import TextIO

from midway.pictures.events import Event
from midway.pictures.player import player_page
from midway.pictures.recording import Recording
from midway.pictures.svg import picture
from midway.pictures.trace import tracer
from solvers import Problem


def audience(options: argparse.Namespace, recording: Recording, stream: TextIO) -> list[Callable[[Event], None]]:
    """Returns the listeners that the options ask for. With none asked for, the search has no listener at all."""
    listeners: list[Callable[[Event], None]] = [recording] if options.svg or options.html else []
    return listeners + ([tracer(recording.problem, recording.fronts, options.trace, stream)] if options.trace else [])


def new_recording(options: argparse.Namespace, problem: Problem, title: str) -> Recording:
    return Recording(problem, options.style, title, playable=bool(options.html))


def write_pictures(options: argparse.Namespace, recordings: Sequence[Recording], title: str) -> None:
    if options.svg:
        options.svg.write_bytes(picture(recordings).encode())
    if options.html:
        options.html.write_bytes(player_page(recordings, title).encode())
