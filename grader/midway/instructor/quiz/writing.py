"""midway quiz: writes the sheets and their key."""

import re
import secrets
from itertools import islice
from pathlib import Path

from midway.base.errors import InputError
from midway.base.files import digest, read_bytes, write_whole
from midway.base.text import counted
from midway.instructor.quiz.sheets import MOST_TURNS, sheets
from midway.pictures.svg import graph_picture
from midway.pictures.web.rendering import environment, rendered

MAX_COUNT = 1000
SHEETS, KEY = "sheets.html", "key.html"
SECTION = re.compile(rb"<section.*?</section>", re.S)  # one sheet, or its key
SEAL_BYTES = len(f"<!-- {digest(b'')} -->\n")


def write_quiz(out: Path, count: int, seed: int | None) -> list[str]:
    """Writes the sheets and their key into `out`. Returns the lines to print for the instructor."""
    if count > MAX_COUNT:
        raise InputError(f"--count {count} is past the limit of {MAX_COUNT:,} sheets")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out} is a file, not a folder")
    earlier = {name: own_page(out / name) for name in (SHEETS, KEY)}
    note = ""
    if seed is None:  # with a new seed, the key to sheets that are already printed would be lost
        kept = re.search(rb'<span id="seed">(-?\d+)', earlier[KEY])
        seed, note = (int(kept[1]), ", that of the earlier quiz there") if kept else (secrets.randbelow(10**9), "")
    chosen = [(sheet, graph_picture(sheet.graph, "The graph to search")) for sheet in islice(sheets(seed), count)]
    # The code pairs a sheet with its key, and does not give away the seed, from which anyone could make the key.
    values = {"sheets": chosen, "seed": seed, "code": digest(f"quiz {seed}".encode())[:4].upper(), "rows": MOST_TURNS}
    pages = environment(__file__)
    written = {name: rendered(pages, name, **values) for name in (KEY, SHEETS)}
    for name, page in written.items():
        check_nothing_is_lost(out / name, earlier[name], page)
    for name, page in written.items():
        write_whole(out / name, sealed(page))
    return [
        f"Wrote {out / SHEETS}, with {counted(count, 'sheet')}",
        f"Wrote {out / KEY}. Keep it to the staff, and the seed too: {seed}{note}",
    ]


def check_nothing_is_lost(path: Path, earlier: bytes, page: bytes) -> None:
    """Raises InputError if the new page changes or drops a sheet of the earlier one, or a sheet's key.

    The earlier sheets may be printed already. More sheets may follow them.
    """
    kept = SECTION.findall(earlier)
    if SECTION.findall(page)[: len(kept)] != kept:
        raise InputError(
            f"{path} is for {counted(len(kept), 'sheet')} that may have been printed, and this command would change or "
            "drop some. Choose another --out, or delete that quiz if it is no longer needed"
        )


def sealed(page: bytes) -> bytes:
    return page + f"<!-- {digest(page)} -->\n".encode()


def own_page(path: Path) -> bytes:
    """Returns the page that an earlier run wrote at `path`, or b"". Raises InputError if the file is anything else."""
    if not path.exists():
        return b""
    content = read_bytes(path)
    if content != sealed(content[:-SEAL_BYTES]):
        raise InputError(f"{path} is not as midway wrote it, so it is kept. Move it, or choose another --out")
    return content
