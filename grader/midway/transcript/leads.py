"""Follows a step back through the record: to the lines that gave it its values, and the tests that let it run.

This is known as a dynamic slice. Here it is cut to the nearest few lines.
"""

import ast
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import islice

from midway.guest.hooks import LOOPS
from midway.transcript.outline import JUMPS, Statement
from midway.transcript.remarks import is_number
from midway.transcript.story import Story, owner
from midway.transcript.turns import governing_step, loops_around

MAX_FOLLOWED = 80  # steps
MAX_LOOKED_BACK = 400  # steps, for a test that spared a variable
MAX_SPARING = 2  # such tests
REPEAT = 2  # how much farther a line counts once it has been found at another time


def leads(story: Story, seeds: Mapping[int, float]) -> list[int]:
    """Returns the steps that the seeds depend on, the nearest first. Each seed has a distance of its own."""
    waiting = [(distance, -at) for at, distance in seeds.items()]
    heapify(waiting)
    ranks: dict[int, float] = {}
    times: Counter[Statement] = Counter()
    while waiting and len(ranks) < MAX_FOLLOWED:
        distance, at = heappop(waiting)
        at, statement = -at, story.statement(-at)
        if at in ranks:
            continue
        is_focus = seeds.get(at) == 0
        distance += 0 if at in seeds else REPEAT * times[statement]
        times[statement] += not adds_nothing(story, at)
        ranks[at] = -math.inf if is_focus else distance + dullness(story, at)
        for earlier, length in sources(story, at):
            if not is_out_of_date(story, earlier, at):
                heappush(waiting, (distance + length, -earlier))
    return [at for at in sorted(ranks, key=ranks.__getitem__) if is_worth_showing(story, at) or seeds.get(at) == 0]


def is_out_of_date(story: Story, earlier: int, at: int) -> bool:
    """Whether a step's line may have run again before `at`, off the record."""
    return story.steps[earlier].kind == "skip" or (story.has_a_gap(earlier, at) and bool(loops_around(story, earlier)))


def dullness(story: Story, at: int) -> float:
    """How much farther a line counts for what it is. Sums and comparisons hold mistakes more often than plumbing."""
    statement, operands = story.statement(at), [text for _, text in story.operands(at)]
    if statement.is_a(*LOOPS) and story.steps[at].test == "true":
        return 2 + statement.is_a(ast.While)
    if adds_nothing(story, at):
        return 3
    if statement.has(ast.BinOp, ast.AugAssign) or any(map(is_number, operands)):
        return -1
    if any(text.startswith(("function", "attrgetter", "methodcaller")) for text in story.written(at).values()):
        return -1  # it chooses how something is measured
    if statement.is_a(ast.If):
        return all(text.startswith("'") for text in operands)  # it only asks for the style
    has_arguments = any(isinstance(part, ast.Call) and (part.args or part.keywords) for part in statement.parts)
    if has_arguments and any(text.endswith(" front") for text in story.written(at).values()) and not statement.loops():
        return 4  # it makes a front
    return 0 if has_arguments or statement.has(ast.IfExp, ast.Subscript) else 2


def adds_nothing(story: Story, at: int) -> bool:
    step = story.steps[at]
    return story.statement(at).is_a(ast.AugAssign) and step.kind != "brief" and not (step.changes or step.goes_on)


def is_worth_showing(story: Story, at: int) -> bool:
    return story.steps[at].kind not in ("skip", "raised") and not story.is_entry(at)


def sources(story: Story, at: int) -> Iterator[tuple[int, float]]:
    """Yields each step that this one depends on directly, with how far away it counts."""
    step = story.steps[at]
    for name in names_read(story, at):
        if (origin := origin_of(story, at, name)) is not None:
            yield origin, 0 if adds_nothing(story, origin) else 0.5 if dullness(story, origin) > 1 else 1
            yield from ((test, 1) for test in islice(tests_that_spared(story, name, origin, at), MAX_SPARING))
    if (test := governing_step(story, at)) is not None:
        yield test, 1 if story.statement(test).is_a(ast.If) else 2
    for guard in guards_passed(story, at):
        yield guard, 2
    if step.test == "false" and story.statement(at).is_a(ast.For):
        yield from ((test, 1) for test in tests_of_the_last_round(story, at))
    for called in last_lines_called(story, at):
        yield called, 0.5
    made_at = story.transcript.calls[step.call].made_at
    if made_at >= 0:
        yield made_at, 1.5


def names_read(story: Story, at: int) -> list[str]:
    """An object gives way to those of its fields that are on record."""
    wholes = set(map(owner, story.read(at)))
    return [name for name in story.statement(at).reads if name not in wholes]


