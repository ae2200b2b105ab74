"""For the few callbacks that change something on the server."""

import time

from dash import set_props


def go_to(address: str | None = None) -> None:
    """From inside a callback: open `address`, or draw the present one afresh."""
    set_props("goto", {"data": {"address": address, "at": time.time()}})
