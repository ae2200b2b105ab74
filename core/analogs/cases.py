"""Cases cut from a table, and the prediction that weighted cases make together."""

import numpy as np
from numpy.typing import ArrayLike


def around(values: np.ndarray, rows: ArrayLike, steps: ArrayLike) -> np.ndarray:
    """The values at each step from each row (rows × steps × ...), NaN beyond the table's ends."""
    wanted = np.add.outer(np.asarray(rows, dtype=np.int64), steps)
    cases = values.take(wanted, axis=0, mode="clip")
    cases[(wanted < 0) | (wanted >= len(values))] = np.nan
    return cases


def weighted_mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The mean along the last axis, over the known values; NaN where there is none."""
    counted = np.where(np.isnan(values), 0, weights)
    total = counted.sum(axis=-1)
    return (np.where(counted > 0, values, 0) * counted).sum(-1) / np.where(total, total, np.nan)


def weighted_quantiles(values: np.ndarray, weights: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Along the last axis, the lowest known value with each level's share of weight at or below it.

    Nothing is interpolated, so a quantile is always one of the values, infinity included.
    """
    lines = values.reshape(-1, values.shape[-1])
    line, order = np.arange(len(lines))[:, None], lines.argsort()
    counted = np.where(np.isnan(values), 0, weights).reshape(lines.shape)[line, order].cumsum(1)
    needed = counted[:, -1:] * (levels - 1e-9)
    places = (counted[:, None] >= needed[..., None]).argmax(axis=2)
    return lines[line, order[line, places]].reshape(*values.shape[:-1], -1)
