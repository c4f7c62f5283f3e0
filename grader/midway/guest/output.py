"""A stand-in for sys.stdout that passes on the first of what is printed, and drops the rest cheaply."""

import io
from collections.abc import Callable
from typing import Any

MAX_OUTPUT = 1000  # of what one search prints


class Sink(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, keep: Callable[[str], None]) -> None:
        self.bytes_left = MAX_OUTPUT
        self._keep = keep

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        """For faulthandler and os.isatty. In the submission's process, standard error leads nowhere."""
        return 2

    def write(self, data: Any) -> int:
        if self.bytes_left and data:
            kept = bytes(data[: self.bytes_left])
            self.bytes_left -= len(kept)
            self._keep(kept.decode("utf-8", "replace"))
        return len(data)

    def close(self) -> None:
        """Stays open: a logging handler may hold on to it from one search to the next."""

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)
