"""Keeps Python's garbage collector out of the way of a search."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rare_collections() -> Iterator[None]:
    """Makes garbage collection rare. A search keeps nearly all that it makes, so collecting is wasted time."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
