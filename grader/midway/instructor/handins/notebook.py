"""Extracts the code from a Jupyter notebook, and wraps code as a notebook."""

import json
import re

from midway.instructor.handins.listing import Refused


def notebook_code(name: str, content: bytes) -> bytes:
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refused(f"{name} cannot be read as a notebook") from None
    code = re.sub(r"^(?=[%!])", "# ", "\n\n".join(cells), flags=re.M)  # Jupyter's own commands
    return code.encode(errors="replace") + b"\n"


def as_notebook(code: bytes) -> bytes:
    source = code.decode(errors="replace")
    cell: dict[str, object] = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    return json.dumps(
        {"cells": [cell | {"source": source}], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()
