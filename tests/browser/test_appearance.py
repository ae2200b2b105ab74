"""Every page and tab, in both themes and on a phone."""

from pathlib import Path

import pytest

from dashboard.page import all_pages
from tests.addresses import with_tabs

LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text("utf-8")
STARTS = [*all_pages(), "/aviation?station=ORD"]


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (390, "dark")])
@pytest.mark.parametrize("start", STARTS)
def test_a_page_is_readable_and_accessible(visitor, start, width, theme):
    visitor.resize(width, 720)
    visitor.prefer(theme)
    faults = {}
    for address in with_tabs(start):
        visitor.open(address)
        assert not visitor.text(".trouble")
        found = visitor.driver.execute_script(LAYOUT_FAULTS) + visitor.accessibility_faults()
        if found:
            faults[address] = found
    assert faults == {}
