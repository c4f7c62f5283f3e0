"""feedback.zip for Canvas's "Re-Upload Submissions": each student's code, with the feedback as comments below it."""

import io
import re
import tokenize
from contextlib import suppress
from pathlib import PurePosixPath

from midway.base.text import one_line
from midway.base.zips import zip_of
from midway.instructor.classroom.sites.canvas.export import is_named_for, user_id
from midway.instructor.classroom.sites.canvas.names import ANONYMOUS_SITE, GROUP_WORD, SITE
from midway.instructor.classroom.sites.gradebook import Upload
from midway.instructor.classroom.sites.site import Feedback
from midway.instructor.handins.history import HandIn
from midway.instructor.handins.notebook import as_notebook
from midway.instructor.handins.work_files import Find, suffix
from midway.instructor.names import squashed

GROUP_NAME = re.compile(rf"[_\d]|^({GROUP_WORD})", re.I)  # Canvas writes a student's name in letters alone
STEP = 'On the assignment\'s page in Canvas, choose "Re-Upload Submissions", and give it feedback.zip.'


def feedback_zip(everybody: list[Feedback], main_file: str) -> Upload:
    submitters = [submitter for each in everybody for submitter in each.parcel.submitters if submitter.site == SITE]
    has_groups = any(GROUP_NAME.search(submitter.name) for submitter in submitters)
    files, left_out, shared = {}, [], []
    for feedback in everybody:
        if not (answered := upload_to_answer(feedback)):
            left_out.append(feedback.parcel.identity.label)
            continue
        handin, upload = answered
        is_personal = is_alone(feedback, handin, has_groups)
        name, content = returned_file(feedback, upload, is_personal, main_file)
        files[canvas_name(handin, upload, name)] = content
        if not is_personal:
            shared.append(feedback.parcel.identity.label)
    steps = [STEP] if files else []
    if left_out:
        steps.append(f"Not in feedback.zip, as Canvas needs a code file of their own: {'; '.join(left_out)}.")
    if shared:
        steps.append(
            f"Canvas shows a group's feedback to every member, so feedback.zip has no mark or comment for: "
            f"{'; '.join(shared)}. Each member's feedback.html has them."
        )
    return Upload("feedback.zip", zip_of(files) if files else None, steps)


def upload_to_answer(feedback: Feedback) -> tuple[HandIn, Find] | None:
    """Returns the hand-in and the file to attach a student's feedback to, or None if they uploaded no code.

    Canvas needs a file of their latest attempt, and would deliver the answer to another user's file to that user.
    """
    for handin in reversed(feedback.handins):
        submitter = handin.submitter
        is_own = (
            submitter.id == user_id(feedback.parcel)
            if submitter.site == SITE
            else submitter == feedback.parcel.identity
        )
        files = [find for find in handin.finds if find.upload and (find.digest or suffix(find.name) in (".py", ".zip"))]
        if is_own and files:
            return handin, min(files, key=lambda find: find.digest != feedback.graded)
    return None


def is_alone(feedback: Feedback, handin: HandIn, has_groups: bool) -> bool:
    """Returns whether only this student will see the feedback.

    The export shows that; without one, any sign of a group counts against it.
    """
    parcel = feedback.parcel
    if handin.submitter.site != ANONYMOUS_SITE and parcel.row and parcel.row.identity.site == SITE:
        return is_named_for(handin.submitter, parcel.row)
    return not (has_groups or parcel.has_partners)


def returned_file(feedback: Feedback, upload: Find, is_personal: bool, main_file: str) -> tuple[str, bytes]:
    """Returns the name and content of the file that carries a student's feedback.

    The student sees it under the name of the upload that it answers, so it must be the same kind of file.
    """
    what, source = feedback.code()
    text = feedback.text(is_personal)
    if feedback.graded not in ("", upload.digest):  # the line numbers in the feedback are those of the graded code
        warning = f"The code above is not your upload {upload.name}. It is {what}, which was graded."
        text = f"{one_line(warning)}\n\n{text}"
    name, content = upload.name.split("/")[0], with_comments(source, text)
    if suffix(name) == ".ipynb":
        content = as_notebook(content)
    elif name != upload.name or suffix(name) == ".zip":
        name, content = PurePosixPath(name).stem + ".zip", zip_of({main_file: content})
    # Canvas skips a file whose name's last part is link.
    if not re.fullmatch(r"[\w .()-]{1,100}", name) or name.rpartition("_")[2].lower().startswith("link"):
        name = PurePosixPath(main_file).stem + suffix(name)
    return name, content


def canvas_name(handin: HandIn, upload: Find, name: str) -> str:
    """Returns the file's name in feedback.zip. Canvas takes its first two numbers between underscores for the ids."""
    submitter, late = handin.submitter, "LATE_" if handin.stamp.late else ""
    if submitter.site == ANONYMOUS_SITE:
        return f"{late}anon_{submitter.id}_{upload.upload}_{name}"
    owner = squashed(submitter.name)[:60]
    owner = f"student{owner}" if owner in ("", "anon") or owner.isdecimal() else owner
    return f"{owner}_{late}{submitter.id}_{upload.upload}_{name}"


def with_comments(source: bytes, text: str) -> bytes:
    """Appends the text as comments below the code, so that the line numbers in the feedback stay true."""
    lines = ["", "", "# " + "=" * 30 + " FEEDBACK " + "=" * 30, "#"]
    lines += [f"# {one_line(line)}".rstrip() for line in text.splitlines()]
    encoding = "utf-8"
    with suppress(SyntaxError):
        encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0].removesuffix("-sig")
    comments = ("\r\n" if b"\r\n" in source else "\n").join([*lines, ""])
    try:
        return source + comments.encode(encoding, "backslashreplace")
    except (LookupError, UnicodeError):  # its coding line names something other than a text encoding
        return source + comments.encode()
