"""The morning forecast: its skill on the JFK archive, and its speed through each interface."""

import datetime as dt
import itertools
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import archives
from benchmarks.harness import Measurement, command_seconds, seconds, timed
from core import verification
from core.forecast.forecaster import train
from core.forecast.parameters import ForecastParameters
from core.observations.station import Station
from core.seabreeze import labels
from core.seabreeze.parameters import Settings
from core.study.comparison import compare
from core.study.morning import Mornings, held_out_forecasts, morning_forecast

_FIRST_UNTOUCHED_YEAR = 2015  # the design was chosen on the years before
_SHUFFLES = 5


def _skill(what: str, days: pd.DataFrame) -> Measurement:
    observed = days["label"] == "sea_breeze"
    peirce = verification.peirce(days["forecast"], observed)
    brier_skill = verification.brier_skill(days["probability"], observed)
    return Measurement(
        f"Morning forecast, {what} ({len(days):,} days)",
        f"Peirce {peirce:.2f}, Brier skill {brier_skill:.2f}",
        "at least 0.46 and 0.28",
        peirce >= 0.46 and brier_skill >= 0.28,
    )


def _shuffled(station: Station) -> Measurement:
    """Pair each day's outcome with a night drawn at random."""
    own, scored = Mornings(station, ForecastParameters()), []
    for seed in range(_SHUFFLES):
        nights = own.nights.sample(frac=1, random_state=seed)
        for holdout, rows in own.study.holdouts.items():
            fitted = train(own.archive, nights, holdout.training(own.source), own.archive.months)
            chance = fitted.probability(nights.iloc[rows])
            observed = own.study.labels[rows] == labels.SEA_BREEZE
            scored.append([chance > fitted.decision_point, chance, observed])
    yes, chance, observed = np.hstack(scored)
    peirce = verification.peirce(yes, observed)
    brier_skill = verification.brier_skill(chance, observed)
    return Measurement(
        f"Morning forecast, JFK archive, labels shuffled {_SHUFFLES} times",
        f"Peirce {peirce:.2f}, Brier skill {brier_skill:.2f}",
        "no skill",
        abs(peirce) < 0.05 and brier_skill < 0.01,
    )


def _redraws(name: str, station: Station, year: int, limit: float) -> Iterator[Measurement]:
    """What a user waits for once the station is open."""
    day, settings = dt.date(year, 6, 1), Settings()
    morning_forecast(station, settings, day)
    later = (day + dt.timedelta(days) for days in itertools.count(1))
    elapsed = seconds(lambda: morning_forecast(station, settings, next(later)), 15)
    yield timed(f"One forecast with the model fitted, {name}", elapsed, 0.1)
    sectors = (Settings(onshore_to=end) for end in itertools.count(245, -5))
    elapsed = seconds(lambda: morning_forecast(station, next(sectors), day))
    yield timed(f"One forecast after a new onshore sector, {name}", elapsed, limit)


def run() -> Iterator[Measurement]:
    nine, settings = archives.station("JFK10"), Settings()
    yield from _redraws("bundled JFK", archives.station("JFK"), 2023, 0.3)

    fine = archives.station("JFK5MIN")
    yield from _redraws("5-minute reports", fine, 2016, 0.5)

    verify = partial(compare, nine, settings, methods=["forecast"])
    yield timed("Fit and verify nine years, in Python", seconds(verify, 1), 30)
    yield timed("The same, cached", seconds(verify), 0.1)
    yield from _redraws("nine years", nine, 2016, 0.5)

    words = ["verify", "--station", "JFK10", "--method", "forecast", "--issue-hour", 8]
    yield timed("`verify` of nine years", command_seconds(*words, repeats=1), 30)
    words = ["forecast", "--station", "JFK10", "--issue-hour", 9]
    yield timed("`forecast` on nine years, not yet fitted", command_seconds(*words, repeats=1))
    yield timed("`forecast` on nine years, cached", command_seconds(*words), 1.5)

    lifetime = archives.station("JFK36")
    verify = partial(compare, lifetime, settings, methods=["forecast"])
    yield timed("Fit and verify 36 years, in Python", seconds(verify, 1))
    yield from _redraws("36 years", lifetime, 2016, 2)

    for moist, name in (True, "JFK archive"), (False, "JFK archive, very moist days off"):
        days = held_out_forecasts(nine, Settings(very_moist=moist))
        yield _skill(name, days)
        yield _skill(f"{name}, untouched years", days[days["year"] >= _FIRST_UNTOUCHED_YEAR])
    yield _shuffled(nine)

    observed = days["label"] == "sea_breeze"
    elapsed = seconds(lambda: verification.Redrawn(days["forecast"], observed).intervals(), 21)
    yield timed(f"Bootstrap intervals of every score, {len(days):,} days", elapsed)
