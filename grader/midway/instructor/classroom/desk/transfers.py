"""The desk's page for what comes in and goes out: downloads, markers' logs and sheets, exports, and uploads."""

import os
import re
import shutil
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from flask import Blueprint, abort, current_app, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from midway.base.errors import InputError
from midway.base.files import digest, read_bytes
from midway.base.text import counted
from midway.instructor.classroom.desk.site import after, page, the_desk
from midway.instructor.classroom.desk.state import Desk, Job, attempt
from midway.instructor.classroom.folder.adjustments import has_the_header, read_cells
from midway.instructor.classroom.folder.log import FOLDER, file_name, parse
from midway.instructor.classroom.marking import Given
from midway.instructor.classroom.notices import Topic
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.summary import Summary
from midway.instructor.classroom.sites.reading import SITES

FRESH_MINUTES = 30  # for which an export that was dropped here can still give an upload
TABLES = ("grades.csv", "markers.csv")

transfers = Blueprint("transfers", __name__)


@dataclass
class Tray:
    """What was dropped last, and what came of it."""

    folder: Path
    files: list[Path] = field(default_factory=list)  # kept after an error, so that they need not be chosen again
    options: dict[str, str] = field(default_factory=dict)
    error: str = ""
    lines: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)  # of the last upload
    time: float = 0  # when the last export came


def the_tray() -> Tray:
    tray: Tray = current_app.extensions["tray"]
    return tray


@transfers.get("/files")
def files() -> ResponseReturnValue:
    desk, tray = the_desk(), the_tray()
    view = desk.view()
    store, log = view.marking.store, f"{FOLDER}/{file_name(desk.marker)}"
    return page(
        "transfers.html", view, tray=tray, sites=[*(site.name for site in SITES), "folders"],
        is_fresh=is_fresh(view, tray), minutes=FRESH_MINUTES, shown=changes_in(view), entries=view.uploader.entries,
        uploads=[name for name in store.uploads() if (desk.root / name).is_file() and not store.is_foreign(name)],
        tables=[name for name in (*TABLES, log) if (desk.root / name).is_file()],
    )  # fmt: skip


def is_fresh(view: Overview, tray: Tray) -> bool:
    return view.marking.has_fresh_export and time.time() - tray.time < FRESH_MINUTES * 60


def changes_in(view: Overview) -> str:
    """Returns a digest of what an upload would change."""
    entries = view.uploader.entries.values()
    return digest(ascii([(each.row.line, each.holds, each.value) for each in entries if each.why]).encode())


@transfers.post("/files")
def drop() -> ResponseReturnValue:
    desk, tray = the_desk(), the_tray()
    times = iter(re.findall(r"\b[0-9]{1,13}\b", request.form.get("saved", "")))  # in milliseconds, from the script
    paths = []
    for each in (each for each in request.files.getlist("files") if each.filename):
        name = re.sub(r"[^\w .()-]", "_", re.split(r"[/\\]", each.filename or "")[-1])[-100:].strip(" .") or "file"
        paths.append(path := Path(tempfile.mkdtemp(dir=tray.folder), name))
        each.save(path)
        # Without the script nothing tells when a file was saved, and only the last export is known to be old.
        is_the_last = digest(path.read_bytes()) == desk.marking.ledger.gradebook.copy
        saved = int(next(times, 0)) * 10**6 or (desk.marking.ledger.exported if is_the_last else time.time_ns())
        os.utime(path, ns=(saved, saved))
    paths, options = (
        paths or tray.files,
        {name: request.form.get(name, "").strip() for name in ("column", "site", "level")},
    )

    def work() -> None:
        tray.lines, tray.options = [], options
        tray.error = attempt(lambda: take(paths, desk, tray))
        for path in paths:
            tray.error = tray.error.replace(str(path), path.name)
        tray.files = paths if tray.error else []
        for folder in (path.parent for path in paths if not tray.error):
            shutil.rmtree(folder)

    return after(Job("Taking in the files", work, url_for(".files")))


