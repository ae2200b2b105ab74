"""A station as the rest of the engine sees it."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd
from pydantic import BaseModel, ConfigDict

from core import codec

REPORT_TYPES = ("routine", "special", "five_minute", "synoptic", "unknown")
AIR_MASSES = ("dry", "moist", "transition", "very_moist")

# One row a report, sorted by a unique `time`. NaN is unknown.
COLUMNS = {
    "time": "datetime64[s, UTC]",
    "temperature_c": "float64",
    "dew_point_c": "float64",
    "altimeter_hpa": "float64",
    "sea_level_pressure_hpa": "float64",
    "station_pressure_hpa": "float64",
    "wind_direction_deg": "float64",  # where it blows from; NaN when calm or variable too
    "wind_speed_kt": "float64",  # 0 is calm
    "wind_variable": "bool",
    "visibility_m": "float64",
    "ceiling_ft": "float64",  # inf is no ceiling
    "cloud_oktas": "float64",  # total cover, 0 to 8
    "weather": "str",  # METAR groups such as "-RA BR"; "" is none
    "precipitation_mm": "float64",  # in the hour (or shorter step) that ends at the report
    "report_type": "str",  # one of REPORT_TYPES
    "corrected": "bool",
}


class StationSettings(BaseModel):
    """What a station's files cannot tell. Nothing here is ever guessed."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: str
    timezone: str | None = None  # the civil IANA zone
    elevation_m: float | None = None
    onshore: tuple[float, float] | None = None  # clockwise from, to; may cross north
    source: str = ""  # the credit shown beside results
    typical_year: bool = False  # observed months from several years, stamped as one


@dataclass(frozen=True, eq=False)
class Station:
    """A station's settings and data. It is shared between callers: never change its frames."""

    id: str
    settings: StationSettings
    observations: pd.DataFrame = field(repr=False)  # COLUMNS
    # The user's SSC calendar: `date` (midnight, no zone) and `air_mass` (one of AIR_MASSES).
    air_masses: pd.DataFrame | None = field(default=None, repr=False)
    # A ready-made table in place of reports: `year`, then the paper's columns "1" to "74" as bool.
    day_table: pd.DataFrame | None = field(default=None, repr=False)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything that a result can depend on."""
        return codec.fingerprint(
            self.id, self.settings, self.observations, self.air_masses, self.day_table
        )
