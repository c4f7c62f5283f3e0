"""Which items a style's verdicts earn."""

import pytest

from midway.assignments.bidirectional.kind import TWO_WAY
from midway.assignments.bidirectional.scoring import ITEMS, score
from midway.grading.small_slips import earned
from midway.judging.cases import make_case
from midway.judging.faults import Fault
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRun
from midway.problems.maps import SeededMap
from midway.problems.smallgraph import SmallGraph

TRAP = make_case(TWO_WAY, "cost", SmallGraph((("S", "G", 3),)))
MAP = make_case(TWO_WAY, "cost", SeededMap(1, 20, 0))._replace(group="random")
GOOD = Verdict(TRAP, None, met=True, proved=True)


def wrong(kind, **changes):
    return GOOD._replace(answer=Fault(kind, ""), **changes)


def out_of(kind, **changes):
    return GOOD._replace(conduct=(Fault(kind, ""),), **changes)


ODD = make_case(TWO_WAY, "cost", SmallGraph((("G", "S", 3),)))
ONE_WAY = out_of("overlap", remarks=(Fault("one-way", ""),))
LOPSIDED = out_of("order", remarks=(Fault("lopsided", ""),))


def outcomes(public=(), secret=(), graphs=(), odd=(), skipped=0, **points):
    """Twenty cases of each sort, good but for those given. The first public one counts as the largest map."""
    sorts = [(public, MAP._replace(public=True)), (secret, MAP), (graphs, TRAP), (odd, ODD)]
    verdicts = [verdict._replace(case=case) for given, case in sorts for verdict in [*given, *[GOOD] * 20][:20]]
    return score(StyleRun(verdicts, [MAP._replace(public=True)] * skipped), dict.fromkeys(ITEMS, 1) | points)


@pytest.mark.parametrize(
    ("verdicts", "items"),
    [
        ({}, ""),
        ({"public": [wrong("choice")]}, "random"),
        ({"public": [wrong("illegal")]}, "paths random"),
        ({"graphs": [wrong("crashed")]}, "traps"),
        ({"graphs": [out_of("overlap")]}, "meets"),
        ({"secret": [out_of("effort")]}, "order"),
        # The secret maps count with the traps, so a rare mistake costs the same under every seed.
        ({"secret": [wrong("illegal")] * 20}, "traps"),
        ({"secret": [wrong("choice")], "traps": 0}, "random traps"),
        # Conduct is earned by the expansions, however the search ends.
        ({"public": [wrong("malformed")] * 20}, "paths random"),
        ({"public": [wrong("time")] * 20}, "paths random"),
        ({"public": [wrong("time", proved=False)] * 20}, "paths random meets order"),
        ({"public": [wrong("missed", proved=False)] * 20}, "paths random meets order"),
        ({"public": [wrong("early", proved=False)]}, "random"),
        ({"public": [wrong("early", proved=False)] * 2}, "random meets order"),
        ({"graphs": [wrong("early", proved=False), out_of("order")]}, "traps order"),
        ({"public": [GOOD._replace(proved=False)] * 20}, ""),  # only a real wrong answer costs points
        ({"public": [wrong("crashed", proved=False)] * 20}, "paths random meets order"),
        ({"public": [wrong("slow", proved=False)], "skipped": 5}, "paths random meets order"),
        # One-way: on most public cases, or by its share of the largest map.
        ({"public": [ONE_WAY] * 10}, "meets"),
        ({"public": [ONE_WAY] * 11}, "random traps meets order"),
        ({"secret": [ONE_WAY] * 20, "graphs": [ONE_WAY] * 20}, "meets"),
        ({"public": [LOPSIDED]}, "random traps meets order"),
        ({"public": [GOOD, *[LOPSIDED] * 19]}, "order"),
    ],
)
def test_lost_items(verdicts, items):
    assert " ".join(key for key, outcome in outcomes(**verdicts).items() if outcome.failure) == items


def test_an_item_withheld_by_another_rule_says_which():
    early = outcomes(public=[wrong("early", proved=False)] * 3)
    assert (
        "on 19 of the 20 public maps and boards. Of the 20 that were run, yours did on 17"
        in early["meets"].failure.withheld
    )
    assert not early["random"].failure.withheld and early["random"].tally == {"wrong": 3, "passed": 17}
    assert "On 11 of 20 public" in outcomes(public=[ONE_WAY] * 11)["traps"].failure.withheld


@pytest.mark.parametrize("kind", ["missed", "crashed", "time"])
def test_an_item_on_conduct_counts_its_cases_alike_however_they_end(kind):
    results = outcomes(public=[wrong(kind)] * 20, graphs=[out_of("overlap", answer=Fault(kind, ""))])
    assert results["order"].tally == {"passed": 60} and results["meets"].tally == {"passed": 59, "wrong": 1}


def test_no_case_passes_if_the_file_does_not_load():
    unloaded = [wrong("load", proved=False)] * 20
    assert outcomes(public=unloaded, secret=unloaded, graphs=unloaded)["order"].tally == {"crashed": 60}


@pytest.mark.parametrize(
    ("verdicts", "lost"),
    [
        ({"odd": [wrong("crashed")] * 20}, {"traps": "a part"}),
        ({"odd": [out_of("order")]}, {"traps": "a part"}),
        ({"odd": [wrong("crashed")], "graphs": [wrong("early")]}, {"traps": "all"}),
        ({"odd": [wrong("missed", patched=TRAP)]}, {"traps": "all"}),  # it gave up, and was right by luck
        ({"odd": [out_of("order")], "graphs": [out_of("order")]}, {"order": "all"}),
        ({"odd": [out_of("order")], "order": 0}, {}),
    ],
)
def test_a_fault_on_odd_cases_alone_is_a_small_slip(verdicts, lost):
    results = outcomes(**verdicts)
    assert {key: "a part" if each.is_small_slip else "all" for key, each in results.items() if each.failure} == lost


@pytest.mark.parametrize(("worth", "kept"), [(4, 3), (2, 1), (0.8, 0.4)])
def test_a_small_slip_costs_a_point_or_half_of_the_item(worth, kept):
    assert (earned(worth, True, True), earned(worth, True, False), earned(worth, False, False)) == (kept, 0, worth)
