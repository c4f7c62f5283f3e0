"""A grade as plain text."""

from collections import defaultdict
from textwrap import indent, wrap

from tabulate import tabulate

from midway.base.text import number
from midway.grading.feedback.explain import WIDTH
from midway.grading.feedback.record import Finding, Grade, Item

MAX_OUTPUT_LINES = 12


def score_line(score: float, out_of: float) -> str:
    return f"Score: {number(score)}/{number(out_of)}"


def closing_line(grade: Grade) -> str:
    return f"{grade.searches:,} {grade.unit}. {score_line(grade.score, grade.max_score)}"


def case_tally(item: Item) -> str:
    tally = ", ".join(f"{count} {outcome}" for outcome, count in item.outcomes.items())
    return "withheld: see below" if item.withheld else tally


def item_table(grade: Grade) -> str:
    rows = [[item.name, f"{number(item.score)} / {number(item.max_score)}", case_tally(item)] for item in grade.items]
    return tabulate(rows, ["Item", "Points", "Cases"], disable_numparse=True)


def finding_text(finding: Finding, replay: str, page: str) -> str:
    """Returns a finding's first example, what the file printed, its section in `page`, and the replay command."""
    lines = [finding.examples[0].text]
    if finding.output:
        printed = finding.output.splitlines()[:MAX_OUTPUT_LINES]
        lines += ["The first of what it printed:", *(f"    | {line}" for line in printed)]
    lines += [f'See "{finding.section}" in {page}. {finding.origin}'.rstrip()]
    return "\n".join([*lines, replay_line(replay)])


def replay_line(replay: str) -> str:
    return f"Replay: {replay} -t all"


def item_text(grade: Grade, item: Item) -> str:
    """The feedback for one item. Each example is told in full at the first item that it stands for."""
    if item.finding is None:
        return case_tally(item)
    finding, examples = grade.findings[item.finding], grade.examples(item.finding)
    example, first = examples[item.example]
    if item is not first:
        lines = [f'{finding.title}: the same cause as in "{first.name}".', replay_line(item.replay)]
    elif item.example:
        lines = [f'{finding.title}, as in "{examples[0][1].name}".', example.text, replay_line(item.replay)]
    else:
        lines = [f"{finding.title}.", finding_text(finding, item.replay, grade.handout)]
    return "\n".join(wrap(item.rule, WIDTH) + lines)


def rule_lines(items: list[Item]) -> list[str]:
    """Returns lines that give each item's `rule` once, after the items to which it applies."""
    styles: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for item in (item for item in items if item.rule):
        styles[item.rule][item.name.removeprefix(f"{item.style}: ")].append(item.style)
    lines = []
    for reason, by_name in styles.items():
        names = "; ".join(f"{name} ({', '.join(under)})" for name, under in by_name.items())
        lines += wrap(f"As for {names}:", WIDTH) + wrap(reason, WIDTH, initial_indent="    ", subsequent_indent="    ")
    return lines


def cause_text(grade: Grade, index: int) -> str:
    """Returns the full text of one finding, headed by all the points that it costs."""
    finding, items = grade.findings[index], grade.lost_to(index)
    styles = ", ".join(dict.fromkeys(item.style for item in items))
    lost = sum(item.lost for item in items)
    heading = f"{finding.title} ({styles}; {number(lost)} {'point' if lost == 1 else 'points'})"
    lines = [finding_text(finding, items[0].replay, grade.handout)]
    for example, item in grade.examples(index)[1:]:
        lines += ["It also fails in this way:", example.text, replay_line(item.replay)]
    text = "\n".join(lines + rule_lines(items))
    return f"{heading}\n{indent(text, '  ')}"


def report(grade: Grade) -> str:
    causes = [cause_text(grade, index) for index in range(len(grade.findings))]
    return "\n\n".join([item_table(grade), *causes, closing_line(grade)])
