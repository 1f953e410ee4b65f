"""Accounts and their tokens."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, update

from paradigmata.store.schema import accounts, tokens


class Account(NamedTuple):
    name: str
    is_admin: bool


def every(connection: Connection) -> list[Account]:
    query = select(accounts.c.name, accounts.c.is_admin).order_by("name")
    return list(map(Account._make, connection.execute(query)))


def add(connection: Connection, account: Account, password_hash: str) -> None:
    connection.execute(insert(accounts).values(**account._asdict(), password=password_hash, failures=0, last_attempt=0))


def set_password(connection: Connection, name: str, password_hash: str) -> None:
    """It ends the account's sessions and tokens too."""
    connection.execute(update(accounts).filter_by(name=name).values(password=password_hash, failures=0))
    connection.execute(delete(tokens).filter_by(account=name))


def remove(connection: Connection, name: str) -> None:
    connection.execute(delete(accounts).filter_by(name=name))


def begin_attempt(connection: Connection, name: str, most: int, pause: float) -> str | None:
    """Count an attempt as failed, and give the password's hash; or None, with no such account or no attempt left."""
    now = time.time()
    allowed = or_(accounts.c.failures < most, accounts.c.last_attempt < now - pause)
    account = update(accounts).filter_by(name=name).where(allowed)
    attempt = account.values(failures=accounts.c.failures + 1, last_attempt=now)
    stored: str | None = connection.scalar(attempt.returning(accounts.c.password))
    return stored


def forgive(connection: Connection, name: str) -> None:
    connection.execute(update(accounts).filter_by(name=name).values(failures=0))


def add_token(connection: Connection, name: str, token_hash: str, expires: float | None) -> None:
    connection.execute(delete(tokens).where(tokens.c.expires < time.time()))
    connection.execute(insert(tokens).values(hash=token_hash, account=name, expires=expires))


def remove_token(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(tokens).filter_by(hash=token_hash))


def holder(connection: Connection, token_hash: str) -> Account | None:
    valid = or_(tokens.c.expires.is_(None), tokens.c.expires > time.time())
    query = select(accounts.c.name, accounts.c.is_admin).join(tokens).where(tokens.c.hash == token_hash, valid)
    row = connection.execute(query).first()
    return Account(*row) if row else None
