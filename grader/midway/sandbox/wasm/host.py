"""Runs the component. This is a process of its own, so a trap or a hang ends nothing else."""

import os
import platform
import sys
import threading

from wasmtime import Config, Engine, ExitTrap, Store, WasiConfig, _bindings
from wasmtime.component import Component, Instance, Linker

from midway.sandbox.modes import CRASHED

STACK_BYTES = 100 * 2**20  # so that deep recursion ends in Python's RecursionError, and not in a trap
HOST_STACK_BYTES = 4 * 2**20


def new_engine() -> Engine:
    config = Config()
    config.parallel_compilation = False  # which would take more memory than Gradescope has
    config.max_wasm_stack = STACK_BYTES
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), STACK_BYTES)  # unused, but it may not be smaller
    if sys.platform == "linux":  # for any processor of this kind: an image or a home folder moves between them
        config.target = f"{platform.machine()}-unknown-linux-gnu"
    return Engine(config)


def instantiate(store: Store, component: Component, memory_bytes: int) -> Instance:
    """Instantiates the guest. WASI grants it only the standard input and output, a clock and random bytes."""
    wasi = WasiConfig()
    wasi.inherit_stdin()
    wasi.inherit_stdout()
    store.set_wasi(wasi)
    store.set_limits(memory_size=memory_bytes)
    linker = Linker(store.engine)
    linker.add_wasip2()
    return linker.instantiate(store, component)


def run(path: str, start_bytes: int, memory_mb: float) -> None:
    """Runs the guest, and raises if it cannot be started. `start_bytes` is the memory that it has at the start."""
    store = Store(new_engine())
    component = Component.deserialize_file(store.engine, path)
    instance = instantiate(store, component, start_bytes + int(memory_mb * 2**20))
    threading.stack_size(STACK_BYTES + HOST_STACK_BYTES)  # only a new thread can be given a stack on every system
    thread = threading.Thread(target=serve, args=(store, instance))
    thread.start()
    thread.join()


def serve(store: Store, instance: Instance) -> None:
    status = CRASHED
    try:
        if guest := instance.get_func(store, "serve"):
            guest(store, sys.version_info.minor)
    except ExitTrap:
        status = 0
    finally:
        os._exit(status)
