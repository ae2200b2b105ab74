import pytest

from core import verification as v

TABLE = v.Contingency(40, 14, 20, 38)
AHEAD, LEVEL = v.Estimate(0.2, 0.1, 0.3), v.Estimate(0.1, -0.1, 0.3)
BEHIND = v.Estimate(-0.2, -0.3, -0.1)


@pytest.mark.parametrize(
    ("first", "second", "ending"),
    [
        (AHEAD, AHEAD, "beats every baseline by more than chance would explain."),
        (AHEAD, LEVEL, "beats A; it cannot be told apart from B."),
        (AHEAD, BEHIND, "beats A but does worse than B."),
        (LEVEL, LEVEL, "cannot be told apart from A or B: the gap could be chance."),
    ],
)
def test_a_baseline_is_beaten_only_by_the_whole_interval(first, second, ending):
    sentence = v.verdict("M", TABLE, {"A": first, "B": second})
    assert sentence == f"On 112 held-out days, M (Peirce score 0.40) {ending}"


@pytest.mark.parametrize("table", [v.Contingency(10, 2, 3, 15), v.Contingency(4, 0, 0, 200)])
def test_too_few_days_are_called_so(table):
    assert v.verdict("M", table, {"A": AHEAD}).startswith("There are too few days to tell")


def test_lower_is_better_for_some_scores():
    assert "beats A" in v.verdict("M", TABLE, {"A": BEHIND}, score=v.false_alarm_ratio)
