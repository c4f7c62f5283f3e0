"""The command behind demos/replay.py."""

from midway.base.errors import InputError
from midway.student.demos.options import add_views, assignment_parser, chosen_assignment, parse, read_submission


def demo() -> int:
    parser = assignment_parser("Run a case from the feedback. The exit status is 1 while it fails, then 0.")
    parser.add_argument("--style", required=True, help="this and the case, as the feedback spells them")
    parser.add_argument("--case", required=True)
    parser.add_argument("--fault", default="", metavar="KIND", help="the one to tell first, if the case has several")
    add_views(parser)
    options = parse(parser)
    assignment = chosen_assignment(options)
    if options.style not in assignment.rubric.points:
        raise InputError(f"--style must be one of {', '.join(assignment.rubric.points)}, not {options.style!r}")
    return assignment.replay(read_submission(options.submission or assignment.main.stub, assignment.main), options)
