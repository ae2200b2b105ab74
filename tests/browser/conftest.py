import os
import threading
from importlib.resources import files
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
import waitress
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from benchmarks import chromium
from dashboard.server import application

PATIENCE_S = 90


@pytest.fixture(scope="session", autouse=True)
def browser_present():
    if not chromium.browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs chromium and chromedriver on the PATH")


def pytest_setup_options():
    return chromium.options()


@pytest.fixture(scope="session")
def site():
    """The address of the real server, run in this process so that it follows BREEZECAST_HOME."""
    server = waitress.create_server(application("127.0.0.1"), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}"


class Visitor:
    """Uses the dashboard as a person does."""

    def __init__(self, browser, site):
        self.browser, self.driver, self.site = browser, browser.driver, site
        self.driver.set_script_timeout(PATIENCE_S)
        self.resize(1440, 900)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def prefer(self, theme):
        wish = {"name": "prefers-color-scheme", "value": theme}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [wish]})

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE_S, 0.05).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self.driver.execute_script(f"return {chromium.SETTLED}"))

    def open(self, address):
        self.driver.get(self.site + address)
        self.settle()

    def find(self, selector):
        return self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def text(self, selector="#page"):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
        return "\n".join(self.driver.execute_script(script, selector))

    def sees(self, words, selector="#page"):
        """Wait for `words` to appear."""
        self.until(lambda: words in self.text(selector))

    def click(self, selector, words=""):
        """Click the first visible element that matches `selector` and holds `words`."""
        script = """const found = [...document.querySelectorAll(arguments[0])].find(
            (e) => e.getClientRects().length && e.textContent.includes(arguments[1]));
            found?.scrollIntoView({block: 'center'}); return found"""
        self.until(lambda: self.driver.execute_script(script, selector, words)).click()
        self.settle()

    def slide(self, key, steps):
        """Move a slider by keyboard."""
        thumb = self.find(f"[data-key='{key}'] [role=slider]")
        for _ in range(abs(steps)):
            before = self.driver.current_url
            thumb.send_keys(Keys.ARROW_RIGHT if steps > 0 else Keys.ARROW_LEFT)
            self.until(lambda before=before: self.driver.current_url != before)
        self.settle()

    def downloaded(self, pattern):
        return self.until(lambda: list(Path(self.browser.download_path).glob(pattern)))[0]

    @property
    def path(self):
        return urlsplit(self.driver.current_url).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.driver.current_url).query))

    def accessibility_faults(self):
        self.driver.execute_script(
            (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
        )
        found = self.driver.execute_async_script(
            "axe.run({resultTypes: ['violations']}).then((r) => arguments[0](r.violations))"
        )
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], fault["nodes"][0]["html"]) for fault in serious]


@pytest.fixture
def visitor(dash_br, site):
    """A browser on the dashboard. The test fails if its console shows an error."""
    yield Visitor(dash_br, site)
    assert [line for line in dash_br.driver.get_log("browser") if line["level"] == "SEVERE"] == []
