"""Calls one function of a submission on plain data, many times over, and reports the numbers that it returns."""

import time
from collections.abc import Callable
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

from midway.guest.channel import REPORT_EVERY
from midway.guest.searcher import Searcher, type_in_words
from midway.guest.submission import Ending, Search

MAX_UNREPORTED = 2000
LARGEST = 1e15

_kept: dict[tuple[Any, ...], tuple[Any, ...]] = {}


class Calls(NamedTuple):
    function: str
    varying: list[tuple[Any, ...]]  # the first arguments of each call
    fixed: tuple[Any, ...]  # the last arguments, which are the same in every call
    fresh: bool  # whether the file is run anew first
    watch: str = ""  # for the feedback; see witness.py
    luck: int = 0  # see proxy.Task


def make_calls(searcher: Searcher, calls: Calls, report: Callable[[list[float]], None]) -> Ending:
    """Makes the calls, and passes their values to `report` in batches.

    Raises whatever the submission raises, once the values before that have been reported.
    """
    with searcher.loaded(calls.fresh, calls.watch, calls.luck, calls.function) as (function, _):
        return answers(function, calls, report)


def answers(function: Search, calls: Calls, report: Callable[[list[float]], None]) -> Ending:
    fixed = _kept.setdefault(calls.fixed, calls.fixed)  # the same objects each time, which suits any cache
    values: list[float] = []
    next_report = 0.0
    try:
        for varying in calls.varying:
            value: Any = function(*varying, *fixed)
            if type(value) is not int and not isinstance(value, Real | Decimal):
                return Ending("malformed", f"{calls.function} returned {type_in_words(value)}, not a number")
            if not is_modest(value):
                what = value if isinstance(value, float) else "a vast number"
                return Ending("malformed", f"{calls.function} returned {what}, though the goal can be reached")
            values.append(float(value))
            if len(values) >= MAX_UNREPORTED or time.monotonic() > next_report:
                report(values)
                values, next_report = [], time.monotonic() + REPORT_EVERY
    finally:
        if values:
            report(values)
    return Ending("returned")


def is_modest(value: Any) -> bool:
    return bool(value == value and abs(value) <= LARGEST)  # nan is not equal to itself
