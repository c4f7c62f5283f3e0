"""A replacement for sys.stdout that passes on the beginning of what is printed, and drops the rest cheaply."""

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
        """Returns standard error's descriptor, for faulthandler and os.isatty. In a sandbox, it leads nowhere."""
        return 2

    def write(self, data: Any) -> int:
        if self.bytes_left and data:
            kept = bytes(data[: self.bytes_left])
            self.bytes_left -= len(kept)
            self._keep(kept.decode("utf-8", "replace"))
        return len(data)

    def close(self) -> None:
        """Does nothing, since a logging handler may hold on to the stream from one search to the next."""

    def stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)
