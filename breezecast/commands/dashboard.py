"""`serve`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port.")] = 8050,
    host: Annotated[str, typer.Option(help="The address; 0.0.0.0 serves a network.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name that visitors use.")
    ] = None,
    allow_changes: Annotated[
        bool, typer.Option("--allow-changes", help="Let a network's visitors change stations.")
    ] = False,
) -> None:
    """Serve the dashboard."""
    from dashboard import server

    server.serve(host, port, allow_host or (), allow_changes)
