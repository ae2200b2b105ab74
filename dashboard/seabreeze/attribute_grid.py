"""A night's attributes, laid out by interval and variable."""

from collections.abc import Callable, Sequence

import htpy as h

from core.seabreeze.attributes import INTERVALS, VARIABLES, Attribute

Draw = Callable[[list[Attribute]], h.Node]


def attribute_grid(attributes: Sequence[Attribute], draw: Draw) -> h.Node:
    """A row for each interval and a cell for each variable, which `draw` fills."""
    cells: dict[str, dict[str, list[Attribute]]] = {}
    for attribute in attributes:
        place = attribute.family if attribute.interval in INTERVALS else attribute.group
        cells.setdefault(attribute.interval, {}).setdefault(place, []).append(attribute)
    nightly = [row for interval, row in cells.items() if interval in INTERVALS]
    families = [family for family in VARIABLES if any(family in row for row in nightly)]

    def line(interval: str, row: dict[str, list[Attribute]]) -> h.Node:
        title = h.h3[interval[0].upper() + interval[1:]]
        if interval not in INTERVALS:
            return [title, h.div(".wide")[[h.div[draw(members)] for members in row.values()]]]
        return [title, [h.div[draw(row[family]) if family in row else None] for family in families]]

    return h.div(".attribute-grid", style=f"--columns:{max(len(families), 1)}")[
        [line(interval, row) for interval, row in cells.items()]
    ]
