"""The submission's process. It starts fresh and holds no problem, no answer and no score."""

import json
import marshal
import os
import sys
import threading
from contextlib import nullcontext, suppress
from typing import Any


def read_exactly(count: int) -> bytes:
    """Reads `count` bytes of standard input, unbuffered, since what follows them is for another reader."""
    data = b""
    while len(data) < count:
        data += os.read(0, count - len(data)) or os._exit(0)
    return data


def exit_with_the_grader() -> None:
    """Starts a thread that ends this process when the grader goes.

    It waits on standard error, which is the far end of a pipe that only the grader holds open.
    """

    def wait(lifeline: int) -> None:
        with suppress(OSError):
            os.read(lifeline, 1)
        os._exit(0)

    threading.Thread(target=wait, args=[os.dup(2)], daemon=True).start()


def run_in_wasm(*arguments: Any) -> None:
    from midway.sandbox.wasm.host import run

    exit_with_the_grader()
    run(*arguments)


def run_natively(incoming: int, outgoing: int, standard_path: list[str], mode: str, memory_mb: float) -> None:
    from midway.guest.channel import Channel
    from midway.guest.rules import Rules
    from midway.guest.serving import serve

    if sys.platform != "linux":  # Linux ends this process itself when the grader goes
        exit_with_the_grader()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):  # so that nothing that a student prints or reads touches the channel
        os.dup2(nowhere, standard)
    if sys.platform == "linux":
        from midway.sandbox.confine import confine

        confine(mode, memory_mb)
    sys.path[:] = standard_path
    rules = nullcontext() if mode == "none" else Rules().enforced()
    with rules, suppress(Exception):  # a student's code can wreck the loop itself
        serve(Channel(incoming, outgoing))
    os._exit(0)


def main() -> None:
    incoming, outgoing = os.dup(0), os.dup(1)
    search_path, mode, memory_mb, component = marshal.loads(read_exactly(int.from_bytes(read_exactly(4), "big")))
    standard_path = sys.path[1:]
    sys.path[:] = standard_path + search_path
    try:
        if mode == "wasm":
            run_in_wasm(*component, memory_mb)
        else:
            run_natively(incoming, outgoing, standard_path, mode, memory_mb)
    except Exception as error:
        os.write(outgoing, b"e%s\n" % json.dumps(["unready", f"{type(error).__name__}: {error}"[:1000]]).encode())


if __name__ == "__main__":
    main()
