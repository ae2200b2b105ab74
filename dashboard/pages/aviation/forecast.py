"""The forecast tab."""

import htpy as h

from core.aviation.results import VALUE_COLUMNS, AnalogForecast
from core.aviation.wording import lead_table, value_text
from dashboard.pages.aviation import figures
from dashboard.ui.cards import Card
from dashboard.ui.glossary import explained
from dashboard.ui.tables import Table
from dashboard.ui.text import button, notice, stats
from dashboard.view import View


def standing(made: AnalogForecast) -> h.Node:
    """Which moment the forecast is for, loudly unless it is the present."""
    if made.is_current:
        return notice(made.standing(), tone="good")
    return notice(f"{made.standing()} For the present, paste the latest METARs.", tone="warn")


def _headline(view: View, made: AnalogForecast) -> Card:
    start = made.recent.iloc[-1]
    at = f"at {made.time:%H:%M} UTC"
    numbers = [
        (element.capitalize(), value_text(element, start[VALUE_COLUMNS[element]]), at)
        for element in made.elements
    ]
    if made.category:
        numbers.insert(0, ("Flight category", made.category, at))
    if len(made.analogs):
        alike = made.analogs["similarity"]
        share = made.leads["analog_share"].mean()
        numbers += [
            ("Analogs", str(len(alike)), f"similarity {alike.min():.2f} to {alike.max():.2f}"),
            ("Their weight", f"{share:.0%}", "the rest is conditional persistence"),
        ]
    actions = []
    if made.short_archive or not made.has_categories:
        actions.append(button("Download more years", view.link("/stations", tab="download"), True))
    if not made.has_categories:
        actions.append(button("See an example with ceilings", f"{view.path}?station=ORD"))
    return Card(
        made.summary(),
        standing(made),
        stats(*numbers),
        h.ul(".caveats")[[h.li[explained(note)] for note in made.notes]] if made.notes else None,
        h.div(".actions")[actions] if actions else None,
    )


def cards(view: View, made: AnalogForecast) -> list[Card | None]:
    """The headline, the fan charts, the chances and the table."""
    fans = [
        Card(
            f"{element.capitalize()}: recent and forecast", figures.fan_chart(made, element), span=6
        )
        for element in made.elements
    ]
    if made.has_categories:
        chances = Card(
            "Chance of each flight category",
            figures.category_chart(made),
            note="From the best weather to the worst: VFR, MVFR, IFR and LIFR.",
        )
    else:
        chances = Card(f"Chance of {made.event}", figures.chance_chart(made, height=330), span=6)
    table = Card(
        "The forecast hour by hour",
        Table("leads", lead_table(made), page_size=24),
        note="Each value is the median, beside the range that should hold four outcomes in five.",
    )
    return [_headline(view, made), *fans, chances, table]
