"""Runs a submission on one task after another, and turns what it returns into plain data."""

import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from types import GeneratorType
from typing import Any, NamedTuple, TypeAlias

from midway.guest.home import FOLDER
from midway.guest.proxy import Action, Ask, State, Task
from midway.guest.stalls import PATIENCE, StallCounter
from midway.guest.submission import Ending, Search, Submission
from midway.guest.witness import Tell, Witness

Listeners: TypeAlias = Iterable[Callable[..., None]]

MAX_PATH = 50_000


class CallerInput(NamedTuple):
    """What an assignment's caller is given.

    Each assignment on search has a caller.py, whose `call(search, given)` calls the student's function in that
    assignment's way and returns its result. The file is sent with the task, so no sandbox has to be built for it.
    It may import `solvers`, `midway.guest` and the standard library.
    """

    task: Task
    style: str
    ask: Ask
    listeners: Listeners  # of a replay's trace and pictures
    witness: Witness | None  # if the run is watched for the feedback


@cache
def caller_in(source: str) -> Callable[[Search, CallerInput], Any]:
    names: dict[str, Any] = {"__name__": "caller"}
    exec(compile(source, "<caller>", "exec"), names)
    call: Callable[[Search, CallerInput], Any] = names["call"]
    return call


class Searcher:
    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.search: Search | None = None

    def run(self, task: Task, ask: Ask, tell: Tell, listeners: Listeners = ()) -> Ending:
        """Runs one search. Raises whatever the submission raises; `blame` turns that into an Ending."""
        if not task.watch:
            return self._run(task, ask, listeners)
        if task.watch in PATIENCE:
            with StallCounter(self.submission.filename, ask, PATIENCE[task.watch]) as counter:
                return self._run(task, counter.ask, listeners)
        with Witness(self.submission.filename, ask, tell, task.watch) as witness:
            return self._run(task, witness.ask, listeners, witness)

    def _run(self, task: Task, ask: Ask, listeners: Listeners, witness: Witness | None = None) -> Ending:
        call = caller_in(task.caller)  # before the student's file can change anything that it imports
        search = self.loaded(task.fresh)
        # Seed it so that a file which tosses a coin does the same when a case is run again. A float would seed by
        # its hash, which differs in WebAssembly.
        random.seed(repr(task.start[2]))
        style = "".join(task.style)  # a copy, as it is in the demos, so that `is "bfs"` fails here too
        if task.watch == "same style":  # see witness.py
            style = sys.intern(style)
        return plain_answer(call(search, CallerInput(task, style, ask, listeners, witness)))

    def loaded(self, fresh: bool, function: str = "") -> Search:
        """Returns the submission's function, loading the file if need be. A `function` replaces the usual one."""
        if fresh or self.search is None:
            self.search = None
            random.seed(0)
            self.search = self.submission.load(FOLDER, function)
        return self.search

    def blame(self, error: BaseException) -> Ending:
        return self.submission.blame(error, loaded=self.search is not None)


def plain_answer(value: Any) -> Ending:
    if value is None:
        return Ending("returned")
    if isinstance(value, GeneratorType):  # a generator is no path, but its search deserves to be run and judged
        deque(islice(value, MAX_PATH), maxlen=0)
    if fault := shape_fault(value, lambda a: a is None or type(a) is Action, lambda s: type(s) is State):
        return Ending("malformed", fault)
    if len(value) > MAX_PATH:
        return Ending("malformed", f"search returned {len(value):,} pairs, far more than any path")
    return Ending("returned", path=[n for a, state in value for n in (0 if a is None else a._number, state._number)])


def shape_fault(value: Any, is_action: Callable[[Any], bool], is_state: Callable[[Any], bool]) -> str:
    """Returns why the value is not a list or a tuple of (action, state) pairs, or "" if it is one."""
    if not isinstance(value, list | tuple):
        return f"search returned {type_in_words(value)}, not a list of (action, state) pairs or None"
    if not value:
        return f"search returned an empty {type(value).__name__[:60]}. A path has (None, start), and no path is None"
    for at, pair in enumerate(value[:MAX_PATH]):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            return f"item {at} of what search returned is {type_in_words(pair)}, not an (action, state) pair"
        if not (is_action(pair[0]) and is_state(pair[1])):
            held = " and ".join(map(type_in_words, pair))
            return f"item {at} of what search returned holds {held}, not an action and a state"
    return ""


def type_in_words(value: Any) -> str:
    name = type(value).__name__[:60]
    return "None" if value is None else f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"
