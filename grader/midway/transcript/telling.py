"""Quotes steps of a story, each line with what it saw and did. All three assignments' feedback is made of these."""

import ast
from collections.abc import Callable, Mapping, Sequence
from textwrap import wrap

from midway.guest.hooks import LOOPS
from midway.guest.recorder import LOOP_WINDOW
from midway.transcript.leads import dullness, finishing_step, is_worth_showing, leads
from midway.transcript.remarks import remark, short_remark
from midway.transcript.story import Story
from midway.transcript.table import WIDTH

MAX_ROWS = 16  # of quoted lines and their values
LEAST_ROUNDS = 3
MAX_FRAMES = 4
MAX_DEFINITIONS = 2
BEARING = "Some lines that bear on it:"


def quotation(story: Story, at: int, label: str = "", is_key: bool = False) -> list[str]:
    """A line's number and code, with its values as a comment. The key line has a mark, and all that it read."""
    statement = story.statement(at)
    words = remark(story, at, with_reads=True) if is_key else short_remark(story, at)
    margin = f"{label}{'>' if is_key else ' '}{statement.line:3}  "
    indent = " " * (len(margin) + 2)
    code = wrapped(statement.text, margin, indent, 2)
    if not code or not words:
        return code
    if len(code[-1]) + len(words) + 4 <= WIDTH:
        return [*code[:-1], f"{code[-1]}  # {words}"]
    return code + wrapped(words, indent + "# ", indent + "# ", 3 if is_key else 1)


def wrapped(text: str, first: str, later: str, most: int) -> list[str]:
    return wrap(text, WIDTH, initial_indent=first, subsequent_indent=later, max_lines=most, placeholder=" ...")


def listing(
    story: Story, best: Sequence[int], key: int | None, rows: int, label: Callable[[int], str] = lambda _: ""
) -> list[str]:
    """Quotes the key step and as many of the best others as fit, in the order in which they ran."""
    best = best if key is None else [key, *best]
    width = max(len(label(at)) for at in best)
    chosen: dict[int, None] = {}
    quoted: set[object] = set()
    for at in dict.fromkeys(best):
        lines = tuple(quotation(story, at, " " * width, at == key))
        if at == key or (len(lines) <= rows and quoted.isdisjoint([lines, story.steps[at].began])):
            rows -= len(lines)
            quoted.update([lines, story.steps[at].began])
            chosen[at] = None
    lines_out, last = definitions(story, list(chosen), width), ""
    for at in sorted(chosen):
        lines_out += quotation(story, at, ("" if label(at) == last else label(at)).ljust(width), at == key)
        last = label(at)
    return lines_out


def definitions(story: Story, steps: list[int], width: int) -> list[str]:
    """Quotes where the globals, shared fields and defaults that these steps name were set as the file was loaded."""
    found = filter(None, (story.definition(name, at) for at in steps for name in story.read(at)))
    statements = sorted(list(dict.fromkeys(found))[:MAX_DEFINITIONS], key=lambda statement: statement.line)
    margins = (f"{'load' if width and not at else '':{width}} {each.line:3}  " for at, each in enumerate(statements))
    return [
        line
        for each, margin in zip(statements, margins, strict=True)
        for line in wrapped(each.text, margin, " " * (width + 8), 2)
    ]


def weights(story: Story, best: Sequence[int]) -> Mapping[str, float]:
    """How much each variable has to do with these steps, of which the first count most."""
    found: dict[str, float] = {}
    for rank, at in enumerate(best[:MAX_ROWS]):
        statement = story.statement(at)
        for name in [*statement.reads, *statement.writes]:
            found.setdefault(name, 3 - 2 * rank / MAX_ROWS)
    return found


def raised_steps(story: Story) -> list[int]:
    return [at for at, step in enumerate(story.steps) if step.kind == "raised"]


def frames(story: Story) -> list[str]:
    """Quotes the student's own calls through which an error passed, the innermost last, with what each line names."""
    lines = []
    for at in raised_steps(story)[-MAX_FRAMES:]:
        lines += wrapped(
            f"{story.function(at)}, line {story.steps[at].line}:  {story.statement(at).text}", "", "      ", 2
        )
        facts = ", ".join(f"{name} is {text}" for name, text in story.read(at).items())
        lines += wrapped(facts, "    # ", "    # ", 3)
    return lines


