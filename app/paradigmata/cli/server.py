"""`serve`."""

from typing import Annotated

import typer

lazy from paradigmata.web.server import run

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs accounts.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes answer requests.")] = 1,
) -> None:
    """Start the explorer.

    Example: paradigmata serve --port 8080
    """
    run(host, port, workers)
