import numpy as np
import pytest

from core import verification as v


def test_the_papers_table_8():
    counts = [40, 14, 20, 38]
    forecast, observed = np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)
    table = v.contingency(forecast, observed)
    assert table == v.Contingency(hits=40, misses=14, false_alarms=20, correct_negatives=38)
    printed = {"accuracy": 0.696, "f1": 0.702, "heidke": 0.394, "hit_rate": 0.741}
    for key, value in {**printed, "precision": 0.667}.items():
        assert round(v.SCORES[key](forecast, observed), 3) == value
        assert round(v.SCORES[key].of_table(table), 3) == value


def test_every_score_agrees_with_the_scores_package():
    import xarray as xr
    from scores.categorical import BinaryContingencyManager
    from scores.probability import brier_score

    random = np.random.default_rng(0)
    probability = random.random(300)
    observed = random.random(300) < probability**2
    seen = xr.DataArray(observed * 1.0)
    theirs = BinaryContingencyManager(xr.DataArray((probability > 0.4) * 1.0), seen)
    names = {"f1": "f1_score", "peirce": "peirce_skill_score", "heidke": "heidke_skill_score"}
    for key, score in v.SCORES.items():
        if not score.of_probabilities:
            expected = float(getattr(theirs, names.get(key, key))())
            assert score(probability > 0.4, observed) == pytest.approx(expected)
    error = float(brier_score(xr.DataArray(probability), seen))
    assert v.brier(probability, observed) == pytest.approx(error)
    for reference in (None, 0.5):
        usual = float(brier_score(seen * 0 + (reference or observed.mean()), seen))
        skill = v.brier_skill(probability, observed, reference=reference)
        assert skill == pytest.approx(1 - error / usual)


@pytest.mark.filterwarnings("error")
def test_a_zero_denominator_gives_nan():
    assert all(np.isnan(score([], [])) for score in v.SCORES.values())
    for score in (v.hit_rate, v.precision, v.peirce, v.heidke, v.brier_skill):
        assert np.isnan(score([0, 0], [0, 0]))


def test_perfect_forecasts_get_the_stated_perfect_value():
    for score in v.SCORES.values():
        assert score([1, 0, 1], [1, 0, 1]) == score.perfect


@pytest.mark.parametrize("forecast", [[1], [1, np.nan]])
def test_unpaired_or_unknown_cases_are_refused(forecast):
    with pytest.raises(ValueError, match="forecast"):
        v.accuracy(forecast, [1, 0])
