"""A transcript beside its source: what each step's line says, and what it saw and did."""

import ast
from bisect import bisect_left
from functools import cached_property

from midway.guest.hooks import FUNCTIONS
from midway.transcript.outline import Statement, outline_of
from midway.transcript.steps import Transcript


class Story:
    def __init__(self, transcript: Transcript, source: bytes) -> None:
        self.transcript = transcript
        self.steps = transcript.steps
        self.outline = outline_of(source)
        self._known: dict[int, dict[str, str]] = {}  # each call's variables, as far as they have been worked out
        self._after: list[dict[str, str]] = []

    def statement(self, at: int) -> Statement:
        return self.outline.statement(self.steps[at].line, self.steps[at].column)

    def function(self, at: int) -> str:
        return self.transcript.calls[self.steps[at].call].function

    def after(self, at: int) -> dict[str, str]:
        """The variables of the step's own call, once the step is over. Empty if they were not recorded."""
        for step in self.steps[len(self._after) : at + 1]:
            known = self._known.get(step.call, {})
            if step.changes:
                known = self._known[step.call] = {name: text for name, text in (known | step.changes).items() if text}
            self._after.append({} if step.kind == "brief" else known)
        return self._after[at]

    def before(self, at: int) -> dict[str, str]:
        """The same as the step's statement began."""
        step = self.steps[self.steps[at].began]
        if step.kind != "line":
            return self.after(at) if step.kind == "raised" else {}
        earlier = (each for each in reversed(range(step.began)) if self.steps[each].call == step.call)
        return next(map(self.after, earlier), {})

    def is_entry(self, at: int) -> bool:
        return self.statement(at).is_a(*FUNCTIONS)

    def written(self, at: int) -> dict[str, str]:
        """What the step assigned, even if the value is the same as before, and whatever else it changed."""
        now = self.after(at)
        return {name: now[name] for name in self._names_set(at) if name in now}

    def last_set(self, name: str, at: int) -> int | None:
        """The latest step of the same call that set a variable, before the statement of step `at` began."""
        steps = self._settings.get((self.steps[at].call, name), [])
        earlier = bisect_left(steps, self.steps[at].began)
        return steps[earlier - 1] if earlier else None

    def has_a_gap(self, since: int, at: int) -> bool:
        """Whether lines were left out of the record between two steps."""
        return bisect_left(self._gaps, since + 1) < bisect_left(self._gaps, at + 1)

    @cached_property
    def _gaps(self) -> list[int]:
        kinds = [step.kind for step in self.steps]
        return [at for at, kind in enumerate(kinds) if kind == "skip" or (kind == "brief" and kinds[at - 1] != kind)]

    def definition(self, name: str, at: int) -> Statement | None:
        """Where a variable that the step's call had from its beginning was set, if that was as the file loaded."""
        steps = self._settings.get((self.steps[at].call, name), [])
        found = self.outline.definitions.get(name.rpartition(".")[2])
        if not steps or found is None:
            return None
        entry = self.statement(steps[0])
        if found.is_a(*FUNCTIONS):  # a default
            return found if found is entry else None
        return found if "." in name or (entry.is_a(*FUNCTIONS) and name not in entry.writes) else None

    @cached_property
    def _settings(self) -> dict[tuple[int, str], list[int]]:
        found: dict[tuple[int, str], list[int]] = {}
        for at, step in enumerate(self.steps):
            for name in self._names_set(at):
                found.setdefault((step.call, name), []).append(at)
        return found

    def _names_set(self, at: int) -> list[str]:
        step, statement = self.steps[at], self.statement(at)
        has_ended = step.kind in ("line", "back", "brief") and not step.goes_on and not self._has_failed(at)
        is_exhausted = step.test == "false" and statement.is_a(ast.For)
        touched = [name for name in statement.touches if self.after(at).get(name, "").startswith(("[", "{"))]
        return [*(statement.writes + touched if has_ended and not is_exhausted else []), *step.changes]

    def operands(self, at: int) -> list[tuple[str, str]]:
        """Each operand that the statement which ends at this step has compared or tested, with what it was."""
        began = self.steps[at].began
        parts = [step for step in self.steps[began : at + 1] if step.began == began]
        return list(dict.fromkeys(pair for step in parts for pair in step.values))

    def read(self, at: int) -> dict[str, str]:
        """The values of the variables that the step's statement names. An object gives way to its fields."""
        known = self.before(at)
        return without_wholes({name: known[name] for name in self.statement(at).reads if name in known})

    def _has_failed(self, at: int) -> bool:
        """Whether an error came in the middle of the step, or the run ended there without a word."""
        following = self.steps[at + 1 : at + 2]
        return following[0].kind == "raised" if following else not self.steps[at].changes


def owner(name: str) -> str:
    """The object whose field this is, or ""."""
    return name.rpartition(".")[0]


def without_wholes(variables: dict[str, str]) -> dict[str, str]:
    wholes = set(map(owner, variables))
    return {name: text for name, text in variables.items() if name not in wholes}
