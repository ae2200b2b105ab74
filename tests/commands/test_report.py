import re
from pathlib import Path

import breezecast


def test_the_report_holds_the_study_and_needs_no_network(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, printed = run("report", "--station", "JFK", "--pressure-line", "30.01")
    assert status == 0
    text = Path(printed.strip()).read_text("utf-8")
    body = text[text.index("<body") : text.index("<script")]
    found = breezecast.accuracy("JFK", pressure_line=30.01)
    for words in ("30.01 inHg", "Signs of a sea breeze", "year by year", "nycflights13"):
        assert words in body
    assert f"{found.standings['fcv'].scores['peirce'].value:.2f}" in body
    assert body.count("data-figure") >= 5
    assert not re.search(r'(src|href)="https?:', body) and "<script src" not in text[:9999]


def test_a_second_report_does_not_overwrite_the_first(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("breezecast-report-JFK.html").write_text("annotated by hand")
    assert run("report", "--station", "jfk") == (0, "breezecast-report-JFK-2.html\n")
    assert Path("breezecast-report-JFK.html").read_text() == "annotated by hand"


def test_a_study_that_cannot_be_made_writes_no_report(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _ = run("report", "--station", "JFK", "--years", "1950")
    assert "no days" in status and not list(tmp_path.glob("*.html"))


def test_a_report_that_cannot_be_written_is_a_message(run, tmp_path):
    status, _ = run("report", "--station", "JFK", "--output", tmp_path / "missing" / "r.html")
    assert "Cannot write" in status and not list(tmp_path.iterdir())
