"""A headless browser that keeps to this machine, for the benchmarks and the browser tests."""

import os
import shutil

from selenium.webdriver.chrome.options import Options

_FLAGS = (
    "headless=new",
    "disable-gpu",
    "disable-quic",
    "no-first-run",
    "disable-background-networking",
    "disable-component-update",
    "disable-sync",
)
# True once the page has the reply for its address and has drawn its figures.
SETTLED = """(document.documentElement.dataset.state === 'ready'
    && [...document.querySelectorAll('.plot')].every((plot) => plot.querySelector('.main-svg'))
    && !document.querySelector('.dash-graph--pending'))"""


def browser() -> str | None:
    """The browser's path, if it and its driver are installed."""
    if not shutil.which("chromedriver"):
        return None
    return shutil.which("chromium") or shutil.which("google-chrome")


def options() -> Options:
    """Selenium's options for that browser."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    chosen = Options()
    chosen.binary_location = browser() or ""
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_FLAGS, *(["no-sandbox"] if as_root else [])):
        chosen.add_argument(f"--{flag}")
    return chosen
