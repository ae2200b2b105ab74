"""Flight categories, by the lower of ceiling and visibility."""

import numpy as np

CATEGORIES = ("LIFR", "IFR", "MVFR", "VFR")
LIMITS = len(CATEGORIES) - 1
IFR = CATEGORIES.index("IFR")

# A value below a limit is in that category or a worse one. 3,000 ft and 5 miles are still MVFR,
# and 1,600, 4,800 and 8,000 m are how metric reports write 1, 3 and 5 miles.
CEILING_LIMITS_FT = np.array([500.0, 1000.0, 3001.0])
VISIBILITY_LIMITS_M = np.array([1600.0, 4800.0, 8050.0])


def flight_category(ceiling_ft: np.ndarray, visibility_m: np.ndarray) -> np.ndarray:
    """The place in `CATEGORIES`; NaN where either value is unknown."""
    by_ceiling = CEILING_LIMITS_FT.searchsorted(ceiling_ft, "right")
    by_visibility = VISIBILITY_LIMITS_M.searchsorted(visibility_m, "right")
    unknown = np.isnan(ceiling_ft + visibility_m)
    return np.where(unknown, np.nan, np.minimum(by_ceiling, by_visibility))


def event_name(elements: tuple[str, ...]) -> str:
    """What the yes/no forecast is about, at a station that reports these elements."""
    alone = {"visibility": "visibility below 3 miles", "ceiling": "ceiling below 1,000 ft"}
    return alone[elements[0]] if len(elements) == 1 else "IFR or worse"
