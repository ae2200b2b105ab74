import csv
import io

import pytest

from dashboard.server import application


@pytest.fixture(scope="module")
def client():
    return application("127.0.0.1").test_client()


@pytest.mark.parametrize(
    ("listening", "names", "host", "status"),
    [
        ("127.0.0.1", [], "localhost:8050", 200),
        ("127.0.0.1", [], "[::1]:8050", 200),
        ("127.0.0.1", [], "elsewhere.example", 400),
        ("127.0.0.1", [], "localhost.elsewhere.example", 400),
        ("127.0.0.1", [], "192.0.2.7:8050", 400),
        ("127.0.0.1", ["wx.example"], "WX.example", 200),
        ("0.0.0.0", [], "192.0.2.7:8050", 200),
        ("0.0.0.0", [], "elsewhere.example", 400),
    ],
)
def test_a_foreign_host_header_is_refused(listening, names, host, status):
    visitor = application(listening, names).test_client()
    assert visitor.get("/_dash-layout", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("listening", "names", "allowed", "editable"),
    [
        ("127.0.0.1", [], False, True),
        ("127.0.0.1", ["wx.example"], False, False),
        ("0.0.0.0", [], False, False),
        ("0.0.0.0", [], True, True),
    ],
)
def test_changes_are_off_beyond_loopback(monkeypatch, listening, names, allowed, editable):
    from dashboard import server

    asked, create = [], server.create_app
    monkeypatch.setattr(server, "create_app", lambda editable: asked.append(editable) or create())
    application(listening, names, allowed)
    assert asked == [editable]


def test_the_page_may_load_nothing_from_another_host(client):
    reply = client.get("/")
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    assert 'src="http' not in reply.text and 'href="http' not in reply.text


def test_a_download_holds_the_command_line_numbers(client, run):
    reply = client.get("/download/nights?tab=table&pressure_line=30&card=1")
    assert reply.headers["Content-Disposition"].endswith('.csv"')
    _, printed = run("days", "--station", "JFK", "--pressure-line", "30", "--csv")
    rows = list(csv.reader(io.StringIO(reply.text.lstrip("\ufeff"))))
    assert rows == list(csv.reader(io.StringIO(printed))) and len(rows[0]) == 76


@pytest.mark.parametrize(
    "address", ["/download/nights?card=99", "/download/nope?card=0", "/report/?station=../x"]
)
def test_a_wrong_download_is_a_message(client, address):
    reply = client.get(address)
    assert (reply.status_code, reply.mimetype) == (400, "text/plain")
