"""The grader's side of a graded search. It holds the problem, hands out tokens and sees each expansion."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from midway.guest.output import MAX_OUTPUT
from midway.guest.proxy import Reply, Task
from midway.guest.recorder import Entry
from midway.guest.submission import Ending
from midway.judging.cases import Case
from midway.judging.tokens import Tokens, whole_table
from midway.problems.smallgraph import SmallGraph
from midway.transcript.steps import Place, Transcript
from puzzles.graph import Edge, Graph
from solvers import Action, CutOff, Path, State, Step

Expansion: TypeAlias = tuple[State, bool, list[Step]]  # a state, whether forward, and the steps that it was shown

TOKEN = re.compile(r"\b(state|action)(\d{1,9})\b")
MAX_NOTES = 100_000
GRACE_PER_NEIGHBOUR = 0.001  # seconds, since a right file may look through a list for each
MAX_TABLED = 2000  # states of a public map; the table counts towards the submission's memory
EXITED = Ending("died", "the process ended, as by os._exit, before search returned")


class Note(NamedTuple):
    """A report from the submission's process about its own search, used only for feedback; see guest/witness.py."""

    kind: str
    state: State
    forward: bool
    place: Place
    turn: int  # how many expansions came before it


class Run(NamedTuple):
    """The record of one search. The judge uses only the ending, the path and the expansions."""

    ending: Ending
    path: Path | None
    expansions: list[Expansion]
    output: str = ""
    notes: Sequence[Note] = ()  # only if the run was watched
    transcript: Transcript | None = None  # only if its lines were recorded


class UnknownToken(LookupError):
    """The submission named a state or an action that it was never given, or went round the proxy."""


class Referee:
    def __init__(self, case: Case, fresh: bool, watch: str = "", numbered: Sequence[State] = ()) -> None:
        """The states in `numbered` get their tokens first, in that order, which changes the order of a set of them."""
        self.case = case
        self.expansions: list[Expansion] = []
        self.onlookers: list[Callable[[State, bool, list[Step]], None]] = []  # told of each expansion
        self.output = ""
        self._tokens, self.table = tokens_for(case, fresh, watch)
        self.states = self._tokens.states
        self._budget = case.budget
        self._asked: set[tuple[int, bool]] = set()
        self._notes: list[Note] = []
        self._actions: list[Action] = []  # by their numbers
        self.transcript = Transcript()
        for state in numbered:
            self._tokens.card(state)
        roots = map(self._tokens.card, (case.problem.start, case.problem.goal))
        self.task = Task(case.style, next(roots), next(roots), fresh, watch, case.kind.caller)

    @property
    def grace(self) -> float:
        """The time that the latest expansion may take, beyond the limit on a stall."""
        return GRACE_PER_NEIGHBOUR * len(self.expansions[-1][2]) if self.expansions else 0

    def ask(self, number: int, forward: bool) -> Reply:
        return self._tokens.reply(self.expand(number, forward))

    def expand(self, number: int, forward: bool) -> list[Step]:
        if len(self.expansions) >= self._budget:
            raise CutOff(f"it was still going after {self._budget:,} expansions")
        kind = self.case.kind  # its caller.py makes only the requests that the next line allows
        is_possible = forward in kind.fronts and (kind.counts_repeats or (number, forward) not in self._asked)
        if number not in self.states or not is_possible:
            raise UnknownToken
        self._asked.add((number, forward))
        state, problem = self.states[number], self.case.problem
        steps = list(problem.successors(state) if forward else problem.predecessors(state))
        self.expansions.append((state, forward, steps))
        for onlooker in self.onlookers:
            onlooker(state, forward, steps)
        return steps

    def overhear(self, text: str) -> None:
        self.output += text[: MAX_OUTPUT - len(self.output)]

    def note(self, kind: str, number: int, forward: bool, line: int) -> None:
        self.transcript.line = line
        if number in self.states and len(self._notes) < MAX_NOTES:
            self._notes.append(Note(kind, self.states[number], forward, self.transcript.place, len(self.expansions)))

    def record(self, entry: Entry) -> None:
        """Adds to the transcript, with the tokens of states and edges spelled as the feedback spells them."""
        self.transcript.add(entry._replace(text=TOKEN.sub(self._spelled, entry.text)))

    def _spelled(self, token: re.Match[str]) -> str:
        number, name = int(token[2]), self.case.problem.describe
        if self.case.earlier:  # the token may be left from that search
            return token[0]
        if token[1] == "state":
            return name(self.states[number]) if number in self.states else token[0]
        if len(self._actions) <= number < len(self._tokens.actions):
            self._actions = list(self._tokens.actions)
        edge = self._actions[number] if number < len(self._actions) else None
        return f"{name(edge.source)}->{name(edge.target)}" if isinstance(edge, Edge) else token[0]

    def close(self, ending: Ending) -> Run:
        path = None
        if ending.path is not None:
            actions, numbers = dict(enumerate(self._tokens.actions)), iter(ending.path)
            try:
                path = [(actions[action], self.states[state]) for action, state in zip(numbers, numbers, strict=True)]
            except KeyError:
                ending = Ending("malformed", "the path holds a state or an action that this search never met")
        transcript = self.transcript if self.transcript.is_whole else None
        return Run(ending, path, self.expansions, self.output, self._notes, transcript)


def tokens_for(case: Case, fresh: bool, watch: str) -> tuple[Tokens, bytes]:
    """Returns the case's tokens and a table of all the replies. The table is empty if the search may not have one."""
    if isinstance(case.recipe, SmallGraph):
        return Tokens(case.problem, True, case.recipe.falsy), b""
    # A hang loses its last table look-ups along with the process, so the fresh search after one gets no table.
    has_table = case.sent_whole or (case.public and case.states <= MAX_TABLED and not fresh)
    if isinstance(case.problem, Graph) and has_table and not watch:
        return whole_table(case.problem)
    return Tokens(case.problem), b""


class Runner(Protocol):
    """Somewhere to run a submission: this process, or one of its own."""

    def allow(self, stall_seconds: float, total_seconds: float | None = None) -> None:
        """Sets how long the submission may go without an expansion. `total_seconds` starts a new total time limit."""

    def exhausted(self) -> bool:
        """Whether the submission has used up its total time."""

    def search(self, referee: Referee) -> Ending: ...

    def forget(self) -> None:
        """Forget all that the submission has done. The next search starts anew."""


def stalled(seconds: float) -> str:
    return f"it went more than {seconds:g} s without expanding a node or returning"


def too_slow(seconds: float) -> Ending:
    return Ending("slow", f"its searches under one style took more than {seconds:g} s in all")


def run_case(runner: Runner, case: Case, fresh: bool = True, watch: str = "") -> Run:
    """Runs one case. A process that dies gets one more try, in case the machine and not the submission killed it."""
    run = run_once(runner, case, fresh, watch)
    return run_once(runner, case, fresh, watch) if run.ending.kind == "died" else run


def run_once(runner: Runner, case: Case, fresh: bool, watch: str) -> Run:
    if case.earlier is not None:
        referee = Referee(case.earlier, fresh=True, watch=watch)  # a file is loaded in one way for both calls
        ending = runner.search(referee)
        if ending.kind not in ("returned", "malformed"):
            return Run(ending, None, [], referee.output)
    referee = Referee(case, fresh and case.earlier is None, watch)
    return referee.close(runner.search(referee))
