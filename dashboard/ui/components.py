"""Three small Dash components, whose browser side is assets/components.js.

Dash spends about a millisecond on each component and ten on each callback. So text goes to the
browser as one `Html`, and controls and figures change the URL themselves.
"""

from typing import Any

import htpy
import orjson
from dash.development.base_component import Component
from plotly.utils import PlotlyJSONEncoder


def as_json(components: Any) -> Any:
    """Components as the plain data that the browser gets. Dash's own way is ten times slower."""

    def plain(value: Any) -> Any:
        if isinstance(value, Component):
            return value.to_plotly_json()
        return PlotlyJSONEncoder().default(value)

    return orjson.loads(orjson.dumps(components, plain, orjson.OPT_SERIALIZE_NUMPY))


class _Own(Component):
    _namespace = "breezecast"

    def __init__(self, **props: Any) -> None:
        self._type = type(self).__name__
        self._prop_names = self.available_properties = ["id", *props]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(**props)


class Html(_Own):
    """Static content. htpy escapes every string in it, so users' text stays text."""

    def __init__(self, content: htpy.Node, class_name: str = "") -> None:
        super().__init__(markup=str(htpy.fragment[content]), className=class_name)


class Widgets(_Own):
    """Mantine inputs, each tied to a key of the URL. See `controls.Control`."""

    def __init__(self, items: list[dict[str, Any]], class_name: str) -> None:
        super().__init__(items=items, className=class_name)


class Plot(_Own):
    """A `dcc.Graph` that is redrawn only when its figure differs, and whose points are links."""

    def __init__(self, figure: dict[str, Any], config: dict[str, Any], opens: str | None) -> None:
        super().__init__(figure=figure, config=config, opens=opens)
