"""A frame's variables as short texts. It takes a bounded time, and never calls a student's own __repr__."""

import enum
import queue
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from operator import attrgetter, itemgetter, methodcaller
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType
from typing import Any

import solvers
from midway.guest.proxy import Token

MODULE = "submission"  # the name under which a student's file is loaded
MAX_VARIABLES = 40
MAX_TEXT = 120
ITEMS = (8, 6, 2)  # how many of a container's items are shown, by how deep it lies in the value
NODE, FRONT = (getattr(solvers, name, ()) for name in ("TreeNode", "SearchFront"))  # the one-way kit has neither
BRACKETS: dict[type, str] = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}


def variables(frame: FrameType) -> dict[str, str]:
    """Returns the text of each local, of each global that the code names, and of the fields of their own objects."""
    named = {name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals}
    found = {}
    for name, value in sorted((named | dict(frame.f_locals)).items())[:MAX_VARIABLES]:
        if name.startswith("__") or (callable(value) and getattr(value, "__name__", "") == name):
            continue
        found[name] = text_of(value)
        if is_own(value):
            found.update((f"{name}.{field}", text_of(each)) for field, each in islice(fields(value), MAX_VARIABLES))
    return {name: text for name, text in found.items() if text}


def text_of(value: Any) -> str:
    """Returns "" for a value that would tell a reader nothing, such as a module or an iterator."""
    try:
        text = spelled(value, 0)
    except Exception:  # a student's own container may be broken, or the stack nearly full
        return "?"
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 3] + "..."


def spelled(value: Any, depth: int) -> str:
    if value is None or isinstance(value, bool | Token):
        return repr(value)
    if isinstance(value, enum.Enum):
        return str(value.name)
    if isinstance(value, int):
        return int.__repr__(value) if value.bit_length() < 100 else "a vast number"
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, str):
        return repr(value[:MAX_TEXT])
    if isinstance(value, NODE):
        return f"{way(value._estimator.__name__ == 'estimateToGoal')} {spelled(value._state, depth + 1)}"
    if isinstance(value, FRONT):
        return f"{way(value.forward)} front"
    if isinstance(value, queue.Queue):
        return spelled(value.queue, depth)
    if isinstance(value, tuple(BRACKETS)):
        return container(value, depth)
    if isinstance(value, attrgetter | itemgetter | methodcaller):
        return repr(value).removeprefix("operator.")
    if isinstance(value, FunctionType | MethodType | BuiltinFunctionType):
        return f"function {value.__name__}"
    if is_own(value):
        held = [each for _, each in islice(fields(value), ITEMS[0] + 1)]
        return type(value).__name__ + container(tuple(held), depth + 1).replace(",)", ")")
    return "..." if depth else ""


def container(value: Any, depth: int) -> str:
    opening, closing = next(tuple(marks) for kind, marks in BRACKETS.items() if isinstance(value, kind))
    if depth >= len(ITEMS) + isinstance(value, tuple):  # a tuple is mostly a pair, and worth one more level
        return f"{opening}{'...' if value else ''}{closing}"

    def item(each: Any) -> str:
        text = spelled(each, depth + 1)
        return f"{text}: {spelled(value[each], depth + 1)}" if isinstance(value, dict) else text

    items = some_of(value, ITEMS[min(depth, 1 if isinstance(value, tuple) else 2)], item)
    return f"{opening}{', '.join(items)}{',' * (closing == ')' and len(value) == 1)}{closing}"


def some_of(value: Any, most: int, item: Callable[[Any], str]) -> list[str]:
    """Spells the first items and the last, since a path, a stack and a dict all grow at the end."""
    if len(value) <= most:
        texts = map(item, islice(value, most))
        return sorted(texts) if isinstance(value, set | frozenset) else list(texts)  # a set's order varies by machine
    last = [] if isinstance(value, set | frozenset) else [item(next(reversed(value)))]
    first = list(map(item, islice(value, most - 2)))
    return [*first, f"... {len(value) - len(first) - len(last)} more" if first else "...", *last]


def way(forward: object) -> str:
    return "fwd" if forward else "bwd"


def is_own(value: Any) -> bool:
    return type(value).__module__ == MODULE and not isinstance(value, enum.Enum)


def fields(value: Any) -> Iterator[tuple[str, Any]]:
    kind = type(value)
    names = [*getattr(kind, "_fields", ()), *getattr(kind, "__slots__", ())]
    yield from ((name, getattr(value, name)) for name in names if hasattr(value, name))
    own = object.__getattribute__(value, "__dict__") if kind.__dictoffset__ else {}
    yield from own.items()
    for name, shared in vars(kind).items():  # what all the objects of its class have in common
        if name[0] != "_" and name not in own and not hasattr(shared, "__get__") and not callable(shared):
            yield name, shared
