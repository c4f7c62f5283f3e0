"""Which items a style's verdicts earn."""

import pytest

from midway.assignments.bidirectional.scoring import ITEMS, score
from midway.families.maps import SeededMap
from midway.families.smallgraph import SmallGraph
from midway.judging.cases import make_case
from midway.judging.faults import Fault
from midway.judging.judge import Verdict
from midway.judging.trial import Trial

TRAP = make_case("cost", SmallGraph((("S", "G", 3),)))
MAP = make_case("cost", SeededMap(1, 20, 0))._replace(group="random")
GOOD = Verdict(TRAP, None, met=True, proved=True)


def wrong(kind, **changes):
    return GOOD._replace(answer=Fault(kind, ""), **changes)


def out_of(kind, **changes):
    return GOOD._replace(conduct=(Fault(kind, ""),), **changes)


ONE_WAY = out_of("overlap", remarks=(Fault("one-way", ""),))
LOPSIDED = out_of("order", remarks=(Fault("lopsided", ""),))


def outcomes(standing=(), secret=(), traps=(), traps_worth=1):
    """Twenty cases of each sort, good but for those given. The first standing one counts as the largest map."""
    sorts = [(standing, MAP._replace(standing=True)), (secret, MAP), (traps, TRAP)]
    verdicts = [verdict._replace(case=case) for given, case in sorts for verdict in [*given, *[GOOD] * 20][:20]]
    return score(Trial(verdicts, []), dict.fromkeys(ITEMS, 1) | {"traps": traps_worth})


@pytest.mark.parametrize(
    ("verdicts", "items"),
    [
        ({}, ""),
        ({"standing": [wrong("choice")]}, "random"),
        ({"standing": [wrong("illegal")]}, "paths random"),
        ({"traps": [wrong("crashed")]}, "traps"),
        ({"traps": [out_of("overlap")]}, "meets"),
        ({"secret": [out_of("effort")]}, "order"),
        # The secret maps count with the traps, so a rare mistake costs the same under every seed.
        ({"secret": [wrong("illegal")] * 20}, "traps"),
        ({"secret": [wrong("choice")], "traps_worth": 0}, "random traps"),
        # Conduct is earned by the expansions, however the search ends.
        ({"standing": [wrong("malformed")] * 20}, "paths random"),
        ({"standing": [wrong("time")] * 20}, "paths random"),
        ({"standing": [wrong("time", proved=False)] * 20}, "paths random"),
        ({"standing": [wrong("time", proved=False, met=False)] * 20}, "paths random meets order"),
        ({"standing": [wrong("missed", proved=False)] * 20}, "paths random meets order"),
        ({"standing": [wrong("early", proved=False)]}, "random"),
        ({"standing": [wrong("early", proved=False)] * 2}, "random meets order"),
        ({"traps": [wrong("early", proved=False), out_of("order")]}, "traps order"),
        ({"standing": [GOOD._replace(proved=False)] * 20}, ""),  # only a real wrong answer costs points
        ({"standing": [wrong("crashed", proved=False)] * 20}, "paths random"),
        ({"standing": [wrong("crashed", proved=False, met=False)] * 20}, "paths random meets order"),
        # One-way: on most standing cases, or by its share of the largest map.
        ({"standing": [ONE_WAY] * 10}, "meets"),
        ({"standing": [ONE_WAY] * 11}, "random traps meets order"),
        ({"secret": [ONE_WAY] * 20, "traps": [ONE_WAY] * 20}, "meets"),
        ({"standing": [LOPSIDED]}, "random traps meets order"),
        ({"standing": [GOOD, *[LOPSIDED] * 19]}, "order"),
    ],
)
def test_lost_items(verdicts, items):
    assert " ".join(key for key, outcome in outcomes(**verdicts).items() if outcome.failure) == items


def test_an_item_withheld_by_another_rule_says_which():
    early = outcomes(standing=[wrong("early", proved=False)] * 3)
    assert "Of the 20 that were run, yours did on 17" in early["meets"].failure.withheld
    assert not early["random"].failure.withheld and early["random"].tally == {"wrong": 3, "passed": 17}
    assert "On 11 of 20 standing" in outcomes(standing=[ONE_WAY] * 11)["traps"].failure.withheld