def take(paths: list[Path], desk: Desk, tray: Tray) -> None:
    """Takes in each file as what it is: a download, a log, a sheet of decisions, or else an export."""
    downloads = [path for path in paths if path.suffix.lower() == ".zip"]
    logs = [path for path in paths if ".jsonl" in path.name.lower()]
    sheets = [path for path in paths if path not in logs and has_the_header(path, desk.marking.rules.by_hand)]
    exports = [path for path in paths if path not in downloads + logs + sheets]
    column, site, level = (tray.options[name] for name in ("column", "site", "level"))
    if not paths or len(downloads) > 1 or len(exports) > 1:
        raise InputError("choose a file. One download and one export can come together, with any logs and sheets")
    if not re.fullmatch(r"([1-9][0-9]?)?", level):
        raise InputError(f"the level must be a whole number such as 2, not {level!r}")
    for path in (path for path in exports if path.suffix.lower() not in (".csv", ".xls", ".tsv", ".txt")):
        raise InputError(f"{path.name} is not a zip, a marker's log, or a table. Save a spreadsheet as 'CSV UTF-8'")
    desk.write_reports()  # so that the changes which are listed are those of these files alone
    if downloads or exports:
        had = len(desk.marking.ledger.downloads)
        given = Given(desk.mode, next(iter(downloads), None), gradebook=next(iter(exports), None))
        summary = desk.take_in(given._replace(column=column or None, site=site.lower() or None, level=int(level or 0)))
        tray.lines += [*(f"Read {path.name}." for path in downloads + exports), *news_in(summary)]
        if downloads and len(desk.marking.ledger.downloads) == had:
            tray.lines.append("The folder has had that download before, so it adds nothing.")
        tray.time = time.time() if exports else tray.time
        if exports and not desk.marking.has_fresh_export:
            tray.lines.append(f"{exports[0].name} is older than the last upload or export, so it can give no upload.")
    for path in logs + sheets:
        with desk.deciding() as marking:
            before = len(marking.term.decisions)
            if path in sheets:
                marking.read_cells(list(read_cells(path, marking.assignment.main)))
            elif trouble := marking.log.trouble_with(parsed := parse(read_bytes(path))):
                raise InputError(f"{path.name} {trouble}")
            else:
                marking.log.add(parsed.decisions)
                marking.read_logs()
            tray.lines.append(f"Read {path.name}: {counted(len(marking.term.decisions) - before, 'new decision')}.")
    if logs or sheets:
        tray.lines += news_in(desk.publish())


def news_in(summary: Summary) -> list[str]:
    return [line for topic in (Topic.CHANGES, Topic.NEW) for line in summary.sections.get(topic, [])]


@transfers.post("/upload")
def upload() -> ResponseReturnValue:
    desk, tray, shown = the_desk(), the_tray(), request.form.get("shown")

    def work() -> None:
        summary = desk.write_upload(lambda view: is_fresh(view, tray) and changes_in(view) == shown)
        tray.steps, tray.lines = summary.sections.get(Topic.UPLOAD, []), []

    return after(Job("Writing the upload", work, url_for(".files")))


@transfers.get("/files/<path:name>")
def fetch(name: str) -> ResponseReturnValue:
    desk = the_desk()
    if name in TABLES:
        desk.start(Job("Writing the tables", desk.write_reports)).done.wait()
    store = desk.marking.store
    if name not in (*TABLES, *store.uploads(), f"{FOLDER}/{file_name(desk.marker)}"):
        abort(404)
    path = desk.root.resolve() / store.diverted.get(name, name)
    return send_file(path, as_attachment=True) if path.is_file() else abort(404)


@transfers.get("/progress/<id>")
def progress(id: str) -> ResponseReturnValue:
    desk = the_desk()
    job = desk.jobs.get(id) or abort(404)
    if job.done.is_set() and not job.error:
        return redirect(job.then or url_for("pages.questions"), 303)
    done, total = (desk.loading or desk.marking).grader.progress()
    return page("progress.html", desk.view(), job=job, done=done, total=total)
