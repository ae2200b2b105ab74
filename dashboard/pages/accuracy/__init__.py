"""How good the forecasts are on days that they never saw."""

from collections.abc import Callable, Sequence

from dashboard.page import Page
from dashboard.pages.accuracy import chance, methods, sweep, top, years
from dashboard.seabreeze.panel import panel
from dashboard.ui.cards import Card
from dashboard.ui.text import tabbed
from dashboard.view import View

_TABS: dict[str, tuple[str, Callable[[View], Sequence[Card | None]]]] = {
    "years": ("FCV by year", years.cards),
    "methods": ("Every method", methods.cards),
    "morning": ("Morning forecast", methods.morning_cards),
    "top": ("Top attributes", top.cards),
    "chance": ("Against chance", chance.cards),
    "sweep": ("Sweep", sweep.cards),
}


PAGE = Page(
    "/accuracy",
    "Accuracy",
    5,
    "How good are the forecasts?",
    (
        "Each year is forecast by a fit that never saw it: that is the held-out score, and the one "
        "to believe. The paper's figures are fitted, so both are shown.",
        "Accuracy flatters a method when one outcome is common, so look at the Peirce score, and "
        "at the baselines, which anyone could run in their head. A method is better than another "
        "only when the 95% interval of their difference stays clear of zero.",
    ),
    lambda view: tabbed(view, _TABS),
    panel,
    frozenset({"tab", "scored", "by", "score", "against", "seed", "support", "parts", *sweep.KEYS}),
)
