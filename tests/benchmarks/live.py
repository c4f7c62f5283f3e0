"""What a student waits for: next.py, and the live page after a save. Each takes turns with a right file."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from peers import race, seconds
from stages import STAGES
from support import ROOT, SOLUTION, SUBMISSIONS, demo, midway

ROUNDS = 5
STEPS = {"the stub": STAGES[0]} | {f"after step {at}": STAGES[at] for at in range(1, 6)}
FILES = {
    "bidirectional": STEPS,
    **{
        name: {"the stub": (ROOT / f"starter/{name}.py").read_text(), sample: (SUBMISSIONS / name / sample).read_text()}
        for name, sample in (("oneway", "wrong/seen_when_queued.py"), ("heuristic", "wrong/assumes_square.py"))
    },
}
IS_DRAWN = (
    "() => document.querySelector(':is(.scoring, .watching) #fault')?.innerText.includes('does not load') === false"
)


def next_py():
    with tempfile.TemporaryDirectory() as folder:
        for name, source in STEPS.items():
            (file := Path(folder, "bidirectional.py")).write_text(source)
            ours, right = race(partial(demo, "next.py", submission=file), partial(demo, "next.py"), ROUNDS)
            yield {"File": name, "next.py": f"{ours:.2f} s", "Right": f"{right:.2f} s", "Ratio": f"{ours / right:.2f}"}


def saves():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for assignment, sources in FILES.items():
            (file := Path(folder, f"{assignment}.py")).write_text("")
            command = [sys.executable, ROOT / "demos/next.py", "--watch", "--submission", file]
            env = os.environ | {"BROWSER": "true"}
            with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as guide:
                try:
                    page.goto(re.search(r"http\S+", guide.stdout.readline() + guide.stdout.readline())[0])
                    yield from (row(page, file, *each) for each in sources.items())
                finally:
                    guide.terminate()


def row(page, file, name, source):
    """Each timed save follows one of an empty file, so that the page must draw anew."""
    right, times = partial(midway, "grade", SOLUTION.with_name(file.name)), []

    def save(text, until):
        file.write_text(text)
        page.wait_for_function(until)

    for _ in range(ROUNDS):
        save("", "() => document.querySelector('.watching #fault')?.innerText.includes('does not load')")
        grade = seconds(right)
        drawn = seconds(partial(save, source, IS_DRAWN))
        times.append((drawn, drawn + seconds(partial(page.wait_for_selector, "#screen.watching")), grade))
    drawn, scored, grade = map(statistics.median, zip(*times, strict=True))
    both = {"To the failure": f"{drawn:.2f} s", "To the score": f"{scored:.2f} s", "A right grade": f"{grade:.2f} s"}
    return {"File": f"{file.stem}, {name}", **both, "Ratio": f"{drawn / grade:.2f}"}
