"""The submission's end of the line to the grader.

From the grader come marshalled values, each after its length. To the grader go lines:
f12 or b12 (the neighbours of state 12, forward or backward), x12 -7 (those were looked up in the task's
table: 12 forward, 7 backward), p<JSON> (printed text), n<JSON> (a note for the feedback),
r<JSON> (an entry of recorder.py), v<JSON> (the values of some calls), e<JSON> (an Ending).
"""

import json
import marshal
import os
import time
from os import write
from typing import Any

from midway.guest.proxy import MARSHAL_VERSION

REPORT_EVERY = 0.02  # seconds, for look-ups in a table and the values of calls


def framed(value: Any) -> bytes:
    body = marshal.dumps(value, MARSHAL_VERSION)
    return len(body).to_bytes(4, "big") + body


class Channel:
    def __init__(self, incoming: int, outgoing: int) -> None:
        self._in = os.fdopen(incoming, "rb", closefd=False)
        self._out = outgoing
        self._looked_up: list[int] = []
        self._next_report = 0.0

    def receive(self) -> Any:
        length = int.from_bytes(self._in.read(4), "big")
        if not length:
            os._exit(0)
        return marshal.loads(self._in.read(length))

    def send(self, line: bytes) -> None:
        line += b"\n"
        while line:
            line = line[write(self._out, line) :]

    def look_up(self, table: Any, number: int, forward: bool) -> Any:
        self._looked_up.append(number if forward else -number)
        if time.monotonic() > self._next_report:
            self._report()
        return table[forward][number - 1]

    def _report(self) -> None:
        self.send(b"x" + " ".join(map(str, self._looked_up)).encode())
        self._looked_up.clear()
        self._next_report = time.monotonic() + REPORT_EVERY

    def tell(self, tag: bytes, value: object) -> None:
        if self._looked_up:
            self._report()
        self.send(tag + json.dumps(value).encode())
