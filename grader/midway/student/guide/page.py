"""Renders a file's progress as the live page. The kit has no template engine, so every text goes through `escape`."""

import re
from html import escape
from pathlib import Path
from string import Template

from midway.base.text import printable
from midway.grading.feedback.report import MAX_OUTPUT_LINES, score_line
from midway.grading.interface import Obstacle
from midway.pictures.player import asset
from midway.student.guide.progress import Progress
from midway.student.guide.telling import finished, replay

TEMPLATES = Path(__file__).with_name("templates")
PLAYER = '<iframe src="player#wrong-embedded" title="Your search, step by step"></iframe>'


def whole_page(title: str, main: str, version: int) -> str:
    page, style, script = ((TEMPLATES / f"live.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js"))
    return Template(page).substitute(
        title=escape(printable(title)), main=main, version=version, style=asset("theme.css") + style, script=script
    )


def notice(words: str) -> str:
    return f'<p class="notice">{escape(printable(words))}</p>'


def progress_view(progress: Progress, option: str, has_player: bool) -> str:
    score = f'<p id="score">{score_line(progress.score, progress.max_score)}</p>'
    steps = "".join(
        f'<li data-status="{progress.status(at)}">{escape(each.title)} <small>{progress.status(at)}</small></li>'
        for at, each in enumerate(progress.milestones)
    )
    overview = f'<nav aria-label="The order of work">{score}<ol>{steps}</ol></nav>'
    if progress.obstacle is None:
        return overview + notice(finished(progress))
    task = re.sub(r"`(.*?)`", r"<code>\1</code>", escape(progress.task))
    obstacle, player = progress.obstacle, PLAYER if has_player else ""
    picture = f'<div class="picture">{svg}</div>' if (svg := obstacle.picture()) else ""
    views = f'<section id="views">{player}{picture}</section>'
    return f'{overview}<p id="task">{task}</p>{failure_view(obstacle, progress.see(obstacle.section), option)}{views}'


def failure_view(obstacle: Obstacle, see: str, option: str) -> str:
    example = f"<h2>{escape(obstacle.title)}</h2><pre>{escape(obstacle.text)}</pre>"
    further = f'<p>{escape(see)} To replay it:</p><pre id="replay">{escape(replay(obstacle, option))}</pre>'
    if obstacle.output:
        printed = "\n".join(obstacle.output.splitlines()[:MAX_OUTPUT_LINES])
        further += f"<details><summary>The first of what it printed</summary><pre>{escape(printed)}</pre></details>"
    return f'<section id="failure"><div>{example}</div><div>{further}</div></section>'