def origin_of(story: Story, at: int, name: str) -> int | None:
    """The step that gave a variable the value which it has at step `at`."""
    call, found = story.steps[at].call, story.last_set(name, at)
    if found is None:
        return None
    is_assigned = {name, owner(name)} & set(story.statement(found).writes)
    if story.is_entry(found) and is_assigned and not owner(name):
        made_at = story.transcript.calls[call].made_at
        return made_at if made_at >= 0 else None
    if story.steps[found].kind == "line" and not story.is_entry(found):
        return found
    return (None if is_assigned and not story.is_entry(found) else changed_elsewhere(story, found, name)) or found


def changed_elsewhere(story: Story, at: int, name: str) -> int | None:
    """Finds where another function changed what step `at` first saw, perhaps under another name."""
    text, field = story.after(at).get(name), name.rpartition(".")[2]
    for earlier in reversed(range(at)):
        if story.steps[earlier].kind != "line" or story.is_entry(earlier):
            continue
        for other, value in story.written(earlier).items():
            if value == text and (other.rpartition(".")[2] == field or value[0] in "[{"):
                return earlier
    return None


def tests_that_spared(story: Story, name: str, since: int, at: int) -> Iterator[int]:
    """Yields each test between two steps, the latest first, that passed over a line which could change the variable.

    A mistake is often a line that did not run.
    """
    for test in reversed(range(max(since + 1, at - MAX_LOOKED_BACK), story.steps[at].began)):
        statement, outcome = story.statement(test), story.steps[test].test
        if outcome and statement.is_a(ast.If, ast.While) and name.rpartition(".")[2] in spared(statement, outcome):
            yield test


@lru_cache(maxsize=1000)
def spared(statement: Statement, outcome: str) -> set[str]:
    """The names that the lines which a test passes over assign, or might change in place."""
    node, holder = statement.node, statement.parent
    assert isinstance(node, ast.If | ast.While)
    taken, passed_over = (node.body, node.orelse) if outcome == "true" else (node.orelse, node.body)
    if holder and taken and isinstance(taken[-1], ast.Continue | ast.Return):
        passed_over = passed_over + [each for each in getattr(holder.node, "body", ()) if each.lineno > node.lineno]
    parts = [part for each in passed_over for part in ast.walk(each)]
    changed = [
        part for part in parts if isinstance(getattr(part, "ctx", None), ast.Store) or isinstance(part, ast.Expr)
    ]
    named = (each for part in changed for each in ast.walk(part))
    return {getattr(each, "id", "") or getattr(each, "attr", "") for each in named}


def tests_of_the_last_round(story: Story, at: int) -> Iterator[int]:
    for earlier in reversed(range(max(0, at - MAX_LOOKED_BACK), at)):
        if story.steps[earlier].call == story.steps[at].call:
            if story.statement(at) not in story.statement(earlier).loops():
                return
            yield from [earlier] * bool(story.steps[earlier].test)


def guards_passed(story: Story, at: int) -> Iterator[int]:
    """Yields each earlier test in the same round of the loop, or the same call, that might have jumped past here."""
    call, loops = story.steps[at].call, story.statement(at).loops()[:1]
    for earlier in reversed(range(story.steps[at].began)):
        if story.steps[earlier].call != call:
            continue
        statement = story.statement(earlier)
        if story.is_entry(earlier) or statement in loops or statement.loops()[:1] != loops:
            return
        if statement.is_a(ast.If) and any(isinstance(node, JUMPS) for node in ast.walk(statement.node)):
            yield earlier


def finishing_step(story: Story, at: int) -> int:
    """The last step of the statement that is under way at step `at`."""
    began = story.steps[at].began
    while story.steps[at].goes_on:
        at = next(each for each in range(at + 1, len(story.steps)) if story.steps[each].began == began)
    return at


def last_change_behind(story: Story, at: int, before: int) -> int | None:
    """The latest step before `before` that set a value from which step `at` made its own, however indirectly."""
    waiting, found = [at], set[int]()
    for step in waiting:
        origins = {*(origin_of(story, step, name) for name in names_read(story, step)), *last_lines_called(story, step)}
        for origin in sorted(each for each in origins - found if each is not None):
            found.add(origin)
            waiting += [origin] * (origin >= before and len(waiting) < MAX_FOLLOWED)
    return max((each for each in found if each < before <= at and is_worth_showing(story, each)), default=None)


def last_lines_called(story: Story, at: int) -> list[int]:
    """The last step of each function that the statement called."""
    began = story.steps[at].began
    return [part - 1 for part in range(began + 1, at + 1) if story.steps[part].began == began]
