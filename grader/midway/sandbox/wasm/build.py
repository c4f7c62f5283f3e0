"""The two steps that make the component. Each is run as a process of its own, since each takes over 400 MB.

Both work in the current folder, where app/ holds the guest's code.
"""

import sys
from bisect import bisect_left
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # APP imports it; named here so that it ships (see instructor/release/contents.py)
    from midway.guest import wasm  # noqa: F401

PAGE_BYTES = 2**16
WORLD = "package midway:sandbox; world sandbox { export serve: func(minor: u32); }"
APP = """
import wit_world
from midway.guest import wasm

wasm.prepare()

class WitWorld(wit_world.WitWorld):
    def serve(self, minor):
        wasm.main(minor)
"""


def snapshot() -> None:
    import componentize_py

    Path("sandbox.wit").write_text(WORLD)
    Path("app/app.py").write_text(APP)
    sys.argv[1:] = ["-q", "-d", "sandbox.wit", "-w", "sandbox", "componentize", "-p", "app", "-o", "out.wasm", "app"]
    componentize_py.script()


def compile_to_native() -> None:
    """Compiles out.wasm to out.native, and prints the least memory with which the guest will start."""
    from wasmtime import Store, WasmtimeError
    from wasmtime.component import Component

    from midway.sandbox.wasm.host import instantiate, new_engine

    def starts_with(pages: int) -> bool:
        try:
            instantiate(Store(engine), component, pages * PAGE_BYTES)
        except WasmtimeError:
            return False
        return True

    engine = new_engine()
    component = Component.from_file(engine, "out.wasm")
    instantiate(Store(engine), component, -1)  # a failure that has nothing to do with the size must show
    print(bisect_left(range(2**16), True, key=starts_with) * PAGE_BYTES)
    Path("out.native").write_bytes(component.serialize())


if __name__ == "__main__":
    if sys.platform == "linux":
        from midway.sandbox.confine import die_with_the_parent

        die_with_the_parent()
    try:
        {"snapshot": snapshot, "compile": compile_to_native}[sys.argv[1]]()
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}")
