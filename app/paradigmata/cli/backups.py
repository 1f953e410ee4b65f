"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from paradigmata.cli.terminal import confirm, progress, say
lazy from paradigmata.workspace.admin import accounts, backups
lazy from paradigmata.workspace.workspace import Workspace

app = typer.Typer()


@app.command()
def backup(file: Path) -> None:
    """Write all corpora, verdicts, tables and accounts to a new file. A server may go on running.

    Example: paradigmata backup monday.backup
    """
    opened = Workspace()
    with progress("Backing up"):
        backups.back_up(opened, file)
    say(f"Backed up {opened.database.place} ({backups.summary(opened)}).")


@app.command()
def restore(file: Path, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False) -> None:
    """Replace the whole database with a backup, from SQLite or PostgreSQL. A server may go on running.

    Example: paradigmata restore monday.backup
    """
    opened = Workspace()
    if (opened.corpora() or accounts.every_account(opened)) and not yes:
        confirm("This replaces every corpus, verdict and account that the database holds now.")
    with progress("Restoring"):
        backups.restore(opened, file)
    say(f"Restored ({backups.summary(opened)}).")
