"""Conditional persistence: how long the present category lasts at this station, in such weather.

One logistic regression for each category limit and lead. Its coefficients start from a general
prior and move toward the station's own past as that grows, so it needs no least length of record.
"""

from dataclasses import dataclass

import numpy as np

from core import progress, verification
from core.analogs.cases import around
from core.aviation.attributes import PRECIPITATION_TYPES
from core.aviation.categories import CEILING_LIMITS_FT, IFR, VISIBILITY_LIMITS_M
from core.aviation.record import Record, earlier
from core.forecast.logistic import sigmoid
from core.verification.scores import Totals

LIMITS = len(CEILING_LIMITS_FT)
_LONGEST_FIT_HOURS = 12 * 8766
_SETTLED_HOURS = 2 * 8766
_PRIOR_STRENGTH = 30.0
_QUIET_STRIDE = 7  # one quiet hour in seven stands for all; seven shares no factor with a day
_TRUSTED_EVENTS = 200

# A coefficient is first + second × ln(lead in hours). Rounded from JFK 2010–2012, over the three
# limits together; nothing here depends on a wind direction, a season or a time zone.
_PRIOR_OF_LIMIT = {
    "below": (1.24, -0.29),
    "margin": (-0.41, 0.10),
    "edge": (-2.25, 0.93),
    "recent margin": (-0.09, -0.04),
}
_PRIOR_OF_WEATHER = {
    "constant": (-1.56, -0.08),
    "dryness": (-1.33, 0.32),
    "cloud": (2.22, -0.27),
    "precipitation": (0.17, -0.05),
    "pressure trend": (-0.85, 0.24),
}


@dataclass(frozen=True)
class Predictors:
    """What the regressions read, a row an hour. An unknown value is 0, which is neutral."""

    names: list[str]
    values: np.ndarray
    closeness: np.ndarray  # row × limit: near 1 at or below the limit, near 0 well above it

    def design(self, rows: np.ndarray, limit: int) -> np.ndarray:
        """Each predictor twice, since what brings a low ceiling is not what keeps one."""
        values = self.values[rows]
        return np.hstack([values, values * self.closeness[rows, limit, None]])


def _recent_mean(values: np.ndarray, hours: int) -> np.ndarray:
    known = ~np.isnan(values)
    sums = np.column_stack([np.where(known, values, 0), known]).cumsum(axis=0)
    sums[hours:] -= sums[:-hours].copy()
    return sums[:, 0] / np.where(sums[:, 1], sums[:, 1], np.nan)


def _before(values: np.ndarray, hours: int) -> np.ndarray:
    """The earlier value, or the present one where that is unknown."""
    then = earlier(values, hours)
    return np.where(np.isnan(then), values, then)


