"""A table of days, attributes and labels."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.seabreeze.attributes import Attribute
from core.seabreeze.labels import NORMAL, SEA_BREEZE, VERY_MOIST

TARGETS = ("sea_breeze", "not_sea_breeze", "normal", "not_normal")  # the paper's columns 71 to 74


@dataclass(frozen=True)
class DayTable:
    """Some of a study's days."""

    attributes: tuple[Attribute, ...]
    rows: np.ndarray  # each day's place among the study's rows
    values: np.ndarray  # bool: a row a day, a column an attribute
    label: np.ndarray  # a position in labels.LABELS

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, which: np.ndarray) -> Self:
        """The days that a mask or an index array picks."""
        return type(self)(self.attributes, self.rows[which], self.values[which], self.label[which])

    @property
    def sea_breeze(self) -> np.ndarray:
        return self.label == SEA_BREEZE

    @property
    def has_both_classes(self) -> bool:
        """Whether there are sea-breeze days and normal days to tell apart."""
        return bool(self.sea_breeze.any() and (self.label == NORMAL).any())

    def removable(self, remove_of: str) -> np.ndarray:
        """The row-removal list: the very moist days, or the days after them."""
        return self.label == VERY_MOIST if remove_of == "very_moist" else self.values[:, VERY_MOIST]


def targets(label: np.ndarray) -> np.ndarray:
    """A row for each of `TARGETS`."""
    return np.stack([label == SEA_BREEZE, label != SEA_BREEZE, label == NORMAL, label != NORMAL])
