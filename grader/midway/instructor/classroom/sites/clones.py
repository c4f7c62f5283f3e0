"""Clones of the students' repositories: plain folders named <assignment>-<login>. A gradebook may know the login."""

from os.path import commonprefix

from midway.instructor.classroom.sites.folders import plain
from midway.instructor.classroom.sites.site import Claim, Clues, Site
from midway.instructor.handins.listing import File


class Clones(Site):
    name = "Clones"

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        """Claims the folders named <assignment>-<login>.

        smith-john may as well be a name, so this needs --site clones, now or for an earlier download. Both parts may
        hold hyphens, so the assignment's name is taken to be what most of the class's folders begin with.
        """
        if clues.site is None and not any(each.alias and not each.site for each in clues.submitters):
            return {}
        folders = {file.parts[0] for file in files if len(file.parts) > 1}
        names = folders | {submitter.name for submitter in clues.submitters if not submitter.site}
        ordered = sorted(names)
        # In sorted order, a prefix of more than half of the names is shared by two that lie half the list apart.
        pairs = zip(ordered, ordered[max(1, len(ordered) // 2) :], strict=False)
        beginnings = (commonprefix(pair).rpartition("-")[0] for pair in pairs)  # noqa: RUF071 (not paths)
        assignment = min(filter(None, beginnings), key=len, default="")
        clones = [name for name in folders if assignment and name.startswith(f"{assignment}-")]
        return {name: Claim(plain(name)._replace(alias=name.removeprefix(f"{assignment}-"))) for name in clones}