def predictors(record: Record) -> Predictors:
    """The predictors of every hour, each from that hour and the 24 before it."""
    ceiling, visibility = record.values.T
    # 9999 in a metric report means 10 km or more, as 10 miles does in an American one.
    visibility = np.where(abs(visibility - 9999.5) < 1, np.inf, visibility)
    height, reach = np.log(ceiling.clip(100, 12_000)), np.log(visibility.clip(200, 16_093))
    named: dict[str, np.ndarray] = {}
    closeness = []
    for limit in range(LIMITS):
        margin = np.minimum(
            height - np.log(0.95 * CEILING_LIMITS_FT[limit]),
            1.5 * (reach - np.log(0.95 * VISIBILITY_LIMITS_M[limit])),
        )
        below = np.where(np.isnan(margin), np.nan, record.category <= limit)
        closeness.append(1 / (1 + np.exp(3 * (margin - 0.5))))
        named |= {
            f"below {limit}": below,
            f"margin {limit}": margin,
            f"edge {limit}": margin.clip(-0.5, 0.5),
            f"recent margin {limit}": _recent_mean(margin, 3),
            f"below before {limit}": _before(below, 1),
            f"below today {limit}": _recent_mean(below, 24),
        }
    spread, dew_point = record["dew_point_spread"], record["dew_point"]
    dryness = np.log1p(spread) - 1.2
    direction = np.radians(np.nan_to_num(record["wind_direction"], posinf=0))
    strength = np.isfinite(record["wind_direction"]) * record["wind_speed"].clip(max=12) / 12
    east, north = strength * np.sin(direction), strength * np.cos(direction)
    hour, season = record["hour"] * np.pi / 12, record["date"] * np.pi / 183
    kind, intensity = record["precipitation_type"], record["precipitation_intensity"]
    named |= {
        "constant": np.ones(len(record)),
        "ceiling": height - 9,
        "ceiling change": height - _before(height, 1),
        "high ceiling": np.log(ceiling.clip(5000, 30_000) / 30_000),
        "visibility": reach - 9.5,
        "visibility change": reach - _before(reach, 1),
        "dryness": dryness,
        "spread": spread.clip(max=15) / 5 - 0.7,
        "drying": dryness - _before(dryness, 2),
        "dew-point change": (dew_point - _before(dew_point, 3)).clip(-4, 4) / 2,
        "dew-point excess": (dew_point - _recent_mean(dew_point, 24)).clip(-8, 8) / 4,
        "cloud": record["cloud_amount"] / 8 - 0.8,
        "overcast": record["cloud_amount"] // 8,
        "precipitation": intensity.clip(max=1),
        "heavier precipitation": intensity > 1,
        "snow": kind == PRECIPITATION_TYPES.index("snow"),
        "drizzle": kind == PRECIPITATION_TYPES.index("drizzle"),
        "wind speed": record["wind_speed"].clip(max=30) / 10 - 1,
        "east": east,
        "north": north,
        "diagonal": strength * np.sin(2 * direction),
        "axis": strength * np.cos(2 * direction),
        "east before": _before(east, 2),
        "north before": _before(north, 2),
        "pressure": (record.sea_level_hpa - 1015).clip(-30, 30) / 10,
        "pressure trend": record["pressure_trend"].clip(-0.2, 0.2) * 10,
        "pressure change": record.pressure_change(12).clip(-15, 15) / 5,
    }
    for name, angle in {"day": hour, "half day": 2 * hour, "year": season}.items():
        named |= {f"{name} sine": np.sin(angle), f"{name} cosine": np.cos(angle)}
    values = np.ascontiguousarray(np.array(list(named.values()), dtype=np.float32).T)
    values[np.isnan(values)] = 0
    return Predictors(list(named), values, np.column_stack(closeness).astype(np.float32))


@dataclass(frozen=True)
class Regression:
    """The fitted regressions."""

    coefficients: np.ndarray  # limit × twice the predictors × lead
    decision_points: np.ndarray  # by lead: the chance of IFR or worse above which to forecast it

    def chances(self, given: Predictors, rows: np.ndarray) -> np.ndarray:
        """Row × lead × limit: the chance of being below the limit; NaN with no category now."""
        width = len(given.names)
        values = given.values[rows].astype(float)
        plain, close = values @ self.coefficients[:, :width], values @ self.coefficients[:, width:]
        chances = sigmoid(plain + close * given.closeness[rows].T[..., None]).transpose(1, 2, 0)
        # The IFR limit is the one that is verified, so the other two give way to it.
        chances[..., 0] = np.minimum(chances[..., 0], chances[..., IFR])
        chances[..., 2] = np.maximum(chances[..., 2], chances[..., IFR])
        return chances


def _prior(names: list[str], limit: int, lead: int) -> np.ndarray:
    known = {f"{name} {limit}": pair for name, pair in _PRIOR_OF_LIMIT.items()} | _PRIOR_OF_WEATHER
    prior = np.zeros(2 * len(names))
    for name, (first, second) in known.items():
        prior[names.index(name)] = first + second * np.log(lead)
    return prior


