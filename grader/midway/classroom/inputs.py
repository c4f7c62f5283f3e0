"""The rubric and the gradebook of a run: those given, or else those that the folder remembers."""

from functools import partial
from pathlib import Path

from midway.assignment import Assignment
from midway.assignments import load_assignment
from midway.classroom.format_1 import upgrade
from midway.classroom.gradebook import Gradebook
from midway.classroom.notices import Notices, Topic
from midway.classroom.state import Remembered
from midway.classroom.store import Store
from midway.errors import InputError
from midway.files import read_bytes
from midway.rubric import DEFAULT_RUBRIC
from midway.text import number


def recall(remembered: Remembered, store: Store) -> Path | None:
    """The file where it was, so that edits to it count; or the copy, once it has gone."""
    if remembered.path and Path(remembered.path).is_file():
        return Path(remembered.path)
    return store.saved.path(remembered.copy) if remembered.copy else None


def remember(path: Path, before: Remembered, store: Store) -> Remembered:
    if not path.is_file():
        raise InputError(f"{path} must be an ordinary file, so that the folder can keep a copy")
    place = before.path if path.is_relative_to(store.saved.folder) else str(path.resolve())
    return Remembered(place, store.saved.keep(read_bytes(path)))


def open_assignment(store: Store, given: Path | None) -> tuple[Assignment, Path | None]:
    """With the path of its rubric, unless that is the default."""
    path = given or recall(store.state.rubric, store)
    is_copy = path is not None and path.is_relative_to(store.saved.folder)
    assignment = load_assignment(path or DEFAULT_RUBRIC, partial(family_copy, store) if is_copy else None)
    if store.format == 1:
        upgrade(store, assignment.main)
    if store.state.points:
        check_format_1_rubric(store, assignment, bool(given))
    return assignment, path


def family_copy(store: Store, name: str) -> Path:
    return store.saved.path(store.state.families.get(name, name))


def check_format_1_rubric(store: Store, assignment: Assignment, is_given: bool) -> None:
    state, rubric = store.state, assignment.rubric
    has_same_points = list(state.points.values()) == [rubric.points[style][key] for style, key in assignment.items]
    if not is_given and not (has_same_points and state.title in ("", rubric.title)):
        raise InputError(
            f"{store.root} was graded by an earlier midway with a rubric that it does not hold ({state.title!r}, "
            f"{number(sum(state.points.values()))} points). Run midway class with that one as --rubric, once"
        )
    for record in state.records if not has_same_points else ():
        record.basis["rubric"] = "other points"


def open_gradebook(
    store: Store, given: Path | None, column: str | None, assignment: Assignment
) -> tuple[Gradebook, Path] | tuple[None, None]:
    path = given or recall(store.state.gradebook, store)
    if path is None and column:
        raise InputError("--column names a column of the gradebook, so give --gradebook too")
    return (Gradebook(path, assignment, column or "", store.state.column), path) if path else (None, None)


def remember_inputs(store: Store, rubric: Path | None, gradebook: Path | None, notices: Notices) -> None:
    state = store.state
    state.title, state.points = "", {}
    if rubric:
        state.rubric = remember(rubric, state.rubric, store)
    if gradebook:
        state.gradebook = remember(gradebook, state.gradebook, store)
        if state.filled.path and gradebook.resolve() == (store.root / state.filled.path).resolve():
            state.gradebook.path = ""  # midway's own output, which is about to be written again
    for name, path, remembered in (("rubric", rubric, state.rubric), ("gradebook", gradebook, state.gradebook)):
        if path and remembered.path and path.is_relative_to(store.saved.folder):
            notices.add(Topic.FILES, f"The {name} {remembered.path} is gone, so the folder's own copy was used.")
