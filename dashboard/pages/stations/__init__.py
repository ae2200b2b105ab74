"""/stations: import, download, coverage and station settings."""

from dash import Dash

from dashboard.page import Page
from dashboard.pages.stations import download, importing, orders, overview, routes, settings
from dashboard.ui.cards import Card
from dashboard.ui.text import notice, tabs
from dashboard.view import View

_TABS = {
    "coverage": ("Coverage", overview.cards),
    "settings": ("Settings", settings.cards),
    "import": ("Import files", importing.cards),
    "download": ("Download", download.cards),
}


def _cards(view: View) -> list[Card | None]:
    if "order" in view.query:
        return [orders.carry_out(view)]
    outcome = orders.outcome(view)
    tab, row = tabs(view.at(done=None), {name: label for name, (label, _) in _TABS.items()})
    if not view.editable and tab != "coverage":
        row.content.append(notice(routes.LOCKED))
    return [row, outcome, *_TABS[tab][1](view.at(done=None))]


def _callbacks(app: Dash, editable: bool) -> None:
    app.server.register_blueprint(routes.blueprint(editable))


PAGE = Page(
    "/stations",
    "Stations",
    8,
    "Which reports do we have, and how do I add more?",
    (
        "A station is one place's archive of reports. Choose it in the bar above. Coverage shows "
        "which months and variables it has, and which pages that is enough for.",
        "Import takes the files that you have, and shows what it recognised before it stores "
        "anything. Download fetches an airport's archive, and later only what is new. Either can "
        "be taken back.",
        "Sea-breeze pages need the station's time zone and its onshore sector: the directions from "
        "which wind comes off the sea. Neither is ever guessed. Set them under Settings.",
    ),
    _cards,
    keys=frozenset({"tab", "order", "done"}),
    callbacks=_callbacks,
    reusable=False,
)