def last_round(story: Story) -> list[int]:
    """The steps of one round of the loop in which the record ends. Empty if its last lines do not repeat."""
    if not raised_steps(story) or all(step.kind != "skip" for step in story.steps):
        return []  # an endless loop soon takes the record past its limit, and is then stopped with an error
    since = max(0, len(story.steps) - LOOP_WINDOW)
    heads = [at for at in range(since, len(story.steps)) if story.steps[at].kind in ("line", "brief")]
    heads = [at for at in heads if story.statement(at).is_a(*LOOPS)]
    for head in sorted(heads, key=lambda at: depth(story, at)):
        rounds = [at for at in heads if story.statement(at) is story.statement(head)]
        if len(rounds) >= LEAST_ROUNDS:
            return list(range(rounds[-2], rounds[-1]))
    return []


def depth(story: Story, at: int) -> int:
    return sum(len(list(story.statement(each).within())) for each in story.transcript.stack(at))


def repeating_lines(story: Story, steps: list[int]) -> list[int]:
    """The first step of each line in a round."""
    first = {story.statement(at): finishing_step(story, at) for at in reversed(steps)}
    return sorted(at for at in first.values() if is_worth_showing(story, at))


def changing(story: Story, steps: list[int]) -> list[str] | None:
    """The variables that differ after a round from before it, or None if they were not recorded."""
    if any(story.steps[at].kind == "brief" for at in steps):
        return None
    own = [at for at in steps if story.steps[at].call == story.steps[steps[0]].call]
    before, after = story.before(steps[0]), story.after(own[-1])
    return [name for name in after if after[name] != before.get(name)]


def hanging_step(story: Story) -> int:
    """The head of the loop that the record ends in, or else its last line, which never finished."""
    steps = last_round(story)
    return finishing_step(story, steps[0]) if steps else len(story.steps) - 1


def hanging_line(story: Story) -> int:
    return story.steps[hanging_step(story)].line


def hang_lines(story: Story, rows: int) -> list[str]:
    steps, key = last_round(story), hanging_step(story)
    if not steps:
        return [
            f"It was stopped in line {story.steps[key].line} (>). {BEARING}",
            *indented(listing(story, leads(story, {key: 0}), key, rows)),
        ]
    names = changing(story, steps)
    heading = 'When it was stopped, it was in a loop. Some of its lines stand after "again"'
    if names is not None:
        heading += (
            f". Each round changes at least {', '.join(names[:6])}"
            if names
            else ". No change shows in any variable from one round to the next"
        )
    repeating = repeating_lines(story, steps)
    earlier = [at for at in leads(story, dict.fromkeys(repeating, 0)) if at < steps[0]]
    earlier = [at for at in earlier if story.statement(at) not in map(story.statement, repeating)]

    def label(at: int) -> str:
        return "again " if at >= steps[0] else "before "

    acts = [at for at in repeating if story.statement(at).is_a(ast.Expr)]  # they are there only to change something
    best = repeating[-3:] + acts + sorted(repeating, key=lambda at: dullness(story, at)) + earlier[:4]
    return [*wrap(heading + ":", WIDTH + 4), *indented(listing(story, best, key, rows + 4, label))]


def crash_lines(story: Story, rows: int, label: Callable[[int], str] = lambda _: "") -> list[str]:
    """The student's own frames, and then the lines that gave the innermost its values."""
    raised = raised_steps(story)
    failed = (at for at in reversed(range(raised[0])) if story.steps[at].call == story.steps[raised[-1]].call)
    key, lines = (
        next(failed, None),
        [
            f"Your {'last few ' * (len(raised) > MAX_FRAMES)}calls at that moment, the innermost last:",
            *indented(frames(story)),
        ],
    )
    best = [] if key is None else [at for at in leads(story, {key: 0}) if at != key]
    if not best:
        return lines
    return [
        *lines,
        BEARING,
        *indented(listing(story, best, None, rows - 2, label)),
    ]


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]
