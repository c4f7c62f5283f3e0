"""A mistake in a bidirectional search that an experiment can prove: it puts the mistake right, and the fault goes."""

from midway.assignments.bidirectional.caller import PATH_COSTS
from midway.grading.feedback.advice import Diagnosis, Inquiry


def added_values(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a candidate's total that adds values in place of path costs.

    Such a total is too large, so the search picks the wrong candidate or stops late. It cannot cause an early stop.
    """
    if inquiry.case.style != "astar" or inquiry.fault.kind not in ("choice", "effort"):
        return None
    run = inquiry.cured_by(inquiry.case, PATH_COSTS)
    sums = [note for note in run.notes if note.kind == "sum"] if run else []
    if not sums:
        return None
    words = (
        "This sum adds a number that came from a node's getValue(), which for astar includes its estimate. A "
        "candidate's total adds the two path costs alone. If that number is the path cost, this fault goes away."
    )
    return Diagnosis("values", words, sums[0].place.line)
