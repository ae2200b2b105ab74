"""Every page and tab, found by following the tabs' own links."""

import html
import re

from plotly.io.json import to_json_plotly

from dashboard import frame
from dashboard.page import all_pages
from dashboard.view import View


def drawn(address):
    """Everything that the server sends for a page, as text."""
    view = View.of(address, editable=True)
    return to_json_plotly([frame.bar(view), frame.panel(view), frame.content(view)], engine="json")


def with_tabs(address):
    """The addresses of all the tabs of the page at `address`."""
    view = View.of(address)
    rows = (str(card.printed(view)) for card in all_pages()[view.path].render(view)[:3])
    tabs = "".join(re.findall(r'<nav class="tabs".*?</nav>', "".join(rows)))
    return [html.unescape(link) for link in re.findall(r'href="([^"]*)"', tabs)] or [address]
