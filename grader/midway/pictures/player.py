"""Builds the player: one offline page that steps through recorded searches."""

import base64
import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from midway.base.text import number, one_line, printable
from midway.pictures import marks
from midway.pictures.backdrops import scene_for
from midway.pictures.colours import COLOURS, INK, MEETING, WRONG
from midway.pictures.legend import MEETING_STROKE, answer_keys, front_keys, ring_key, scene_keys
from midway.pictures.recording import MAX_STEPS, Frame, Recording
from midway.pictures.scene import BEAD, LEAST_ZOOM, Scene
from midway.problems.shuffled import unshuffled
from midway.transcript.remarks import remark
from midway.transcript.story import Story
from puzzles.tiles import Tiles
from solvers import State

MAX_NAMED = 200  # states of a path
MAX_LINE = 300  # characters
TRUNCATED = f"Only the first {MAX_STEPS:,} steps are shown."
STEP_KEY = ring_key(f'stroke="{INK}" stroke-width="2" stroke-dasharray="4 2"', "this step")
MEETING_KEY = ring_key(MEETING_STROKE, "meeting")


def player_page(recordings: Sequence[Recording], title: str) -> str:
    style, script = player_style(), player_script() + 'await showPacked(element("data").textContent);\n'
    values = {"style": style, "script": script, "player": asset("player.html"), "data": player_data(recordings, title)}
    return Template(asset("player-page.html")).substitute(values)


def player_style() -> str:
    return asset("theme.css") + asset("player.css")


def player_script() -> str:
    return asset("canvas.js") + asset("code.js") + asset("player.js")


def player_data(recordings: Sequence[Recording], title: str) -> str:
    """Returns what the player's `showPacked` takes. Packed, it is a tenth of the size, and holds no markup."""
    first = recordings[0]
    states = list(dict.fromkeys(state for recording in recordings for state in recording.played_states()))
    needless = [state for recording in recordings for state, _ in recording.needless]
    scene = scene_for(first.drawn, states + needless, first.estimated_ends)
    index = {state: at for at, state in enumerate(states)}
    data = {
        "title": title,
        "scene": scene_data(scene, states),
        "colours": {"fronts": [COLOURS[True], COLOURS[False]], "meeting": MEETING, "ink": INK, "wrong": WRONG},
        "names": [one_line(first.problem.describe(state)) for state in states],
        "tiles": isinstance(unshuffled(first.problem), Tiles),
        "oneWay": len(first.fronts) == 1,
        "runs": [run_data(recording, scene, index) for recording in recordings],
    }
    return base64.b64encode(gzip.compress(json.dumps(data).encode(), 3, mtime=0)).decode()


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def scene_data(scene: Scene, states: list[State]) -> dict[str, Any]:
    return {key: getattr(scene, key) for key in ("width", "height", "radius", "square", "backdrop", "labels")} | {
        "leastWidth": scene.width * LEAST_ZOOM * scene.labelled,
        "x": [round(scene.places[state].real, 2) for state in states],
        "y": [round(scene.places[state].imag, 2) for state in states],
        "beads": {at: BEAD for at, state in enumerate(states) if state in scene.beads},
        "inset": marks.INSET,
    }


def run_data(recording: Recording, scene: Scene, index: dict[State, int]) -> dict[str, Any]:
    route, best, join = recording.route, recording.best, recording.join()
    paths = marks.paths(scene, recording)
    own_keys = [STEP_KEY, MEETING_KEY] if len(recording.fronts) > 1 else [STEP_KEY]
    return {
        "title": recording.title,
        "outcome": recording.outcome,
        "details": [*recording.details, TRUNCATED] if recording.truncated else recording.details,
        "mistake": mistake_data(recording),
        "path": [index[state] for state in route.states] if route and not route.flaws else [],
        "returned": route.spelled(recording.problem, MAX_NAMED) if route else "",
        "best": best.spelled(recording.problem, MAX_NAMED) if best else "",
        "join": {"state": index[join.state], "total": number(join.total)} if join else None,
        "below": paths.below,
        "above": marks.needless(scene, recording) + paths.above,
        "keys": front_keys(recording.fronts) + scene_keys(scene) + own_keys,
        "answerKeys": answer_keys([recording]),
        "steps": [step_data(step, index) for step in recording.steps],
        "code": code_data(recording.story) if recording.story and recording.story.transcript.is_whole else None,
    }


def code_data(story: Story) -> dict[str, Any]:
    """The student's lines, and each step's line, call, remark and changes. code.js adds the changes up."""
    return {
        "lines": [printable(line.expandtabs()[:MAX_LINE]) for line in story.outline.lines],
        "calls": story.transcript.calls,
        "steps": [
            [step.kind, step.line, step.call, remark(story, at), step.changes] for at, step in enumerate(story.steps)
        ],
    }


def mistake_data(recording: Recording) -> dict[str, Any] | None:
    """Returns the mistake's words, its position among the events and its step of the code, or None.

    A wrong choice is shown before it is made, while the queues still hold what the search should have taken.
    """
    if recording.mistake is None:
        return None
    words, event, step = recording.mistake
    wrong = next((at for at, frame in enumerate(recording.steps) if frame.event is event), None)
    if event and wrong is None:
        words, step = words + ", which comes after the last step that is shown", None
    is_next = wrong is not None and event is not None and event.kind != "meet"
    position = len(recording.steps) + 1 if wrong is None else wrong + (not is_next)
    if step is not None:
        later = (at for at, frame in enumerate(recording.steps) if frame.event.place.step > step)
        is_last = recording.story and step == len(recording.story.steps) - 1
        position = min(position, next(later, len(recording.steps) + bool(is_last)))
    return {"words": words, "position": position, "codeStep": step, "wrong": wrong if is_next else None}


def step_data(step: Frame, index: dict[State, int]) -> dict[str, Any]:
    event = step.event
    return {
        "kind": event.kind,
        "side": 0 if event.forward else 1,
        "state": index[event.state],
        "total": number(event.total),
        "expansion": event.expansion,
        "marks": [[index[state], mark] for state, mark in step.marks],
        "queue": [[index[state], "" if value is None else number(value)] for state, value in step.queue],
        "waiting": step.waiting,
        "line": event.place.line,
        "codeStep": event.place.step,
        "trace": "\n".join(step.lines),
    }
