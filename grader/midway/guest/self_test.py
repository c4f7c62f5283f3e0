"""The self-test: a small program that every process runs once it is confined, before any student's code.

It is known to be good. So if it fails, the machine is at fault, and no student gets a zero for that.
"""

from midway.guest.proxy import Reply, Task
from midway.guest.searcher import Searcher
from midway.guest.submission import Ending, Submission

# The program needs what a right file may need: Python's library on disk, os.devnull and some memory.
PROGRAM = b"""
import array, graphlib, os
with open(os.devnull, "w") as nowhere:
    print(len(bytes(2**22)), file=nowhere)

def search(start, steps):
    return [(None, start), steps[0][:2]]
"""
CALLER = """
from midway.guest.proxy import State, steps_in

def call(search, given):
    return search(State(1, given.task.start), steps_in(given.ask(1, True)))
"""
START, GOAL = (1, "S", 1.0, 0.0, True), (2, "G", 0.0, 1.0, True)


def neighbours(number: int, forward: bool) -> Reply:
    return [(1, GOAL, 1.0)]


def self_test_fault() -> str:
    """Runs the self-test, and returns what went wrong, or "" if it passes."""
    searcher = Searcher(Submission(PROGRAM, "self_test.py", "search"))
    try:
        ending = searcher.run(Task("", START, GOAL, True, "", CALLER), neighbours, lambda *_: None)
    except Exception as error:
        ending = searcher.blame(error)
    passed = ending == Ending("returned", path=[0, 1, 1, 2])
    return "" if passed else f"a known-good program failed: {ending.message or 'its answer was wrong'}"
