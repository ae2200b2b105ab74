import io
import json

import pandas as pd

OWN = "When,Air\n01/02/2021 10:00,50\n01/02/2021 11:00,oops\n"


def test_each_question_names_the_flag_that_answers_it(run, home, tmp_path):
    (path := tmp_path / "own.csv").write_text(OWN)
    words = ["import", path, "--station", "mine"]
    for answer in (
        ["--column", "When=time", "--column", "Air=temperature:F"],
        ["--date-order", "dmy"],
        ["--clock", "local"],
        ["--timezone", "Europe/Paris"],
    ):
        message, printed = run(*words)
        assert answer[0] in message
        assert "\n" not in message
        assert not printed
        words += answer
    status, printed = run(*words, "--onshore", 300, 40)
    assert status == 0
    assert "2 rows read: 1 kept, 0 merged, 1 set aside." in printed
    assert "Temperature: not a number (line 3)" in printed
    assert json.loads(run(*words, "--json")[1])["files"][0]["set_aside"] == {"no values": [3]}

    exported = pd.read_csv(io.StringIO(run("export", "--station", "MINE")[1]))
    assert exported.loc[0, ["time", "temperature_c"]].tolist() == ["2021-02-01T09:00:00Z", 10]
    assert "Onshore    300° to 40°" in run("stations", "set", "mine", "--name", "My roof")[1]
    assert "own.csv" in run("stations", "show", "mine")[1]
    assert "My roof" in run("stations")[1]
    assert "--yes" in run("stations", "remove", "mine")[0]
    assert run("stations", "remove", "mine", "--yes") == (0, "Removed mine.\n")


def test_export_followed_by_import_gives_the_same_forecasts(run, home, tmp_path):
    (path := tmp_path / "jfk.csv").write_text(run("export", "--station", "JFK")[1], "utf-8")
    assert run("import", path, "--station", "COPY")[0] == 0
    original, copy = (
        run("verify", "--station", name, "--months", 6, "--csv") for name in ("JFK", "COPY")
    )
    assert original[1].count("\n") > 50
    assert copy == original
