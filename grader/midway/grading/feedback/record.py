"""A grade, as one record. The terminal, JSON, HTML and the gradebooks only render it."""

from dataclasses import dataclass

from midway.course.rubric import DEFAULT_ASSIGNMENT
from midway.grading.small_slips import SMALL_SLIP


@dataclass
class Example:
    """The smallest case found that shows a fault."""

    text: str  # the evidence, the graph and both paths
    picture: str  # SVG; empty if the case is not drawn
    # These two are for a lecture, so they quote nothing of the student's.
    rule: str = ""  # the one that was broken
    happened: str = ""


@dataclass
class Finding:
    """One cause of lost points."""

    kind: str
    title: str
    examples: list[Example]  # one for each way in which it goes wrong
    section: str  # of the handout
    output: str  # the beginning of what the submission printed
    seed: int  # of the case on which it first showed; 0 if that case was not drawn at random
    own_case: str = ""  # that case's spec, if it comes from a family of the instructor's

    @property
    def origin(self) -> str:
        return self.own_case and f"To replay the course's own problem on which this showed, use --case {self.own_case}"


@dataclass
class Item:
    style: str
    key: str
    name: str
    score: float
    max_score: float
    outcomes: dict[str, int]  # how many cases passed, were wrong, crashed, ...
    assignment: str = DEFAULT_ASSIGNMENT
    # The rest is for an item that is lost.
    is_small_slip: bool = False  # only odd cases failed, so a part of it is kept
    finding: int | None = None  # an index into Grade.findings
    example: int = 0  # an index into that finding's examples
    spec: str = ""  # of a small case that fails in this way under this item's own category
    fault: str = ""  # the fault's kind, if a replay would otherwise report another first
    states: int = 0  # of that case
    withheld: str = ""  # the rule by which it is lost, if its own cases did not lose it

    @property
    def lost(self) -> float:
        return round(self.max_score - self.score, 6)

    @property
    def rule(self) -> str:
        """The reason why the item lost more or less than its own cases would suggest, or "" if it did not."""
        return SMALL_SLIP if self.is_small_slip else self.withheld

    @property
    def replay(self) -> str:
        return replay_command(self.assignment, self.style, self.spec, self.fault) if self.spec else ""


@dataclass
class Grade:
    items: list[Item]
    findings: list[Finding]
    searches: int  # or whatever `unit` says
    unit: str = "searches"
    handout: str = "HANDOUT.md"  # the page that has the findings' sections

    @property
    def score(self) -> float:
        return round(sum(item.score for item in self.items), 6)

    @property
    def max_score(self) -> float:
        return round(sum(item.max_score for item in self.items), 6)

    def lost_to(self, finding: int) -> list[Item]:
        return [item for item in self.items if item.finding == finding]

    def examples(self, finding: int) -> list[tuple[Example, Item]]:
        """Returns a finding's examples, each with the first item that it stands for."""
        first = {item.example: item for item in reversed(self.lost_to(finding))}
        return [(example, first[number]) for number, example in enumerate(self.findings[finding].examples)]


def assignment_option(assignment: str) -> str:
    """Returns a replay's --assignment option. A kit knows its own assignment, but a checkout has to be told."""
    return "" if assignment == DEFAULT_ASSIGNMENT else f" --assignment {assignment}"


def replay_command(assignment: str, style: str, spec: str, fault: str = "") -> str:
    command = f"python demos/replay.py{assignment_option(assignment)} --style {style} --case {spec}"
    return f"{command} --fault {fault}" if fault else command
