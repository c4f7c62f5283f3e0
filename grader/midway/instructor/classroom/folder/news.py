"""Whether a class's folder has changed since its marks were last worked out."""

from midway.instructor.classroom.folder.adjustments import sheets_in
from midway.instructor.classroom.folder.ledger import FILE
from midway.instructor.classroom.folder.log import Log
from midway.instructor.classroom.folder.store import Store


def has_news(store: Store) -> bool:
    """Returns whether a log has a decision that no run has applied, or a sheet was saved after the last run."""
    known, last_run = {each.id for each in store.ledger.decisions}, (store.root / FILE).stat().st_mtime_ns
    is_edited = any(path.stat().st_mtime_ns > last_run for path in sheets_in(store.root))
    return is_edited or any(each.id not in known for each in Log(store.root, store.ledger).read())
