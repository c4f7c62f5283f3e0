"""A download with one folder or file for each student, and the level of any download at which the students are.

The level is settled by evidence: a site's own names, a name that is known already, or a folder that holds the
assignment's file. Where that leaves two readings, the instructor is asked for --level.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from midway.base.errors import InputError
from midway.grading.interface import Assignment, Part
from midway.instructor.classroom.sites.site import Claim, Clues, Site
from midway.instructor.handins.listing import UNLISTED, File
from midway.instructor.handins.work_files import is_named_for, listing
from midway.instructor.names import Identity

NOT_A_STUDENT = re.compile(r"(readme|index|license)(\.\w+)?|.*\.(csv|xlsx|ya?ml|json|toml|html)", re.I)
SECTION = re.compile(
    r"((?P<plainly>sec|sect|section)|lab|tutorial|recitation|period|cohort)([-_ .]*\d+[a-z]?|[-_ .]+[a-z]\d*)", re.I
)
MAX_LEVEL = 10  # no class lies deeper
CODE = (".py", ".zip", ".ipynb")


class Placed(NamedTuple):
    file: File  # its path begins at the students' level
    section: str


class Layout:
    def __init__(self, part: Part, clues: Clues, sites: list[Site]) -> None:
        self._part, self._clues, self._sites = part, clues, sites
        self._submitters = {submitter.name for submitter in clues.submitters}
        self._own_name = re.compile(rf"starter|{re.escape(part.name)}.*\.(py|zip|ipynb)|{re.escape(UNLISTED)}", re.I)

    def placed(self, files: list[File], section: str, level: int = 1) -> Iterator[Placed]:
        folders: dict[str, list[File]] = defaultdict(list)
        for file in files:
            if len(file.parts) > 1:
                folders[file.parts[0]].append(file._replace(parts=file.parts[1:]))
        has_loose_code = any(len(file.parts) == 1 and file.name.lower().endswith(CODE) for file in files)
        holders = self._holders(folders, has_loose_code, level) if level < MAX_LEVEL else {}
        yield from (Placed(file, section) for file in files if file.parts[0] not in holders)
        for name in holders:
            is_section = len(holders) > 1 or SECTION.fullmatch(name)
            yield from self.placed(folders[name], name if is_section else section, level + 1)

    def _holders(self, folders: dict[str, list[File]], has_loose_code: bool, level: int) -> dict[str, None]:
        """Returns the folders at this level that contain students' folders or files, rather than being a student's."""
        if self._clues.level:
            is_above = level < self._clues.level
            return {name: None for name in folders if is_above and not self._holds_the_work(name, folders[name])}
        students = {name for name in folders if self._holds_the_work(name, folders[name]) or self._is_known(name)}
        # Beside plain folders, one name like hw_3_1_final.py does not make a folder a site's download.
        least = 2 if any(not self._is_a_sites(name, is_folder=True) for name in students) else 1
        holders = {name for name in folders.keys() - students if self._names_students(folders[name], least)}
        if len(folders) == 1 and not (has_loose_code or self._clues.submitters):
            self._check_is_one_student(*next(iter(folders.items())), level)
        unsettled = {name: files for name, files in folders.items() if name not in students and name not in holders}
        is_beside_students = bool(students) or has_loose_code
        if unsettled and self._are_holders(unsettled, is_beside_students, bool(holders), level):
            holders.update(unsettled)
        return dict.fromkeys(sorted(holders))

    def _check_is_one_student(self, name: str, files: list[File], level: int) -> None:
        """Raises InputError if a first download is one folder of numbered copies, as a browser saves files."""
        copies = [file.name for file in files if len(file.parts) == 1 and is_named_for(self._part, file.name)]
        if len(copies) > 1 and not (self._is_known(name) or self._is_a_sites(name, is_folder=True)):
            raise InputError(
                f"{name} holds {listing(copies)}, and nothing says whose each is. Give each student a folder or a "
                f"file with their name. If {name} is one student, give --level {level}"
            )

    def _are_holders(self, folders: dict[str, list[File]], by_students: bool, by_holders: bool, level: int) -> bool:
        """Returns whether the folders that nothing else settles contain students, rather than being students' own.

        One answer covers them all. Raises InputError, asking for --level, if the layout does not tell.
        """
        works = {name: found for name, files in folders.items() if (found := self._works(files))}
        deep = [name for name, found in works.items() if len(found) > 1 or "/" in found[0]]
        sections = {name: match for name in works if (match := SECTION.fullmatch(name))}
        if len(sections) == len(works) > 0 and not by_students:
            are_plain = len(sections) + by_holders > 1 and all(match["plainly"] for match in sections.values())
            if are_plain or any(len(found) > 1 for found in works.values()):
                return True
        is_everything = len(works) == 1 and not (by_students or by_holders or self._clues.submitters)
        if is_everything and any(len(found) > 1 for found in works.values()):
            return True  # a first download is a class, and not one student, so it was zipped inside a folder
        layouts = {work.rpartition("/")[0].casefold() for found in works.values() for work in found}
        are_alike = len(layouts) == 1 and 1 < len(works) == sum(map(len, works.values()))  # ann/hw/ and bo/hw/
        for name in (name for name in deep if name in sections or by_holders or not (by_students or are_alike)):
            path = [name, *(works[name][0].split("/")[:-1] or works[name][:1])]
            choices = ", or ".join(
                f"if {part} is, give --level {at}" for at, part in enumerate(path[:MAX_LEVEL], level)
            )
            raise InputError(f"{'/'.join(path[:MAX_LEVEL])} does not show which name is the student's: {choices}")
        return False

    def _works(self, files: list[File]) -> list[str]:
        """Returns the paths of the files that could each be one student's work."""
        named = {file.parts[:-1]: file.name for file in files if is_named_for(self._part, file.parts[-1])}
        return sorted(named.values() or [file.name for file in files if file.name.lower().endswith(CODE)])

    def _holds_the_work(self, name: str, files: list[File]) -> bool:
        own = (file.parts[0] for file in files if self._own_name.fullmatch(file.parts[0]))
        return self._is_a_sites(name, is_folder=True) or any(not self._is_a_sites(each, False) for each in own)

    def _names_students(self, files: list[File], least: int) -> bool:
        """Returns whether a folder's files are named for students, perhaps below folders that hold nothing else."""
        names = {file.parts[0]: len(file.parts) > 1 or file.open is None for file in files}
        if sum(self._is_a_sites(name, is_folder) for name, is_folder in names.items()) >= least:
            return True
        if any(self._is_known(re.sub(r"\.(py|zip|ipynb)$", "", name)) for name in names):
            return True
        below = [file._replace(parts=file.parts[1:MAX_LEVEL]) for file in files if len(file.parts) > 1]
        is_on_the_way = len(names) == 1 or all(map(SECTION.fullmatch, names))
        return bool(below) and is_on_the_way and self._names_students(below, least)

    def _is_a_sites(self, name: str, is_folder: bool) -> bool:
        return any(site.recognises(name) for site in self._sites if site.has_folders or not is_folder)

    def _is_known(self, name: str) -> bool:
        book = self._clues.book
        return name in self._submitters or bool(book and book.match(plain(name)).rows)


def plain(name: str) -> Identity:
    return Identity(name, name, "", login=name)


def claim_of(file: File, are_all_files: bool, assignment: Assignment) -> Claim | None:
    """Returns whose a plain folder or file is, or None for a file that is nobody's.

    In a download of loose files only, even a file that is not code counts as a student's.
    """
    top = file.parts[0]
    if len(file.parts) > 1 or file.open is None:
        return Claim(plain(top))
    roles = "|".join(re.escape(part.name) for part in assignment.parts)
    match = re.fullmatch(rf"(?P<name>.+?)([-_ .]+(?P<role>({roles})[^.]*|readme))?(?P<suffix>\.\w+)?", top, re.I | re.S)
    if match is None or NOT_A_STUDENT.fullmatch(top) or re.fullmatch(rf"({roles})\W*\d*\W*", match["name"], re.I):
        return None
    suffix = (match["suffix"] or "").lower()
    if suffix not in CODE and not (are_all_files or match["role"]):
        return None
    role = match["role"] or (assignment.main.name if suffix == ".py" else match["name"])
    return Claim(plain(match["name"]), role + suffix)
