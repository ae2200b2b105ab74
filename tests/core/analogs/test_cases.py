import numpy as np
import pytest

from core.analogs.cases import around, weighted_mean, weighted_quantiles


def test_steps_beyond_the_table_are_unknown():
    cases = around(np.arange(4.0), [0, 3], [-1, 0, 1])
    np.testing.assert_array_equal(cases, [[np.nan, 0, 1], [2, 3, np.nan]])


def test_quantiles_agree_with_numpy_and_skip_unknown_values():
    random = np.random.default_rng(1)
    values, weights, levels = (
        random.normal(size=(5, 9)),
        random.random((5, 9)),
        np.r_[0.1, 0.5, 0.9],
    )
    values[:, 0], values[:, 1] = np.nan, np.inf
    expected = np.quantile(values[:, 1:], levels, 1, method="inverted_cdf", weights=weights[:, 1:])
    np.testing.assert_array_equal(weighted_quantiles(values, weights, levels), expected.T)


def test_mean_skips_unknown_values():
    means = weighted_mean(np.array([[1, np.nan, 4], [np.nan] * 3]), np.array([2.0, 5, 1]))
    assert means == pytest.approx([2, np.nan], nan_ok=True)
