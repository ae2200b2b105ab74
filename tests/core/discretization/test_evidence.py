import numpy as np
import pytest

from core.discretization import evidence


def test_tally_skips_missing_values_and_joins_the_sector_across_north():
    values, event = np.array([350, 10, 100, 200, np.nan]), np.array([1, 0, 1, 1, 1], bool)
    sectors = evidence.tally(values, event, [50, 300], 360)
    assert (sectors.rows.tolist(), sectors.rate.tolist()) == ([2, 2], [0.5, 1])
    assert evidence.tally(values, event, [500]).rate.tolist() == pytest.approx(
        [0.75, np.nan], nan_ok=True
    )


def test_each_bin_holds_as_many_possible_values():
    values = np.arange(2950, 3050) / 100
    edges, days = evidence.histogram(values, values >= 30, decimals=2)
    assert edges.tolist() == (np.arange(2950, 3051, 5) / 100).tolist()
    assert days.events.tolist() == [0] * 10 + [5] * 10
    assert days.others.tolist() == [5] * 10 + [0] * 10


def test_a_histogram_of_nothing_is_empty():
    assert evidence.histogram(np.full(3, np.nan), np.ones(3, bool), 1)[1].rows.sum() == 0


def test_cuts_are_alike_when_few_rows_lie_between_them():
    values = np.arange(360.0)
    assert evidence.has_like_cut(100, [20, 130], values)
    assert not evidence.has_like_cut(100, [20, 140], values)
    assert not evidence.has_like_cut(100, [], values)
    assert not evidence.has_like_cut(5, [350], values)
    assert evidence.has_like_cut(5, [350], values, 360)


def test_a_new_cut_halves_the_fullest_interval_that_it_can():
    assert evidence.halving_cut(np.arange(100.0), [20]) == 60
    assert evidence.halving_cut(np.r_[np.zeros(50), 1, 2, 3, 4], [1]) == 3
    assert evidence.halving_cut(np.arange(360.0), [100, 200], 360) == 330
    assert np.isnan(evidence.halving_cut(np.ones(5), []))
