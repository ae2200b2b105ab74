import numpy as np
import pytest


@pytest.fixture
def noisy_table():
    """Makes (table, target): columns of mixed density, of which the first three matter."""

    def make(rows, columns, seed=0):
        random = np.random.default_rng(seed)
        table = random.random((rows, columns)) < random.uniform(0.15, 0.6, columns)
        return table, table[:, :3].sum(axis=1) + random.normal(0, 0.7, rows) > 1

    return make
