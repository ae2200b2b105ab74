"""A short list of labelled, signed bars."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
import pandas as pd
from dash.development.base_component import Component
from plotly.io.json import to_json_plotly

from dashboard.ui import charts
from dashboard.ui.components import Html
from dashboard.ui.text import formatted
from dashboard.view import View


class Step(NamedTuple):
    """A bar of `size` from `start`. `label` is drawn in place of `name`, if it is given."""

    name: str
    size: float
    start: float = 0
    label: h.Node = None
    total: bool = False

    @property
    def colour(self) -> str:
        """Red is towards a sea breeze and blue away from it, as for days."""
        return charts.INK if self.total else charts.RED if self.size > 0 else charts.BLUE


class Steps(charts.Chart):
    """Drawn as plain HTML, so that labels wrap and it follows an edit at once.

    The Plotly figure serves the image download. `marker` is a named dashed line.
    """

    def __init__(
        self,
        steps: Sequence[Step],
        title: str,
        style: str,
        marker: tuple[str, float] | None = None,
    ) -> None:
        self.steps, self.title, self.style, self.marker = steps, title, style, marker
        names, sizes, starts = ([step[field] for step in steps] for field in range(3))
        colours = [step.colour for step in steps]
        super().__init__(
            [
                charts.bars(
                    sizes, names, title, colours, base=starts, orientation="h", showlegend=False
                )
            ],
            title,
            charts.axis("", autorange="reversed"),
            height=110 + 30 * len(steps),
            frame=pd.DataFrame({"Step": names, "Size": sizes}),
            shapes=[charts.rule(marker[0], x=marker[1])] if marker else [],
        )

    def live(self, view: View) -> Component:
        return Html(h.div(data_image=to_json_plotly(self.figure))[self.printed(view)])

    def printed(self, view: View) -> h.Node:
        marked = self.marker[1] if self.marker else 0
        ends = [0, marked, *(step.start + step.size for step in self.steps)]
        low, reach = min(ends), (max(ends) - min(ends)) or 1

        def place(value: float) -> str:
            return f"{(value - low) / reach:.1%}"

        def row(step: Step) -> h.Node:
            left, width = place(min(step.start, step.start + step.size)), abs(step.size) / reach
            colour = "var(--ink)" if step.total else step.colour
            bar = h.i(style=f"left:{left};width:{width:.1%};background:{colour}")
            return [
                h.p[step.label or step.name],
                h.span[bar],
                h.b[formatted(step.size, self.style)],
            ]

        axis = self.title
        if self.marker:
            axis += f". Dashed: {self.marker[0].lower()}, {formatted(marked)}"
        lines = f"--zero:{place(0)};--marker:{place(marked)}"
        return h.div(class_=["steps", {"marked": bool(self.marker)}], style=lines)[
            [row(step) for step in self.steps], h.small[axis]
        ]
