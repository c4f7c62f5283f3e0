"""Gradescope's exports are recognised, so that they are not taken for something else."""

import re

from midway.classroom.sites.site import Export, Site, Wanted
from midway.errors import InputError
from midway.handin.listing import File

METADATA = "submission_metadata.yml"


class Gradescope(Site):
    name = "Gradescope"

    def check(self, files: list[File]) -> None:
        places = {file.parts[:-1] for file in files if file.parts[-1] == METADATA}
        depths = {len(place) for place in places}
        inside = (name for file in files for at in depths if file.parts[:at] in places for name in file.parts[at:][:1])
        if any(re.fullmatch(r"submission_\d+", name) for name in inside):
            raise InputError(
                "this is a Gradescope export, and midway cannot read its students, pairs and times from "
                f"{METADATA}. Without that file, each folder is graded under its own name"
            )

    def read_gradebook(self, export: Export, wanted: Wanted) -> None:
        if export.path.name == METADATA or {"sid", "submission id"} <= set(export.sheet.titles):
            raise export.unsupported("an export from Gradescope")
