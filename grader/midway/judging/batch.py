"""The grader's side of a batch of calls to one function. It plays the part that a Referee plays for a search."""

from midway.guest.calling import Calls
from midway.guest.output import MAX_OUTPUT
from midway.transcript.steps import Transcript


class Batch:
    def __init__(self, task: Calls) -> None:
        self.task = task
        self.values: list[float] = []  # of the calls that have returned
        self.output = ""
        self.transcript = Transcript()  # stays empty unless the task asks for a record

    def overhear(self, text: str) -> None:
        self.output += text[: MAX_OUTPUT - len(self.output)]
