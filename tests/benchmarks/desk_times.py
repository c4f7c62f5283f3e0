"""The desk with a large class, against one whole grade. Each time runs from the request to the page's last byte."""

import html
import re
import statistics
import time
from urllib.parse import urlencode
from urllib.request import urlopen

from desks import desk
from rerun import large_class
from support import SOLUTION, midway

STUDENTS, REPEATS = 1000, 15


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def give_points(url):
    """Returns how long it takes to post a student's form and to get the page with the new mark."""
    seen = re.search(r'name="seen([^"]*style[^"]*)" value="(\w*)"', urlopen(url).read().decode())
    form = {html.unescape(seen[1]): "3", "seen" + html.unescape(seen[1]): seen[2]}

    def post():
        assert b"Style adds 3 of 4" in urlopen(url, urlencode(form).encode()).read()

    return timed(post)


def times():
    with large_class(STUDENTS, "[by_hand]\nstyle = 4") as course, desk(course.out) as address:
        grade = statistics.median(timed(lambda: midway("grade", SOLUTION)) for _ in range(3))
        ids = re.findall(r'class="who"><a href="[^"]*(student/\w+)"', urlopen(address + "class").read().decode())
        pages = {"Questions": "", "The class": "class", "Mistakes": "mistakes", "Downloads and uploads": "files"}
        seconds = {name: [] for name in ["A decision", "A student", *pages]}
        for at in range(REPEATS):  # in turn, so that each page follows a decision
            seconds["A decision"].append(give_points(address + ids[at]))
            for name, path in {"A student": ids[-at - 1], **pages}.items():
                seconds[name].append(timed(lambda path=path: urlopen(address + path).read()))
    for name, some in seconds.items():
        median = statistics.median(some)
        yield {
            "At the desk": name,
            "Median": f"{median * 1000:.0f} ms",
            "Slowest": f"{max(some) * 1000:.0f} ms",
            "One grade": f"{grade:.2f} s",
            "Ratio": f"{median / grade:.3f}",
        }
