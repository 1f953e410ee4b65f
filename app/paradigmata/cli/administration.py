"""`account …`, `backup` and `restore`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from paradigmata.cli.common import confirm, progress, say, workspace

app = typer.Typer()
accounts = typer.Typer(help="Manage the accounts of a server that asks for a login.", no_args_is_help=True)


def _password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


@accounts.command()
def add(
    name: str, admin: Annotated[bool, typer.Option("--admin", help="It may import and delete corpora.")] = False
) -> None:
    """Make an account. The password is asked for, or is the first line of stdin.

    Example: paradigmata account add Ann --admin
    """
    from paradigmata.workspace import access

    access.add_account(workspace(), name, _password(), admin)
    say(f"Added {name}.")


@accounts.command("list")
def list_accounts() -> None:
    """List the accounts.

    Example: paradigmata account list
    """
    from paradigmata.workspace import access

    for name, is_admin in access.every_account(workspace()):
        print(f"{name}\t{'administrator' if is_admin else 'reviewer'}")


@accounts.command()
def password(name: str) -> None:
    """Set a new password, and end the account's sessions and tokens.

    Example: paradigmata account password Ann
    """
    from paradigmata.workspace import access

    access.set_password(workspace(), name, _password())


@accounts.command()
def token(name: str) -> None:
    """Print a new token, which a script sends as "Authorization: Bearer TOKEN".

    Example: paradigmata account token Ann
    """
    from paradigmata.workspace import access

    print(access.new_token(workspace(), name))


@accounts.command()
def remove(name: str) -> None:
    """Delete an account. Its verdicts stay.

    Example: paradigmata account remove Ann
    """
    from paradigmata.workspace import access

    access.remove_account(workspace(), name)


@app.command()
def backup(file: Path) -> None:
    """Write all corpora, verdicts, tables and accounts to a new file. A server may go on running.

    Example: paradigmata backup monday.backup
    """
    from paradigmata.workspace.backups import back_up

    with progress("Backing up"):
        back_up(workspace(), file)


@app.command()
def restore(file: Path, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False) -> None:
    """Replace the whole database with a backup, from SQLite or PostgreSQL. Stop any server first.

    Example: paradigmata restore monday.backup
    """
    from paradigmata.workspace import access, backups
    from paradigmata.workspace.workspace import Workspace

    opened = Workspace()
    if (opened.corpora() or access.every_account(opened)) and not yes:
        confirm("This replaces every corpus, verdict and account that the database holds now.")
    with progress("Restoring"):
        backups.restore(opened, file)
