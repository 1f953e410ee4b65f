"""Who may use a server: accounts, passwords, and the tokens that browsers and scripts carry."""

import hashlib
import secrets
import time
import unicodedata
from contextlib import suppress

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError, NotFoundError
from paradigmata.store import accounts
from paradigmata.store.accounts import Account
from paradigmata.workspace.workspace import Workspace, checked_name

ATTEMPTS, PAUSE = 5, 60  # after this many wrong passwords, one attempt for each so many seconds
SESSION = 30 * 24 * 3600
SHORTEST_PASSWORD = 10

_hasher = PasswordHasher()


def every_account(workspace: Workspace) -> list[Account]:
    with workspace.database.reading() as connection:
        return accounts.every(connection)


def existing(workspace: Workspace, name: str) -> str:
    if all(account.name != matching_form(name) for account in every_account(workspace)):
        raise NotFoundError(f"There is no account named “{name}”.")
    return matching_form(name)


def _hashed(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise InputError(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    return _hasher.hash(unicodedata.normalize("NFC", password))


def add_account(workspace: Workspace, name: str, password: str, is_admin: bool) -> None:
    account = Account(checked_name(name, "an account"), is_admin)
    stored = _hashed(password)
    with workspace.database.alone("accounts") as connection:
        if any(other.name == account.name for other in accounts.every(connection)):
            raise InputError(f"There is an account named “{account.name}” already.")
        accounts.add(connection, account, stored)


def set_password(workspace: Workspace, name: str, password: str) -> None:
    name = existing(workspace, name)
    stored = _hashed(password)
    with workspace.database.writing() as connection:
        accounts.set_password(connection, name, stored)


def remove_account(workspace: Workspace, name: str) -> None:
    name = existing(workspace, name)
    with workspace.database.writing() as connection:
        accounts.remove(connection, name)


def new_token(workspace: Workspace, name: str, lifetime: float | None = None) -> str:
    name = existing(workspace, name)
    token = secrets.token_urlsafe(32)
    expires = None if lifetime is None else time.time() + lifetime
    with workspace.database.writing() as connection:
        accounts.add_token(connection, name, _token_hash(token), expires)
    return token


def log_in(workspace: Workspace, name: str, password: str) -> str:
    """A session's token. A refusal looks the same, and takes as long, whether or not the account exists."""
    name = checked_name(name, "an account")
    password = unicodedata.normalize("NFC", password)
    with workspace.database.writing() as connection:
        stored = accounts.begin_attempt(connection, name, ATTEMPTS, PAUSE)
    if stored is None:
        _hasher.hash(password)
    else:
        with suppress(VerificationError):
            _hasher.verify(stored, password)
            with workspace.database.writing() as connection:
                accounts.forgive(connection, name)
            return new_token(workspace, name, SESSION)
    raise InputError(
        f"The name or the password is wrong. After {ATTEMPTS} wrong passwords, an account takes one try a minute."
    )


def log_out(workspace: Workspace, token: str) -> None:
    with workspace.database.writing() as connection:
        accounts.remove_token(connection, _token_hash(token))


def account_of(workspace: Workspace, token: str) -> Account | None:
    with workspace.database.reading() as connection:
        return accounts.holder(connection, _token_hash(token))


def _token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
