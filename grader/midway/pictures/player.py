"""Builds the player: one offline page that steps through recorded searches."""

import base64
import gzip
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from midway.base.text import number, one_line
from midway.pictures import marks
from midway.pictures.backdrops import scene_for
from midway.pictures.colours import COLOURS, INK, MEETING, WRONG
from midway.pictures.legend import MEETING_STROKE, answer_keys, front_keys, ring_key, scene_keys
from midway.pictures.recording import MAX_STEPS, Frame, Recording
from midway.pictures.scene import BEAD, LEAST_ZOOM, Scene
from midway.problems.shuffled import unshuffled
from puzzles.tiles import Tiles
from solvers import State

MAX_NAMED = 200  # states of a path
TRUNCATED = f"Only the first {MAX_STEPS:,} steps are shown."
STEP_KEY = ring_key(f'stroke="{INK}" stroke-width="2" stroke-dasharray="4 2"', "this step")
MEETING_KEY = ring_key(MEETING_STROKE, "meeting")


def player_page(recordings: Sequence[Recording], title: str) -> str:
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
    # Compressed, the page is a tenth of the size, and nobody's text can end the script element.
    packed = base64.b64encode(gzip.compress(json.dumps(data).encode(), 3, mtime=0)).decode()
    style, script = asset("theme.css") + asset("player.css"), asset("canvas.js") + asset("player.js")
    return Template(asset("player.html")).substitute(style=style, script=script, data=packed)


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
    }


def mistake_data(recording: Recording) -> dict[str, Any] | None:
    """Returns the mistake's words and its position in the player, or None.

    A wrong choice is shown before it is made, while the queues still hold what the search should have taken.
    """
    if recording.mistake is None:
        return None
    words, event = recording.mistake
    for taken, step in enumerate(recording.steps):
        if step.event is event:
            is_next = step.event.kind != "meet"
            return {"words": words, "position": taken if is_next else taken + 1, "isNext": is_next}
    if event:
        words += ", which comes after the last step that is shown"
    return {"words": words, "position": len(recording.steps) + 1, "isNext": False}


def step_data(step: Frame, index: dict[State, int]) -> dict[str, Any]:
    event = step.event
    return {
        "kind": event.kind,
        "side": 0 if event.forward else 1,
        "state": index[event.state],
        "total": number(event.total),
        "expansion": event.expansion,
        "marks": [[index[state], mark] for state, mark in step.marks],
        "queue": [[index[state], number(value)] for state, value in step.queue],
        "waiting": step.waiting,
        "trace": "\n".join(step.lines),
    }
