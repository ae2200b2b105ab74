"""Twenty people on one server, each changing a parameter every five seconds."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import requests

from benchmarks import archives
from benchmarks.harness import Measurement, duration
from benchmarks.serving import server

PEOPLE, CHANGES, PAUSE_S = 20, 10, 5.0
_PAGES = ("/", "/nights", "/relevance", "/what-if", "/accuracy")
_OUTPUTS = {"bar": "children", "panel": "children", "page": "children", "reply": "data"}


def ask(session: requests.Session, site: str, tab: str, address: str, again: bool) -> Any:
    """One request, as the browser sends it."""
    request = {"tab": tab, "address": address, "number": 1, "again": again}
    body = {
        "output": ".." + "...".join(f"{name}.{prop}" for name, prop in _OUTPUTS.items()) + "..",
        "outputs": [{"id": name, "property": prop} for name, prop in _OUTPUTS.items()],
        "inputs": [{"id": "request", "property": "data", "value": request}],
        "changedPropIds": ["request.data"],
    }
    reply = session.post(f"{site}/_dash-update-component", json=body, timeout=60)
    reply.raise_for_status()
    return reply.json()["response"]


def visit(session: requests.Session, site: str, tab: str, address: str) -> str:
    """The page at `address` as text, asking again for as long as the server reports progress."""
    reply = ask(session, site, tab, address, again=False)
    while "page" not in reply:
        reply = ask(session, site, tab, address, again=True)
    return str(reply["page"])


def _person(site: str, station: str, number: int) -> list[tuple[float, bool]]:
    """Each change's wait, and whether the page that came was whole and this person's own."""
    random, session, results = np.random.default_rng(number), requests.Session(), []
    due = time.perf_counter() + random.uniform(0, PAUSE_S)
    for _ in range(CHANGES):
        time.sleep(max(0, due - time.perf_counter()))
        due += PAUSE_S
        line, band = random.integers(2975, 3015) / 100, random.integers(1, 8) / 2
        query = f"station={station}&pressure_line={line}&dew_point_band={band}"
        start = time.perf_counter()
        page = visit(session, site, str(number), f"{_PAGES[number % len(_PAGES)]}?{query}")
        own = page.count("pressure_line=") == page.count(f"pressure_line={line}&") > 0
        results.append((time.perf_counter() - start, own and "trouble" not in page))
    return results


def run() -> Iterator[Measurement]:
    """The room on the nine-year archive, timed to the server's reply."""
    station = archives.station("JFK10").id
    with server() as running, ThreadPoolExecutor(PEOPLE) as pool:
        visit(requests.Session(), running.address, "first", f"/?station={station}")
        people = [pool.submit(_person, running.address, station, n) for n in range(PEOPLE)]
        peak = 0
        while not all(person.done() for person in people):
            peak = max(peak, running.process.memory_info().rss)
            time.sleep(0.1)
        waits, right = np.array([result for person in people for result in person.result()]).T
    median, most = np.percentile(waits, [50, 95])
    wrong = int(len(right) - right.sum())
    what = f"{PEOPLE} people on the nine-year archive, {len(waits)} changes"
    yield Measurement(what, f"{duration(median)}; 95% within {duration(most)}", "2 s", most <= 2)
    yield Measurement("Errors, or pages with another's settings", str(wrong), "0", not wrong)
    yield Measurement("The server's peak memory", f"{peak / 2**20:,.0f} MB", "1.5 GB", peak < 1.5e9)
