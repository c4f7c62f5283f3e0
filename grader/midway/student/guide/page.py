"""Renders a file's progress as the live page. The kit has no template engine, so every text goes through `escape`."""

import re
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from midway import KIT
from midway.base.files import read_bytes, read_text
from midway.base.text import anchor, printable, unbroken
from midway.grading.feedback.report import MAX_OUTPUT_LINES, score_line
from midway.grading.interface import Obstacle
from midway.pictures.player import asset, player_script, player_style
from midway.student.guide.progress import Progress
from midway.student.guide.telling import finished, replay
from midway.transcript.telling import MAX_ROWS

TEMPLATES = Path(__file__).with_name("templates")


class View(NamedTuple):
    """What one check found."""

    above: str  # HTML that stands over the player
    below: str = ""
    player: str = ""  # its data


def whole_page(title: str) -> str:
    page, style, script = (read_text(TEMPLATES / f"live.{kind}") for kind in ("html", "css", "js"))
    return Template(page).substitute(
        title=escape(printable(title)),
        player=asset("player.html"),
        style=player_style() + style,
        script=player_script() + script,
    )


def handout_pages() -> dict[str, str]:
    """The handout and the pages beside it, by the names that their links have."""
    sources = [*KIT.glob("starter/*.md"), *KIT.glob("docs/grading.md")]
    return {f"{source.stem}.html": handout_page(source) for source in sources}


def handout_page(source: Path) -> str:
    """The kit's own page. A checkout has only the Markdown, which is shown as it is."""
    if (page := KIT / f"{source.stem}.html").exists():
        return read_bytes(page).decode(errors="replace")
    text = escape(read_bytes(source).decode(errors="replace"), quote=False)
    text = re.sub(r"^#+ (.*)", lambda heading: f'<b id="{anchor(heading[1])}">{heading[0]}</b>', text, flags=re.M)
    return f'<!doctype html><meta charset="utf-8"><title>The handout</title><pre style="white-space: pre-wrap">{text}'


def notice(words: str) -> View:
    return View(f'<p class="notice">{marked_up(printable(words))}</p>')


def marked_up(words: str) -> str:
    """Sets code in its own type, and makes a link of each section of the handout."""

    def link(see: re.Match[str]) -> str:
        return f'See <a href="{see[2]}.html#{anchor(see[1])}">"{see[1]}"</a> in {see[2]}.md'

    html = re.sub(r"`(.*?)`", r"<code>\1</code>", escape(words, quote=False))
    return re.sub(r'See "([\w ]+)" in ([\w-]+)\.md', link, html)


def progress_view(progress: Progress, option: str) -> View:
    steps = "".join(step_view(progress, at) for at in range(len(progress.milestones)))
    words = score_line(progress.score, progress.max_score) if progress.is_whole else "Score: …"
    score = f'<p id="score">{words}</p>'
    overview = f'<nav aria-label="The order of work">{score}<ol>{steps}</ol></nav>'
    if (obstacle := progress.obstacle) is None:
        return View(overview + notice(finished(progress)).above)
    heading = (
        f'<h2 id="fault">{escape(obstacle.title)}. <small>{marked_up(progress.see(obstacle.section))}</small></h2>'
    )
    task, failure = f'<p id="task">{marked_up(progress.task)}</p>', failure_view(progress, obstacle, option)
    if player := obstacle.player():
        return View(f'{overview}{heading}<p id="evidence">{escape(obstacle.evidence)}</p>', task + failure, player)
    picture = f'<div class="picture">{svg}</div>' if (svg := obstacle.picture()) else ""
    return View(overview + task + heading + picture, failure)


def step_view(progress: Progress, at: int) -> str:
    """Beside an editor, only the next step has room for its title."""
    title, status = escape(progress.milestones[at].title), progress.status(at)
    words = f"{at + 1}<span>. {title} <small>{status}</small></span>"
    return f'<li data-status="{status}" title="{title}: {status}">{words}</li>'


def failure_view(progress: Progress, obstacle: Obstacle, option: str) -> str:
    command = unbroken(escape(replay(progress, obstacle, option)))
    html = f'<pre id="example" tabindex="0">{escape(obstacle.text(MAX_ROWS))}</pre>'
    html += f'<p>To replay it:</p><pre id="replay">{command}</pre>'
    if obstacle.output:
        printed = escape("\n".join(obstacle.output.splitlines()[:MAX_OUTPUT_LINES]))
        summary = '<summary id="printed-summary">The first of what it printed</summary>'
        html += f'<details id="printed">{summary}<pre>{printed}</pre></details>'
    return f'<section id="failure">{html}</section>'
