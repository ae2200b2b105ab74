"""The analogs tab: the past hours behind the forecast."""

import numpy as np
import pandas as pd

from core.aviation.categories import CATEGORIES, flight_category
from core.aviation.results import VALUE_COLUMNS, AnalogForecast
from core.aviation.wording import limit_text, value_text
from dashboard.pages.aviation import figures, inputs
from dashboard.pages.aviation.forecast import standing
from dashboard.ui.cards import Card
from dashboard.ui.tables import Table
from dashboard.ui.text import notice
from dashboard.view import View

_COLUMNS_OF_HOURS = 4


def _conditions(made: AnalogForecast, lead: int) -> list[str]:
    """Each analog's weather at one lead, such as "IFR: 700 ft, 2 mi"."""
    then = made.followed[made.followed["lead_h"] == lead]
    values = then[[VALUE_COLUMNS[element] for element in made.elements]].to_numpy()
    texts = [", ".join(map(value_text, made.elements, row)) for row in values]
    if not made.has_categories:
        return texts
    return [
        text if np.isnan(category) else f"{CATEGORIES[int(category)]}: {text}"
        for category, text in zip(flight_category(*values.T), texts, strict=True)
    ]


def cards(view: View, made: AnalogForecast) -> list[Card | None]:
    """What followed the analogs, and their list."""
    found = made.analogs
    if found.empty:
        return [Card("", notice("No earlier hour is like this one. Choose a later date."))]
    leads = np.unique(np.linspace(0, len(made.leads), _COLUMNS_OF_HOURS).round().astype(int))
    table = pd.DataFrame({
        "Time (UTC)": found["time"].dt.strftime("%Y-%m-%d %H:%M"),
        "Similarity": found["similarity"],
        "Limited by": list(map(limit_text, found["limited_by"], found["limited_at_h"])),
        **{f"+{lead} h" if lead else "Then": _conditions(made, lead) for lead in leads},
        "_link": [inputs.link_to(view, time, tab=None, guidance=None) for time in found["time"]],
    })  # fmt: skip
    return [
        Card("", standing(made)),
        *(
            Card(
                f"The {element} that followed each analog",
                figures.followed_chart(made, element),
                span=12 // len(made.elements),
            )
            for element in made.elements
        ),
        Card(
            "The analogs, best first",
            Table("found", table, page_size=16),
            note="An analog's similarity is that of its least alike attribute, named under "
            "“Limited by”. A date opens that hour.",
        ),
    ]
