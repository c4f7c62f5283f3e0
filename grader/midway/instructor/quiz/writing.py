"""midway quiz: writes the sheets and their key."""

import re
import secrets
from itertools import islice
from pathlib import Path

from midway.base.errors import InputError
from midway.base.files import digest, read_bytes, write_whole
from midway.base.text import counted
from midway.instructor.quiz.numbered import MOST_TURNS, sheets
from midway.instructor.quiz.own.listing import sides
from midway.instructor.quiz.sheet import marked_up
from midway.pictures.svg import graph_picture
from midway.pictures.web.rendering import environment, rendered

MAX_COUNT = 1000
WAY_OUT = "Choose another --out, or delete that quiz if it is no longer needed"
SHEETS, KEY = "sheets.html", "key.html"
SECTION = re.compile(rb"<section.*?</section>", re.S)  # one sheet, or its key
SEAL_BYTES = len(f"<!-- {digest(b'')} -->\n")


def write_quiz(out: Path, count: int, seed: int | None) -> list[str]:
    """Writes the numbered sheets and their key into `out`. Returns the lines to print for the instructor."""
    if count > MAX_COUNT:
        raise InputError(f"--count {count} is past the limit of {MAX_COUNT:,} sheets")
    folder = QuizFolder(out, seed)
    chosen = [
        (sheet, graph_picture(sheet.graph, "The graph to search")) for sheet in islice(sheets(folder.seed), count)
    ]
    # The code pairs a sheet with its key, and does not give away the seed, from which anyone could make the key.
    code = digest(f"quiz {folder.seed}".encode())[:4].upper()
    return folder.write("numbered", count, sheets=chosen, code=code, rows=MOST_TURNS)


class QuizFolder:
    """The folder that a quiz is written to. Whatever is there already may have been printed."""

    def __init__(self, out: Path, seed: int | None) -> None:
        if out.exists() and not out.is_dir():
            raise InputError(f"--out {out} is a file, not a folder")
        self.out, self.earlier = out, {name: own_page(out / name) for name in (SHEETS, KEY)}
        kept = re.search(rb'<span id="seed">(-?\d+)', self.earlier[KEY])  # with a new seed, their key would be lost
        if kept and seed not in (None, int(kept[1])):
            raise InputError(f"{out} holds a quiz from another seed, which may have been printed. {WAY_OUT}")
        self._keeps_its_seed = kept is not None
        self.seed = seed if seed is not None else int(kept[1]) if kept else secrets.randbelow(10**9)

    def write(self, kind: str, count: int, **values: object) -> list[str]:
        """Fills in the templates of one kind of quiz. Returns the lines to print."""
        pages = environment(__file__)
        pages.filters.update(marked_up=marked_up, sides=sides)
        written = {name: rendered(pages, f"{kind}/{name}", seed=self.seed, **values) for name in (KEY, SHEETS)}
        for name, page in written.items():
            check_nothing_is_lost(self.out / name, self.earlier[name], page)
        for name, page in written.items():
            write_whole(self.out / name, sealed(page))
        note = ", that of the earlier quiz there" * self._keeps_its_seed
        return [
            f"Wrote {self.out / SHEETS}, with {counted(count, 'sheet')}",
            f"Wrote {self.out / KEY}. Keep it to the staff, and the seed too: {self.seed}{note}",
        ]


def check_nothing_is_lost(path: Path, earlier: bytes, page: bytes) -> None:
    """Raises InputError if the new page changes or drops a sheet of the earlier one, or a sheet's key.

    The earlier sheets may be printed already. More sheets may follow them.
    """
    kept = SECTION.findall(earlier)
    if SECTION.findall(page)[: len(kept)] != kept:
        raise InputError(
            f"{path} is for {counted(len(kept), 'sheet')} that may have been printed, and this command would change or "
            f"drop some. Their key is missing, or they are for another class, count or version of midway. {WAY_OUT}"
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
