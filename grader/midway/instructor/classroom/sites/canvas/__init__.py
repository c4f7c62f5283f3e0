"""The Canvas site: its download (names.py), its gradebook (export.py) and its feedback upload (returning.py)."""

from midway.instructor.classroom.sheet import Sheet
from midway.instructor.classroom.sites.canvas import export as exports
from midway.instructor.classroom.sites.canvas import names, returning
from midway.instructor.classroom.sites.gradebook import Gradebook, Upload
from midway.instructor.classroom.sites.site import Claim, Clues, Feedback, Site, Wanted
from midway.instructor.handins.listing import File
from midway.instructor.names import Identity


class Canvas(Site):
    name = names.SITE
    has_folders = False

    def recognises(self, name: str) -> bool:
        return bool(names.readings(name))

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        return names.read_names(sorted(filter(self.recognises, {file.parts[0] for file in files})), clues)

    def trace(self, submitter: Identity, uploads: list[int]) -> str:
        """Returns a pattern of an anonymous hand-in's file numbers, which stay when anonymous grading is turned off."""
        return "|".join(f"_{upload}_" for upload in uploads) if submitter.site == names.ANONYMOUS_SITE else ""

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> Gradebook | None:
        return exports.read_export(sheet, wanted)

    def feedback_zip(self, everybody: list[Feedback], book: Gradebook | None, main_file: str) -> Upload:
        return returning.feedback_zip(everybody, main_file)
