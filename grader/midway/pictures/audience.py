"""Connects the -t, --svg and --html options to a search."""

import argparse
from collections.abc import Callable, Sequence
from typing import TextIO

from midway.guest.witness import CALLS, CODE, EVERY_LINE
from midway.pictures.events import Event
from midway.pictures.player import player_page
from midway.pictures.recording import Recording
from midway.pictures.svg import picture
from midway.pictures.trace import CodeTracer, ending_lines, tracer
from solvers import Problem


def audience(options: argparse.Namespace, recording: Recording, stream: TextIO) -> list[Callable[[Event], None]]:
    """Returns the listeners that the options ask for. With none asked for, the search has no listener at all."""
    if not options.trace:
        return [recording] if options.svg or options.html else []
    if options.trace == "code" and recording.story:
        recording.story.transcript.onlookers.append(CodeTracer(recording.story, stream))
    return [recording, tracer(recording.problem, recording.fronts, options.trace, stream)]


def watch_for(options: argparse.Namespace) -> str:
    """How closely the student's code is to be watched. Plain code is best in a debugger, so that is the default."""
    if options.trace == "code":
        return EVERY_LINE
    return CODE if options.trace or options.html else CALLS


def end_trace(options: argparse.Namespace, recording: Recording, stream: TextIO) -> None:
    if options.trace and recording.story and recording.story.transcript.is_whole:
        print(*ending_lines(recording.story, recording.deeds()), sep="\n", file=stream)


def new_recording(options: argparse.Namespace, problem: Problem, title: str) -> Recording:
    return Recording(problem, options.style, title, playable=bool(options.html))


def write_pictures(options: argparse.Namespace, recordings: Sequence[Recording], title: str) -> None:
    if options.svg:
        options.svg.write_bytes(picture(recordings).encode())
    if options.html:
        options.html.write_bytes(player_page(recordings, title).encode())
