"""Lays a student's own variables out as a table, with only as many of them as fit a terminal."""

from collections.abc import Container, Mapping, Sequence

from tabulate import tabulate

from midway.transcript.remarks import is_number
from midway.transcript.story import Story, owner

Column = tuple[str, str]  # a function, and a variable in it

WIDTH = 84  # before the feedback indents it
MAX_CELL = 36
MAX_IN_TURN = 4  # values that one variable took


def column_of(story: Story, at: int, name: str) -> Column:
    """A field of `self` is the same variable in every method."""
    return "" if owner(name) == "self" else story.function(at), name


def values_in(
    story: Story, steps: Sequence[int], lasting: Container[Column], most: int = MAX_IN_TURN
) -> dict[Column, str]:
    """The values that each variable took in these steps, in order.

    One that took none has the value that it kept, if it was read or is `lasting`. Other leftovers are only noise.
    """
    taken: dict[Column, list[str]] = {}
    latest: dict[int, int] = {}  # each call's last step
    read: set[Column] = set()
    for at in steps:
        latest[story.steps[at].call] = at
        read.update(column_of(story, at, name) for name in story.statement(at).reads)
        for name, text in story.written(at).items():
            if is_news(story, at, name, text, taken.get(column_of(story, at, name), [])):
                taken.setdefault(column_of(story, at, name), []).append(text)
    callers = list(story.transcript.stack(steps[-1]))[1:] if steps else []
    kept = {
        column_of(story, at, name): text
        for at in [*callers, *latest.values()]
        for name, text in story.after(at).items()
        if column_of(story, at, name) in read or column_of(story, at, name) in lasting
    }
    return kept | {column: cell(texts, most) for column, texts in taken.items()}


def is_news(story: Story, at: int, name: str, text: str, so_far: list[str]) -> bool:
    """Each call reports anew the fields and the globals that it can see, though it has not set them."""
    return name in story.statement(at).writes or (not story.is_entry(at) and so_far[-1:] != [text])


def first_set(story: Story, steps: range) -> list[Column]:
    """The variables that these steps set, in that order."""
    return list(dict.fromkeys(column_of(story, at, name) for at in steps for name in story.steps[at].changes))


def cell(texts: list[str], most: int) -> str:
    """Of a list, a set or a dict that grows, the last state is enough."""
    if texts[-1][0] in "[{":
        return texts[-1]
    return ", ".join(texts if len(texts) <= most else [*texts[: most - 2], "...", texts[-1]])


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def ranked(
    rows: Sequence[Mapping[Column, str]], labels: Sequence[str], weights: Mapping[str, float], home: str
) -> list[Column]:
    """Returns the columns that are worth their room, the best first. No name is there twice.

    `weights` says how much each name has to do with the fault. The variables of the function `home` come first.
    """
    columns = list(dict.fromkeys(column for row in rows for column in row))
    wholes = {(function, owner(name)) for function, name in columns}
    scores = {}
    for column in (each for each in columns if each not in wholes and each[1].strip("_") not in ("", "self")):
        cells, weight = [row.get(column, "") for row in rows], weights.get(column[1], 0)
        varies = len(set(cells) - {""}) > 1
        is_setting = not varies and max(cells).startswith(("'", "fwd front", "bwd front", "function", "True", "False"))
        if (varies or weight or len(rows) == 1 or is_number(max(cells))) and not is_setting:
            repeats = sum(is_in_label(text, label) for text, label in zip(cells, labels, strict=True)) / len(cells)
            bulk = max(map(len, cells)) / MAX_CELL + cells.count("") / len(cells)
            scores[column] = (
                weight + any(map(is_number, cells)) + varies - bulk - 2 * repeats - (column[0] not in (home, ""))
            )
    best: dict[str, Column] = {}
    for column in sorted(scores, key=lambda each: -scores[each]):
        best.setdefault(column[1].rpartition(".")[2], column)
    return list(best.values())


def is_in_label(text: str, label: str) -> bool:
    """Whether a cell only says again which state was expanded, or by which front."""
    words = set(label.replace("forward", "fwd").replace("backward", "bwd").split()[1:])
    return text.endswith(" front") or (bool(text) and set(text.split()) <= words)


def heading(column: Column, home: str) -> str:
    """A variable of any function but `home` is named with its function."""
    function, name = column
    return name if function in (home, "") else f"{name} ({function})"


def table(
    story: Story, home: str, labels: Sequence[str], rows: Sequence[Mapping[Column, str]], best: list[Column]
) -> list[str]:
    """Returns the lines of a table with as many of the best columns as fit. The first label heads the others."""
    room, chosen = WIDTH - max(map(len, labels)), set()
    for column in best:
        needed = 2 + max(len(heading(column, home)), *(min(len(row.get(column, "")), MAX_CELL) for row in rows))
        if needed <= room:
            room -= needed
            chosen.add(column)
    columns = [column for column in first_set(story, range(len(story.steps))) if column in chosen]
    body = [[clipped(row.get(column, ""), MAX_CELL) for column in columns] for row in rows]
    lines = [
        [label, *cells]
        for label, cells in zip(labels, [[heading(column, home) for column in columns], *body], strict=True)
    ]
    return aligned(lines) if columns else []


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    return [line.rstrip() for line in tabulate(rows, tablefmt="plain", disable_numparse=True).splitlines()]
