"""Opening the database, bringing it up to date, and transactions."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from typing import Any, cast

from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
lazy from alembic import command, config

from paradigmata.errors import InputError, StorageError
from paradigmata.resources import resource

WAIT_FOR_LOCK = 20  # seconds


class Database:
    def __init__(self, url: str | URL) -> None:
        try:
            self.engine = create_engine(
                url, pool_size=10, max_overflow=40, pool_pre_ping=not str(url).startswith("sqlite")
            )
        except (ArgumentError, ImportError) as error:
            raise InputError(f"PARADIGMATA_DATABASE_URL cannot be used: {error}") from None
        self.place = self.engine.url.render_as_string(hide_password=True)
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        if self._is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            # SQLite reports a damaged file as a bare DatabaseError.
            if isinstance(error, OperationalError) or type(error).__name__ == "DatabaseError":
                advice = "" if isinstance(error, OperationalError) else " Move that file away, then restore a backup."
                raise StorageError(
                    f"The database at {self.place} cannot be used just now: {error.orig}.{advice}"
                ) from error
            raise

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction: all of it is kept, or none."""
        with self.reading() as connection:
            if self._is_sqlite:
                # Taking the lock first makes SQLite wait for it, and not fail halfway.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see the database as it was at one moment."""
        with self.reading() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self._is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    @contextmanager
    def alone(self, name: str) -> Iterator[Connection]:
        """A transaction that no other of the same name overlaps, in any process."""
        with self.writing() as connection:
            if not self._is_sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": digest(name)})
            yield connection

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.reading() as connection:
            versioned = inspect(connection).has_table("alembic_version")
            current = connection.scalar(text("SELECT version_num FROM alembic_version")) if versioned else None
        if current and current not in known_revisions():
            raise StorageError("The database was made by a newer Paradigmata. Upgrade this one to open it.")
        if current != known_revisions()[-1]:
            with self.alone("migrations") as connection:
                upgrade(connection, "head")


def known_revisions() -> list[str]:
    return sorted(path.name.split("_")[0] for path in resource("migrations").glob("versions/*.py"))


def upgrade(connection: Connection, revision: str) -> None:
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
    command.upgrade(settings, revision)


def _prepare_sqlite(connection: Any, _: object) -> None:
    for pragma in (f"busy_timeout={WAIT_FOR_LOCK * 1000}", "journal_mode=WAL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def upsert(connection: Connection, table: Table) -> sqlite.Insert:
    """An INSERT that takes ON CONFLICT, which the two dialects offer alike. The one not in use is not imported."""
    return cast(sqlite.Insert, import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table))


def digest(*parts: str) -> int:
    """A signed 64-bit name for some texts. It is stored, so it must never change."""
    return int.from_bytes(hashlib.blake2b("\n".join(parts).encode(), digest_size=8).digest(), signed=True)


def now() -> datetime:
    """As times are stored: in UTC, with no zone."""
    return datetime.now(UTC).replace(tzinfo=None)