def _most_likely(
    design: np.ndarray, event: np.ndarray, weights: np.ndarray, prior: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """Newton's method, with steps halved until they help. scikit-learn cannot centre a prior."""

    def cost(trial: np.ndarray) -> tuple[float, np.ndarray]:
        odds = design @ trial.astype(np.float32)
        misfit = np.maximum(odds, 0) + np.log1p(np.exp(-abs(odds))) - event * odds
        return weights @ misfit + _PRIOR_STRENGTH / 2 * ((trial - prior) ** 2).sum(), odds

    best, (lowest, odds) = start, cost(start)
    for _ in range(30):
        chance = sigmoid(odds)
        slope = (weights * (chance - event)).astype(np.float32) @ design
        scaled = design * np.sqrt(weights * chance * (1 - chance)).astype(np.float32)[:, None]
        curvature = scaled.T @ scaled + _PRIOR_STRENGTH * np.eye(len(prior))
        step = np.linalg.solve(curvature, slope + _PRIOR_STRENGTH * (best - prior))
        if step @ curvature @ step < 2:  # the step after this one would be lost in the noise
            return best - step
        while (tried := cost(best - step))[0] > lowest and abs(step).max() > 1e-6:
            step /= 2
        best, (lowest, odds) = best - step, tried
    return best


def _decision_point(chances: np.ndarray, weights: np.ndarray, lead: int) -> float:
    """The chance above which saying yes raises the Heidke score.

    With the event's rate r and the score H it is r + H × (0.5 - r). Both are taken as the chances
    themselves expect them, which is much steadier than trying cuts on the outcomes.
    """
    usual = point = 0.39 - 0.07 * np.log(lead)
    yes, no = weights * chances, weights * (1 - chances)
    events = yes.sum()
    if events < 1:
        return float(usual)
    rate = events / weights.sum()
    for _ in range(3):
        said = chances > point
        table = Totals(yes @ said, yes @ ~said, no @ said, no @ ~said)
        point = rate + verification.heidke.formula(table) * (0.5 - rate)
    return float((events * point + _TRUSTED_EVENTS * usual) / (events + _TRUSTED_EVENTS))


def fit(record: Record, given: Predictors, stop: int, horizon: int) -> Regression:
    """Fit on the rows before `stop`; no outcome at or after it is read."""
    category = record.category[:stop]
    rows = np.flatnonzero(~np.isnan(category))[-_LONGEST_FIT_HOURS:]
    coefficients = np.empty((LIMITS, 2 * len(given.names), horizon))
    decision_points = np.empty(horizon)
    for limit in range(LIMITS):
        learnt = np.zeros(coefficients.shape[1])
        for lead in range(1, horizon + 1):
            progress.report(
                "Fitting the station's persistence", limit * horizon + lead, 3 * horizon
            )
            outcome = around(category, rows, lead) if len(rows) else np.empty(0)
            quiet = (outcome > limit) & (given.closeness[rows, limit] < 0.2)
            kept = ~np.isnan(outcome) & (~quiet | (rows % _QUIET_STRIDE == 0))
            design = given.design(rows[kept], limit)
            weights = np.where(quiet[kept], float(_QUIET_STRIDE), 1.0)
            prior = _prior(given.names, limit, lead)
            best = _most_likely(design, outcome[kept] <= limit, weights, prior, prior + learnt)
            coefficients[limit, :, lead - 1], learnt = best, best - prior
            if limit == IFR:
                decision_points[lead - 1] = _decision_point(sigmoid(design @ best), weights, lead)
    return Regression(coefficients, decision_points)


def fit_stops(record: Record, seconds: np.ndarray, year: int) -> np.ndarray:
    """For forecasts at these times, how many rows the regressions are fitted on.

    They are the rows before `year`; while those hold under two years, the rows before the month.
    """
    known = np.flatnonzero(~np.isnan(record.category))
    settled = known[_SETTLED_HOURS] if len(known) > _SETTLED_HOURS else len(record)
    months = seconds.astype("datetime64[s]").astype("datetime64[M]")
    before_month = np.minimum(record.rows_before(months), settled)
    return np.maximum(record.rows_before(np.datetime64(year - 1970, "Y")), before_month)
