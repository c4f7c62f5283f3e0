"""A file gets the same score, causes and lines under both sandboxes, and at home with neither."""

import re
import sys

import pytest

from midway.assignments import load_assignment
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.guest.library import VARIES_BY_PYTHON
from support import RIGHT, SANDBOXES, SOLUTION, WRONG, sweep

PUBLIC_MODULES = sorted(name for name in sys.stdlib_module_names | VARIES_BY_PYTHON if not name.startswith("_"))
WORKS = {
    "every module": "\n".join(f"import {name}" for name in PUBLIC_MODULES),
    "names from them": """
from ctypes import c_int; from tkinter import *; from multiprocessing.pool import ThreadPool
from distutils.util import strtobool; from tomllib import loads; from os import fork, getuid, startfile
from typing import Self, override; from itertools import batched; from concurrent import interpreters
from select import epoll; from signal import alarm; from time import thread_time; from string import templatelib
import ctypes.util, tkinter.ttk as ttk, xml.etree.ElementTree, importlib.util, os.path, ssl, tkinter
class Window(tkinter.Tk):
    def make(self, kind: c_int | None) -> Self: ...
importlib.import_module("ssl"), __import__("mmap"), os.path.join("a", "b"), importlib.util.find_spec
from importlib import resources
import pdb; pdb.set_trace(); importlib.resources.files
""",
    "fallbacks": """
try:
    from itertools import batched
except ImportError:
    batched = lambda items, _: [items]
try:
    import ssl
except ImportError:
    ssl = None
assert len(list(batched([1], 2))) == 1 and ssl is None
""",
    "library": """
import cProfile, dataclasses, decimal, fractions, hashlib, json, pickle, re, statistics, traceback, tracemalloc
import uuid, zlib, datetime, shutil, platform, getpass, pathlib, resource, multiprocessing, os, time, socket, pprint
zlib.crc32(b""), hashlib.sha256(b""), uuid.uuid4(), statistics.mean([decimal.Decimal(1)]), datetime.datetime.now()
shutil.get_terminal_size(), platform.python_version(), getpass.getuser(), pathlib.Path.home(), "é".encode("cp1252")
resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, multiprocessing.cpu_count(), os.getpid(), os.getcwd()
time.process_time(), time.thread_time(), time.strptime("2020", "%Y"), traceback.print_stack(), pprint.pprint({})
""",
    "streams": """
import logging, os, pathlib, sys
for quiet in (open(os.devnull, "w"), pathlib.Path(os.devnull).open("a"), sys.__stdout__, sys.__stderr__):
    print("hush", file=quiet, flush=True)
os.write(1, b"hush\\n"), os.write(os.open(os.devnull, os.O_WRONLY), b"hush"), open(1, "w", closefd=False).write("hush")
assert open(os.devnull).read() == "" == open(0, closefd=False).read()
logging.basicConfig(filename=os.devnull), logging.error("hush")
""",
    "queues": """
import queue, threading
for line in (queue.PriorityQueue(), queue.SimpleQueue()):
    line.put(1)
    assert line.get() == 1 and line.empty()
with threading.Lock() as is_held, threading.RLock():
    assert is_held and not threading.Event().wait(0.001)
""",
    "alarm": """
import signal, time
signal.signal(signal.SIGALRM, lambda *_: 1 / 0), signal.alarm(5), signal.setitimer(signal.ITIMER_REAL, 0.001)
time.sleep(0.01)
""",
    "sizes": """
import collections, copy, functools, itertools, pickle, random, sys
assert sys.maxsize > 1e18 and list(itertools.islice([1], sys.maxsize)) == [1] and next(itertools.repeat(1, sys.maxsize))
line = collections.deque([1], maxlen=sys.maxsize)
assert pickle.loads(pickle.dumps(line)) == copy.deepcopy(line) == line.copy() and repr(line).startswith("deque([1]")
functools.lru_cache(sys.maxsize)(len), functools.lru_cache(len), functools.cache(len), collections.deque[int]
assert __import__("array").array("l", [10**11])[0] == 10**11
assert random.random() == 0.8444218515250481
""",
    "recursion": """
import sys
sys.setrecursionlimit(10**6)
def depth(n):
    return n and 1 + depth(n - 1)
def chain(n):
    yield from chain(n - 1) if n else [0]
assert depth(50_000) == 50_000 and list(chain(1500)) == [0]
""",
    "annotations": """
from dataclasses import dataclass, fields
from typing import ClassVar
@dataclass
class Link:
    count: ClassVar[Later] = 0
    size: int
    after: Link | None = None
    def join(self, other: Link, *rest: Later, **named: int | "Link") -> list[Link]: ...
assert [field.name for field in fields(Link)] == ["size", "after"] and fields(Link)[0].type is int
""",
}
REFUSED = [
    "import ctypes\nctypes.c_int(1)",
    "from tomllib import loads\nloads('')",
    "import tkinter\nclass Window(tkinter.Tk): ...\nWindow()",
    "import multiprocessing\nmultiprocessing.Pool()",
    "import concurrent.futures as f\nf.ProcessPoolExecutor().submit(print).result()",
    "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(print)",
    "import asyncio\nasyncio.run(asyncio.sleep(0))",
    "import os\nos.system('')",
    "import os\nos.listdir()",
    "import subprocess\nsubprocess.run(['true'])",
    "import socket\nsocket.socket()",
    "import sqlite3\nsqlite3.connect(':memory:')",
    "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))",
    "import tempfile\ntempfile.mkdtemp()",
    "open('debug.log', 'w')",
]
ALIKE = [
    "from math import square_root",
    "import collections.deque",
    "import itertools\nitertools.batched",
    "from enum import StrEnum\nclass Way(StrEnum):\n    UP = 'up'\nWay('up')",
    "type Cost = float",
    "x = (1,",
    "x = [0] * 10**10",
    sweep("x = b'xy' * (2**31 - 1)"),
    sweep("import queue\nqueue.PriorityQueue().get()"),
    "help",
    "x = '\0'",
    "import functools\nf = functools.cache(lambda n: f(n + 1))\nf(0)",
    "import random\ndef search(solver):\n    raise ValueError(random.random())",
]
ENDLESS_RECURSION = "import sys\nsys.setrecursionlimit(10**9)\nf = lambda: f()\nf()"
ONE_STYLE = ["astar"]  # a file's top level does the same under each


