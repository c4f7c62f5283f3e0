"""Runs a submission on one task after another, and turns what it returns into plain data."""

import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import cache
from itertools import islice
from types import GeneratorType
from typing import Any, NamedTuple, TypeAlias

from midway.guest.home import FOLDER
from midway.guest.proxy import Action, Ask, State, Task
from midway.guest.recorder import Entry, Recorder
from midway.guest.stalls import PATIENCE, StallCounter
from midway.guest.submission import Ending, Search, Submission
from midway.guest.witness import LOOP, RECORDED_LINES, SAME_STYLE, Tell, Witness

Listeners: TypeAlias = Iterable[Callable[..., None]]

MAX_PATH = 50_000
PAIR_TYPES = (tuple, list)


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
    """`record` is given the entries of any run whose lines are recorded."""

    def __init__(self, submission: Submission, record: Callable[[Entry], None] = lambda _: None) -> None:
        self.submission = submission
        self.record = record
        self.search: Search | None = None
        self._has_hooks = False

    def run(self, task: Task, ask: Ask, tell: Tell, listeners: Listeners = ()) -> Ending:
        """Runs one search. Raises whatever the submission raises; `blame` turns that into an Ending."""
        call = caller_in(task.caller)  # before the student's file can change anything that it imports
        with ExitStack() as watching:
            if task.watch in PATIENCE:
                ask = watching.enter_context(StallCounter(self.submission.filename, ask, PATIENCE[task.watch])).ask
            search, recorder = watching.enter_context(self.loaded(task.fresh, task.watch, task.luck))
            witness = Witness(recorder, ask, tell) if task.watch and task.watch not in PATIENCE else None
            ask = witness.ask if witness else ask
            # Seed it so that a file which tosses a coin does the same when a case is run again. A float would seed by
            # its hash, which differs in WebAssembly.
            random.seed(repr(task.start[2]) + " " * task.luck)
            style = "".join(task.style)  # a copy, as it is in the demos, so that `is "bfs"` fails here too
            if task.watch == SAME_STYLE:
                style = sys.intern(style)
            return plain_answer(call(search, CallerInput(task, style, ask, listeners, witness)))

    @contextmanager
    def loaded(self, fresh: bool, watch: str, luck: int, function: str = "") -> Iterator[tuple[Search, Recorder]]:
        """Gives the submission's function, loading the file if need be, and a recorder that is on if `watch` says so.

        A `function` replaces the usual one. The loading is recorded only for a search that hangs, since that may be
        at the top level. An estimate may rightly build its tables there.
        """
        has_hooks = watch in RECORDED_LINES
        recorder = Recorder(self.submission.filename, self.record, RECORDED_LINES.get(watch, 0), watch == LOOP)
        if fresh or self.search is None or has_hooks != self._has_hooks:
            self.search, self._has_hooks = None, has_hooks
            random.seed(luck)
            with recorder if watch == LOOP and not function else nullcontext():
                self.search = self.submission.load(FOLDER, function, has_hooks)
        with recorder if has_hooks else nullcontext():
            yield self.search, recorder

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
        empty = f"search returned an empty {type(value).__name__[:60]}"
        return f"{empty}. A path holds at least (None, start). If there is no path, return None"
    for at, pair in enumerate(value[:MAX_PATH]):
        if not isinstance(pair, PAIR_TYPES) or len(pair) != 2:
            return f"item {at} of what search returned is {type_in_words(pair)}, not an (action, state) pair"
        if not (is_action(pair[0]) and is_state(pair[1])):
            held = " and ".join(map(type_in_words, pair))
            return f"item {at} of what search returned holds {held}, not an action and a state"
    return ""


def type_in_words(value: Any) -> str:
    name = type(value).__name__[:60]
    return "None" if value is None else f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"
