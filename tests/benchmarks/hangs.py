"""Files that never stop, beside the model answer in the same sandbox."""

import tempfile
from functools import partial
from pathlib import Path

from peers import race
from support import SANDBOXES, SOLUTION, STUB, midway, solution_with

ROUNDS = 3
FILES = {
    "the stub, which expands for ever": STUB.read_text(),
    "`while True: pass` under one style": solution_with("while solver.style == 'cost':\n    pass"),
    "`while True: pass` under all three": solution_with("while True:\n    pass"),
}


def times():
    with tempfile.TemporaryDirectory() as folder:
        for sandbox in SANDBOXES:
            right = partial(midway, "grade", SOLUTION, "--sandbox", sandbox)
            assert "Score: 50/50" in right().stdout  # and WebAssembly is built by now
            for name, source in FILES.items():
                (path := Path(folder, "bidirectional.py")).write_text(source)
                slow, fast = race(partial(midway, "grade", path, "--sandbox", sandbox), right, ROUNDS)
                both = {"That file": f"{slow:.1f} s", "The model answer": f"{fast:.1f} s"}
                yield {"File": name, "Sandbox": sandbox, **both, "Ratio": f"{slow / fast:.1f}"}
