"""A student's own check of their entry to the challenge."""

import argparse

from midway.assignments.bidirectional import CHALLENGE
from midway.assignments.challenge.contest import STYLE, both_references, build_contest, for_entries
from midway.assignments.challenge.entry import judge_entry
from midway.assignments.challenge.families import SCORED
from midway.assignments.challenge.floor import smallest_cover
from midway.assignments.challenge.report import report
from midway.assignments.challenge.wording import UNPROVED, too_slow
from midway.assignments.search_base.replay import Replay
from midway.base.text import counted
from midway.problems.family import PUBLIC_SEED
from midway.sandbox.runner import mode_at_home
from midway.student.demos.options import ASSIGNMENT, add_views, parse, read_submission, submission_parser

USUAL_CASE = "walled_1"


def demo() -> int:
    parser = submission_parser("Judge an entry to the challenge. The exit status is 0 if it is valid.", CHALLENGE)
    parser.add_argument("--seed", type=int, default=PUBLIC_SEED, metavar="N", help="of the instances")
    parser.add_argument("--case", help=f"run just one: as the feedback spells it, or {'_N, '.join(SCORED)}_N")
    add_views(parser)
    parser.epilog = f"-t, --svg and --html show one case, by default {USUAL_CASE}."
    options = parse(parser)
    if options.case or options.trace or options.svg or options.html:
        return one_case(options)
    source = read_submission(options.submission).source
    result = judge_entry(source, build_contest(ASSIGNMENT, options.seed), mode_at_home())
    print(report(result, ASSIGNMENT.rubric))
    return 0 if result.valid else 1


def one_case(options: argparse.Namespace) -> int:
    assignment = for_entries(ASSIGNMENT)
    case = assignment.rulebook.case(STYLE, options.case or USUAL_CASE)
    entry, seconds = read_submission(options.submission), assignment.rubric.challenge["seconds"]
    replay = Replay(assignment.rulebook, assignment.rubric, entry, options, case, "your entry", seconds=seconds)
    run, recording = replay.run, replay.recording
    fault = replay.verdict.answer or (UNPROVED if replay.verdict.patch else None)
    if fault and fault.kind == "slow":
        fault = too_slow(assignment.rubric)
    if not fault:
        references, made = both_references(case.problem), {(state, forward) for state, forward, _ in run.expansions}
        recording.needless = made - smallest_cover(case.problem, references, made)
        floor = len(smallest_cover(case.problem, references))
        recording.details = [
            f"{counted(len(made), 'expansion')}, where the floor is {floor:,}.",
            f"{len(recording.needless):,} of them were not needed to rule out a better path, "
            "though some may have found this one.",
        ]
        print(*recording.details, sep="\n")
    return replay.tell(fault, assignment.handout.name)