@pytest.fixture(scope="module")
def graded(quick, built):
    suite = build_suite(load_assignment(quick[1]), 1)

    def under_each(source, modes=(*SANDBOXES, "rules"), stall_seconds=0.25, styles=ONE_STYLE):
        suite.assignment.rubric.limits["stall_seconds"] = stall_seconds  # a hang is much dearer in WebAssembly
        return [grade_source(source.encode(), suite, mode, styles) for mode in modes]

    return under_each


def causes(grade):
    return grade.score, [(each.kind, re.findall(r"[Ll]ine \d+", each.examples[0].text)) for each in grade.findings]


@pytest.mark.parametrize("path", RIGHT + WRONG, ids=lambda path: path.stem)
@pytest.mark.sweep
def test_every_submission(graded, path):
    kernel, wasm = graded(path.read_text(), SANDBOXES, styles=())
    assert causes(kernel) == causes(wasm) and kernel.items == wasm.items


@pytest.mark.parametrize("name", WORKS)
def test_what_works_anywhere_works_everywhere(graded, name):
    grades = graded(f"{WORKS[name]}\n{SOLUTION.read_text()}", stall_seconds=2)
    assert [(grade.score, grade.max_score, grade.findings) for grade in grades] == [(17, 17, [])] * 3


@pytest.mark.parametrize("code", REFUSED)
def test_what_is_refused_anywhere_is_refused_everywhere(graded, code):
    for grade in graded(f"{code}\n{SOLUTION.read_text()}", stall_seconds=2):
        [finding] = grade.findings
        assert (grade.score, finding.section) == (0, "Limits")
        assert f"line {len(code.splitlines())}" in finding.examples[0].text.lower()


@pytest.mark.parametrize("code", ALIKE)
def test_what_depends_on_the_python_follows_the_graders_own(graded, code):
    kernel, wasm = graded(code if "def search" in code else f"{code}\n{SOLUTION.read_text()}", SANDBOXES)
    assert causes(kernel) == causes(wasm)
    if "random" in code:
        assert kernel.findings == wasm.findings


@pytest.mark.sweep
def test_recursion_with_no_limit_ends_alike(graded):
    """With time to spare, or a busy machine would decide which limit it meets first."""
    kernel, wasm = graded(f"{ENDLESS_RECURSION}\n{SOLUTION.read_text()}", SANDBOXES, stall_seconds=5)
    assert causes(kernel) == causes(wasm) == (0, [("load", ["Line 3"])])
