"""`breezecast discretize`: cut points for any labelled table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from breezecast.console import CsvOption, JsonOption, print_csv, print_json, say, with_parameters
from core.discretization.parameters import METHODS, CutParameters

if TYPE_CHECKING:
    from core.discretization.files import FileCuts

app = typer.Typer()

_SHOWN = 8


@app.command()
@with_parameters
def discretize(
    file: Annotated[Path, typer.Argument(help="A CSV or workbook, with a row for each sample.")],
    label: Annotated[str, typer.Option(metavar="COLUMN", help="The column of classes.")],
    settings: CutParameters,
    circular: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN[=PERIOD]",
            help="A column that wraps round, at 360 unless told. Repeat it for more.",
        ),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="A column to leave out. Repeat it for more."),
    ] = None,
    json: JsonOption = False,
    csv: CsvOption = False,
) -> None:
    """Learn where to cut each column of numbers, from a column of classes."""
    from core.discretization.files import discretize_file

    found = discretize_file(file, label, circular or [], ignore or [], settings)
    if json:
        print_json(found.as_plain())
    elif csv:
        print_csv(found.coded)
    else:
        say("\n".join(_summary(found, settings.method)))


def _summary(found: "FileCuts", method: str) -> list[str]:
    total, width = sum(map(len, found.cuts.values())), max(map(len, found.cuts))
    lines = [
        f"{METHODS[method]}: {total:,} cut{'s' * (total != 1)} from {found.rows:,} rows in"
        f" {found.classes} class{'es' * (found.classes != 1)}.",
        f"Inconsistent rows, which look the same as a row of another class: {found.inconsistent:,}.",
        "",
    ]
    for name, cuts in found.cuts.items():
        listed = ", ".join(f"{cut:.8g}" for cut in cuts[:_SHOWN]) or "no cut"
        more = f" and {len(cuts) - _SHOWN:,} more" if len(cuts) > _SHOWN else ""
        lines.append(f"{name:{width}}  {listed}{more}{' (circular)' * (name in found.circular)}")
    notes = []
    if found.text_columns:
        notes.append(f"Left out as text: {', '.join(found.text_columns)}.")
    if found.unlabelled:
        notes.append(f"Rows left out for having no label: {found.unlabelled:,}.")
    if max(map(len, found.cuts.values())) > _SHOWN:
        notes.append("--json lists every cut. To predict new rows, use --method forecast.")
    return lines + [""] * bool(notes) + notes
