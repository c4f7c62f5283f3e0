"""The grader's side of one task in another process. Nothing that comes from there is trusted."""

import json
import math
from typing import Any

from midway.guest.output import MAX_OUTPUT
from midway.guest.recorder import Entry
from midway.guest.stalls import PATIENCE
from midway.guest.submission import MAX_MESSAGE, Ending
from midway.guest.witness import RECORDED_LINES
from midway.judging.batch import Batch
from midway.judging.faults import HANG_KINDS, LOAD_KINDS
from midway.judging.referee import Referee, UnknownToken
from midway.sandbox.meter import Abort
from midway.sandbox.process import Process, junk
from solvers import CutOff

WORKER_ENDINGS = ("returned", "malformed", *LOAD_KINDS, "forbidden", "crashed", *HANG_KINDS, "runaway")


def converse(process: Process, referee: Referee) -> Ending:
    process.meter.is_watched = referee.task.watch in PATIENCE
    process.meter.note_progress()
    process.send(("search", tuple(referee.task), referee.table))
    cut_off: Ending | None = None
    prints = 0
    while True:
        line = process.read_line()
        tag, body = line[:1], line[1:]
        if tag in (b"f", b"b") and body.isdigit() and len(body) < 10:
            if cut_off:  # it caught the cut-off and carried on
                raise Abort(cut_off)
            try:
                process.send(referee.ask(int(body), tag == b"f"))
            except CutOff as error:
                cut_off = Ending("runaway", str(error))
                process.send(None)
            except UnknownToken:
                raise junk() from None
            process.meter.note_progress(referee.grace)
        elif tag == b"x" and referee.table and body:
            record_look_ups(referee, body)
            process.meter.note_progress()
        elif tag == b"p" and isinstance(text := parse(body), str) and (prints := prints + 1) < 3 * MAX_OUTPUT:
            referee.overhear(text)
        elif tag == b"n" and referee.task.watch:
            referee.note(*checked_note(parse(body)))
        elif tag == b"r" and referee.task.watch in RECORDED_LINES:
            referee.record(checked_entry(parse(body)))
            process.meter.note_progress()  # or the time that recording takes would count as a stall
        elif tag == b"e":
            ending = checked_ending(parse(body))
            return cut_off._replace(line=ending.line) if cut_off else ending
        else:
            raise junk()


def collect(process: Process, batch: Batch) -> Ending:
    process.meter.note_progress()
    process.send(("calls", tuple(batch.task), b""))
    while True:
        line = process.read_line()
        tag, body, due = line[:1], parse(line[1:]), len(batch.task.varying) - len(batch.values)
        if tag == b"v" and are_numbers(body) and 0 < len(body) <= due:
            batch.values += body
            process.meter.note_progress()
        elif tag == b"p" and isinstance(body, str):
            batch.overhear(body)
        elif tag == b"r" and batch.task.watch in RECORDED_LINES:
            batch.transcript.add(checked_entry(body))
            process.meter.note_progress()
        elif tag == b"e" and ((ending := checked_ending(body)).kind != "returned" or not due):
            return ending
        else:
            raise junk()


def are_numbers(values: Any) -> bool:
    return isinstance(values, list) and all(type(value) is float and math.isfinite(value) for value in values)


def record_look_ups(referee: Referee, body: bytes) -> None:
    try:
        for number in map(int, body.split(b" ")):
            referee.expand(abs(number), number > 0)
    except CutOff as error:
        raise Abort(Ending("runaway", str(error))) from None
    except (ValueError, UnknownToken):
        raise junk() from None


def parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise junk() from None


def checked_ending(value: Any) -> Ending:
    match value:
        case [str(kind), str(message), int(line), None | list() as path, str(error)] if kind in WORKER_ENDINGS:
            if 0 <= line < 2**31 and (path is None or (path and len(path) % 2 == 0 and set(map(type, path)) == {int})):
                return Ending(kind, message[:MAX_MESSAGE], line, path, error[:MAX_MESSAGE])
    raise junk()


def checked_entry(value: Any) -> Entry:
    match value:
        case [str(), str(), str(), int(), int(line), int()] if 0 <= line < 2**31:
            return Entry(*value)
    raise junk()


def checked_note(value: Any) -> tuple[str, int, bool, int]:
    match value:
        case [str(kind), int(number), bool(forward), int(line)] if 0 <= line < 2**31 and len(kind) < 10:
            return kind, number, forward, line
    raise junk()
