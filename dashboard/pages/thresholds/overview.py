"""Every predictor's histogram and cuts, at a glance."""

import pandas as pd

from dashboard.pages.thresholds import histograms
from dashboard.pages.thresholds.chosen import Chosen, by_quantity, written
from dashboard.ui.cards import Card
from dashboard.ui.tables import Table
from dashboard.view import View


class _Overview(Table):
    """A table whose histograms are left out of the download."""

    def data(self) -> pd.DataFrame:
        return super().data().drop(columns="Histogram")


def cards(view: View) -> list[Card | None]:
    """A row for each predictor, which opens it."""
    chosen = Chosen.of(view)
    measured, rows, sketches = chosen.measured, [], {}
    for predictor, values in by_quantity(measured):
        key = predictor.key
        lines = {"paper": measured.paper_cuts[key], "learned": measured.learned_cuts[key]}
        row = chosen.row(view.at(tab=None), predictor) | {"Histogram": ""}
        row["Learned"], row["Paper's"] = (
            written(predictor, lines[k]) for k in ("learned", "paper")
        )
        if key in measured.hand_cuts:
            lines["hand"] = measured.hand_cuts[key]
            row["Yours"] = written(predictor, lines["hand"])
        rows.append(row)
        sketches[predictor.title] = histograms.sketch(predictor, values, chosen.sea_breeze, lines)
    formats = {"Histogram": lambda row: sketches[row["Predictor"]]}
    card = Card(
        "Every predictor, with its cuts",
        _Overview("predictors", pd.DataFrame(rows), formats, page_size=len(rows)),
        note="Sea-breeze days are above the middle and other days below. Solid lines are the "
        "learned cuts, dashed ones the paper's. Choose a predictor to move its cuts.",
    )
    return [card]
