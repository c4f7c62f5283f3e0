"""A file's progress as a screenful of text, and as JSON."""

import shlex
import subprocess
import sys
from pathlib import Path
from textwrap import wrap
from typing import Any

from midway.base.text import one_line
from midway.grading.feedback.explain import WIDTH
from midway.grading.feedback.record import assignment_option, replay_command
from midway.grading.feedback.report import score_line
from midway.grading.interface import Obstacle, Part
from midway.student.guide.progress import Progress
from midway.transcript.telling import MAX_ROWS

MAX_LINES = 45
# What to try until it fits: how many rows of code to quote, and whether to tell the task, which the handout has too.
FITS = [*((rows, True) for rows in range(MAX_ROWS, 9, -1)), *((rows, False) for rows in range(MAX_ROWS, -1, -1))]
WATCH = "To see it drawn, and renewed at every save: python demos/next.py --watch"


def file_option(path: Path, part: Part) -> str:
    """Returns the --submission option that a command needs to run this file, or "" for the file in starter/."""
    if path.resolve() == part.stub.resolve():
        return ""
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return " " + one_line(quoted(["--submission", str(path.absolute())]))


def replay(progress: Progress, obstacle: Obstacle, option: str) -> str:
    return f"{replay_command(progress.assignment.name, *obstacle.replay_options)}{option} -t all"


def finished(progress: Progress) -> str:
    return f"Every step is done. {progress.see('What to hand in')}"


def summary(progress: Progress) -> str:
    return f"{progress.done} of {len(progress.milestones)} steps done. {score_line(progress.score, progress.max_score)}"


def screenful(progress: Progress, option: str) -> str:
    lines = [summary(progress)]
    for at, milestone in enumerate(progress.milestones):
        status = progress.status(at)
        note = "" if status in ("done", "to do") else f"  ({status})"
        lines.append(f"  [{'x' if status == 'done' else ' '}] {at + 1}. {milestone.title}{note}")
    if (obstacle := progress.obstacle) is None:
        return "\n".join([*lines, "", finished(progress)])

    task = ["", *wrap(progress.task, WIDTH)]
    see, watch = progress.see(obstacle.section), WATCH + assignment_option(progress.assignment.name) + option
    closing = [f"  {see}"] if see not in progress.task else []
    closing += [f"  Replay: {replay(progress, obstacle, option)}", watch]
    lines_left = MAX_LINES - len(lines) - len(closing)
    for rows, with_task in FITS:
        example = ["", f"{obstacle.title}.", *(f"  {line}" for line in obstacle.text(rows).splitlines())]
        task = task if with_task else []
        if len(task) + len(example) <= lines_left:
            break
    if len(example) > lines_left:
        example[lines_left - 1 :] = ["  (The replay tells the rest.)"]
    return "\n".join(lines + task + example + closing)


def as_data(progress: Progress, option: str) -> dict[str, Any]:
    steps = [{"title": each.title, "status": progress.status(at)} for at, each in enumerate(progress.milestones)]
    data = {"done": progress.done, "steps": steps, "score": progress.score, "max_score": progress.max_score}
    if (obstacle := progress.obstacle) is None:
        return data | {"next": None}
    upcoming = {
        "step": progress.done + 1,
        "task": progress.task,
        "failure": obstacle.title,
        "example": obstacle.text(MAX_ROWS),
        "section": obstacle.section,
        "replay": replay(progress, obstacle, option),
    }
    return data | {"next": upcoming}
