"""`account …`."""

import sys
from typing import Annotated

import typer

from paradigmata.cli.inputs import workspace
from paradigmata.cli.terminal import say
lazy from paradigmata.workspace.admin import accounts

app = typer.Typer(help="Manage the accounts of a server that asks for a login.", no_args_is_help=True)


def _password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


@app.command()
def add(
    name: str,
    admin: Annotated[
        bool, typer.Option("--admin", help="It may import and delete corpora, and settle disputes.")
    ] = False,
) -> None:
    """Make an account. Its password, of ten characters or more, is asked for, or is the first line of stdin.

    Example: paradigmata account add Ann --admin
    """
    accounts.add_account(workspace(), name, _password(), admin)
    say(f"Added {name}.")


@app.command("list")
def list_accounts() -> None:
    """List the accounts.

    Example: paradigmata account list
    """
    for name, is_admin in accounts.every_account(workspace()):
        print(f"{name}\t{'administrator' if is_admin else 'reviewer'}")


@app.command()
def password(name: str) -> None:
    """Set a new password, and end the account's sessions and tokens.

    Example: paradigmata account password Ann
    """
    accounts.set_password(workspace(), name, _password())


@app.command()
def token(name: str) -> None:
    """Print a new token, which a script sends as "Authorization: Bearer TOKEN".

    Example: paradigmata account token Ann
    """
    print(accounts.new_token(workspace(), name))


@app.command()
def remove(name: str) -> None:
    """Delete an account. Its verdicts stay.

    Example: paradigmata account remove Ann
    """
    accounts.remove_account(workspace(), name)
