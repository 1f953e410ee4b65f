"""Opening the database, bringing it up to date, and transactions."""

import hashlib
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from typing import cast

import orjson
from sqlalchemy import URL, Connection, Table, create_engine, inspect, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
lazy from alembic import command, config

from paradigmata.errors import InputError, StorageError
from paradigmata.resources import resource
from paradigmata.store.sqlite_file import SqliteFile


class Database:
    def __init__(self, url: str | URL) -> None:
        is_sqlite = str(url).startswith("sqlite")
        try:
            self.engine = create_engine(
                url, pool_size=10, max_overflow=40, pool_pre_ping=not is_sqlite, json_deserializer=orjson.loads
            )
        except (ArgumentError, ImportError) as error:
            raise InputError(f"PARADIGMATA_DATABASE_URL cannot be used: {error}") from None
        self.place = self.engine.url.render_as_string(hide_password=True)
        self._file = SqliteFile(self.engine) if is_sqlite else None
        weakref.finalize(self, self.engine.dispose)  # also when the program ends
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
                if self._file and self._file.is_behind:
                    self._file.checkpoint(connection)
        except DBAPIError as error:
            if problem := _problem(error):
                raise StorageError(f"The database at {self.place} {problem}") from error
            raise

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction: all of it is kept, or none."""
        if self._file:
            self._file.reopen_if_read_only()
        with self.reading() as connection:
            if self._file:
                # Taking the lock first makes SQLite wait for it, and not fail halfway.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()
            if self._file:
                self._file.checkpoint(connection)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see the database as it was at one moment."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self._file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection
            connection.rollback()
            if self._file:  # a long read holds up the checkpoints of other processes
                self._file.checkpoint(connection)

    @contextmanager
    def alone(self, name: str) -> Iterator[Connection]:
        """A transaction that no other of the same name overlaps, in any process."""
        with self.writing() as connection:
            if not self._file:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": digest(name)})
            yield connection

    def empty_log(self) -> None:
        """Leave no copy of what was deleted in SQLite's log."""
        if self._file:
            with self.reading() as connection:
                self._file.checkpoint(connection, "TRUNCATE")

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.reading() as connection:
            is_versioned = inspect(connection).has_table("alembic_version")
            current = connection.scalar(text("SELECT version_num FROM alembic_version")) if is_versioned else None
        if current and current not in known_revisions():
            raise StorageError("The database was made by a newer Paradigmata. Upgrade this one to open it.")
        if current != known_revisions()[-1]:
            with self.alone("migrations") as connection:
                upgrade(connection, "head")


def _problem(error: DBAPIError) -> str | None:
    """What to tell the user, if the fault lies with the database and not with the query."""
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return "is busy with a long write, such as an import. Nothing was changed. Try again when that has ended."
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR):
        return f"cannot be written: its disk is full, read-only or failing ({error.orig}). Nothing was changed."
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return f"is damaged: {error.orig}. Move that file away, then restore a backup."
    if isinstance(error, OperationalError):
        return f"cannot be used just now: {error.orig}."
    return None


def known_revisions() -> list[str]:
    return sorted(path.name.split("_")[0] for path in resource("migrations").glob("versions/*.py"))


def upgrade(connection: Connection, revision: str) -> None:
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
    command.upgrade(settings, revision)


def upsert(connection: Connection, table: Table) -> sqlite.Insert:
    """An INSERT that takes ON CONFLICT, which the two dialects offer alike. The one not in use is not imported."""
    dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
    return cast(sqlite.Insert, dialect.insert(table))


def digest(*parts: str) -> int:
    """A signed 64-bit name for some texts. It is stored, so it must never change."""
    return int.from_bytes(hashlib.blake2b("\n".join(parts).encode(), digest_size=8).digest(), signed=True)


def now() -> datetime:
    """As times are stored: in UTC, with no zone."""
    return datetime.now(UTC).replace(tzinfo=None)
