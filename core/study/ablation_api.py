"""The ablation of the morning forecast as a public function."""

from typing import Any

import pandas as pd

from core.observations.station import Station
from core.observations.store import load_station
from core.seabreeze.parameters import Settings
from core.study import ablation as variants


def ablation(station: str | Station, **parameters: Any) -> pd.DataFrame:
    """The held-out Peirce score and Brier skill of the morning forecast and of each variant.

    Each score comes with its `_change` from the forecast's, and that change's 95% interval.
    """
    return variants.ablation(load_station(station), Settings.parse(parameters))
