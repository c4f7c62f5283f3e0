"""What the submission's process does once it is confined, in any sandbox: one task after another."""

import gc
import io
import marshal
import sys
from functools import partial
from typing import NoReturn

from midway.guest.calling import Calls, make_calls
from midway.guest.channel import Channel
from midway.guest.output import MAX_OUTPUT, Sink
from midway.guest.proxy import Reply, Task
from midway.guest.searcher import Searcher
from midway.guest.self_test import self_test_fault
from midway.guest.submission import Submission
from midway.guest.variables import MODULE
from solvers import CutOff


def serve(channel: Channel) -> None:
    if fault := self_test_fault():
        channel.tell(b"e", ["unready", fault])
        return
    submission = Submission(*channel.receive())
    sys.argv[:], sys.dont_write_bytecode = [submission.filename], True
    sys.breakpointhook = lambda *_, **__: None  # a breakpoint() left in the file does no harm
    gc.freeze()  # so that no collection has to go through all that is loaded by now
    gc.set_threshold(50_000)
    channel.tell(b"e", ["ready", ""])
    work_on_request(channel, Searcher(submission, partial(channel.tell, b"r")))


def work_on_request(channel: Channel, searcher: Searcher) -> NoReturn:
    def ask(number: int, forward: bool) -> Reply:
        channel.send(b"f%d" % number if forward else b"b%d" % number)
        reply: Reply | None = channel.receive()
        if reply is None:
            raise CutOff
        return reply

    def note(*values: object) -> None:
        channel.tell(b"n", values)

    sink = Sink(lambda text: channel.tell(b"p", text))
    reserve = bytearray(2**21)  # given up when memory runs out, so that there is room to say so
    while True:
        kind, fields, table = channel.receive()
        if kind == "file":
            searcher = Searcher(Submission(*fields), searcher.record)
            continue
        task = Calls(*fields) if kind == "calls" else Task(*fields)
        sink.bytes_left = MAX_OUTPUT
        if task.fresh:
            sys.stdout = sys.stderr = sink.stream()
            sys.stdin = io.StringIO()
            unload(searcher)
        try:
            if isinstance(task, Calls):
                ending = make_calls(searcher, task, partial(channel.tell, b"v"))
            else:
                ending = searcher.run(task, partial(channel.look_up, marshal.loads(table)) if table else ask, note)
        except BaseException as error:
            if isinstance(error, MemoryError):
                reserve.clear()
            ending = searcher.blame(error)
        channel.tell(b"e", ending)


def unload(searcher: Searcher) -> None:
    """Frees the loaded file. Loading it again is the grader's choice, so the old copy must not count as memory used."""
    searcher.search = None
    sys.modules.pop(MODULE, None)
    gc.collect()
