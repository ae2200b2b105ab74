"""What the aviation forecast hands to front ends. Times are UTC; an infinite ceiling is none."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

VALUE_COLUMNS = {"ceiling": "ceiling_ft", "visibility": "visibility_m"}
FRESH_FOR = pd.Timedelta(hours=2)

METHODS = {
    "forecast": "Forecast",
    "fuzzy": "Fuzzy analogs alone",
    "crisp": "Crisp analogs alone",
    "persistence": "Persistence",
}


@dataclass(frozen=True)
class AnalogForecast:
    """A forecast of ceiling and visibility, with its evidence and, for a past one, its outcome."""

    station: str
    time: pd.Timestamp  # of the report that it starts from
    elements: tuple[str, ...]  # "ceiling", "visibility" or both
    event: str  # what `probability` and `forecast` are about
    category: str | None  # the present flight category, where both elements are known
    # A row a lead: `lead_h`, `time`, `probability`, `forecast`, `analog_share`, each element's
    # percentiles, mean and observed value, and each category's chance where there are categories.
    leads: pd.DataFrame
    analogs: pd.DataFrame  # `time`, `similarity`, `limited_by`, `limited_at_h`; best first
    followed: pd.DataFrame  # `analog` (its row above), `lead_h` from 0, and the elements
    recent: pd.DataFrame  # `lead_h` up to 0, `time`, and the elements
    left_out: tuple[str, ...]  # attributes that were not compared
    years_of_archive: float  # before `time`
    short_archive: bool
    typical_year: bool
    notes: tuple[str, ...]

    @property
    def has_categories(self) -> bool:
        """Whether there are flight categories, which need both ceiling and visibility."""
        return len(self.elements) == len(VALUE_COLUMNS)

    @property
    def event_title(self) -> str:
        """`event`, to start a sentence."""
        return self.event[0].upper() + self.event[1:]

    @property
    def is_current(self) -> bool:
        """Whether it starts from the present, and not from some hour in the past."""
        return not self.typical_year and abs(pd.Timestamp.now("UTC") - self.time) <= FRESH_FOR

    def standing(self) -> str:
        """One sentence on which moment this is a forecast for."""
        if self.typical_year:
            return f"A replay from {self.time:%d %B, %H:%M} UTC of a typical year, not the present."
        when = f"{self.time.day} {self.time:%B %Y, %H:%M} UTC"
        if self.is_current:
            return f"From the report of {when}."
        return f"A replay from the report of {when}, not the present."

    def summary(self) -> str:
        """The forecast in one sentence."""
        event, chance = self.event_title, self.leads["probability"]
        expected = self.leads["lead_h"][self.leads["forecast"]].tolist()
        peak = f"{chance.max():.0%} at +{chance.argmax() + 1} h"
        if not expected:
            chances = "under 1%" if chance.max() < 0.01 else f"at most {peak}"
            return f"{event} is not forecast within {len(chance)} h: its chance is {chances}."
        if len(expected) == len(chance):
            span = f"throughout the {len(chance)} h"
        elif len(expected) > 1 and expected[-1] - expected[0] == len(expected) - 1:
            span = f"from +{expected[0]} h to +{expected[-1]} h"
        else:
            span = "at " + ", ".join(f"+{lead} h" for lead in expected)
        return f"{event} is forecast {span}: its chance peaks at {peak}."

    def as_data(self) -> dict[str, Any]:
        """Plain data for JSON, which has no infinity: no ceiling is "inf", and unknown is null."""

        def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
            return frame.astype(object).replace(float("inf"), "inf").to_dict("records")

        outcomes = self.followed.groupby("analog")
        frames = {"leads", "analogs", "followed", "recent"}
        return {name: value for name, value in vars(self).items() if name not in frames} | {
            "is_current": self.is_current,
            "analogs": [
                analog | {"followed": records(outcomes.get_group(row).drop(columns="analog"))}
                for row, analog in enumerate(records(self.analogs))
            ],
            "forecast": records(self.leads),
            "recent": records(self.recent),
        }


@dataclass(frozen=True)
class HindcastSkill:
    """How a hindcast scored."""

    station: str
    event: str
    first: pd.Timestamp
    last: pd.Timestamp
    hours: int
    # A row for each `method` (a key of METHODS) and `lead_h`: `heidke` with `heidke_low` and
    # `heidke_high`, its `gain` over persistence likewise, `brier`, and for `onset` and `clearing`
    # the `_cases`, `_hit_rate`, `_false_alarm_ratio` and `_heidke`.
    scores: pd.DataFrame
    verdict: str
    notes: tuple[str, ...]

    @property
    def mean_gain(self) -> float:
        """The forecast's Heidke score less persistence's, averaged over the leads."""
        return float(self.scores["gain"][self.scores["method"] == "forecast"].mean())
