"""Placeholders for the parts of the standard library that some Pythons lack: fine to import, refused when used."""

import os
import sys
import time
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from midway.guest.rules import Forbidden


class Placeholder(type):
    """The type of a missing module's members. Each is a class, so it can be an annotation, a base or in an `except`."""

    def __getattr__(cls, name: str) -> "Placeholder":
        return member_of(cls.__name__, name)

    def __getitem__(cls, _: object) -> "Placeholder":
        return cls

    def __call__(cls, *_: object, **__: object) -> NoReturn:
        original = [base for base in cls.__mro__ if isinstance(base, Placeholder)][-1]
        raise Forbidden(f"a graded file may not use {original.__name__}, which some Pythons lack")

    __iter__ = __call__


def member_of(owner: str, name: str) -> Placeholder:
    if name.startswith("__"):
        raise AttributeError(name)
    return Placeholder(f"{owner}.{name}", (Exception,), {})


def missing_module(name: str) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(HARMLESS.get(name, {}))
    vars(module)["__getattr__"] = lambda member: member_of(name, member)
    return module


def altered(module: ModuleType, extra: dict[str, Any], without: set[str]) -> ModuleType:
    """Returns a copy of the module with `extra` added and `without` hidden. The library still uses the original."""

    def added_since(name: str) -> Any:
        if name in without:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return getattr(module, name)

    copy = ModuleType(module.__name__)
    vars(copy).update({name: value for name, value in vars(module).items() if name not in without})
    vars(copy).update(extra, __getattr__=added_since)
    if "__all__" in vars(module):
        vars(copy)["__all__"] = [name for name in module.__all__ if name not in without]
    return copy


def getrusage(_: int) -> SimpleNamespace:
    return SimpleNamespace(ru_utime=time.process_time(), ru_stime=0.0, ru_maxrss=1)


# These are what a debug print or a preamble might call. They work, and in the same way everywhere.
HARMLESS: dict[str, dict[str, Any]] = {
    "multiprocessing": {"cpu_count": os.cpu_count, "freeze_support": lambda: None},
    "resource": {
        "RLIM_INFINITY": -1,
        "getpagesize": lambda: 4096,
        "getrlimit": lambda _: (-1, -1),
        "getrusage": getrusage,
        "setrlimit": lambda *arguments: sys.audit("resource.setrlimit", *arguments),
    },
}
