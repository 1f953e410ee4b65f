"""Keeping a SQLite database whole in its one file, and readable when its disk is full.

It has a write-ahead log, so that reading never waits for writing. See https://sqlite.org/wal.html.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import Connection, Engine, event

WAIT_FOR_LOCK = 20  # seconds

_PRAGMAS = (
    "journal_mode=WAL",
    "foreign_keys=ON",
    "secure_delete=ON",  # so that a deleted corpus leaves no text in the free pages
    f"journal_size_limit={4 << 20}",  # an import makes the log as large as itself
)


class SqliteFile:
    def __init__(self, engine: Engine) -> None:
        self.is_behind = False  # whether the log holds changes that the file lacks
        self._is_read_only = False
        self._engine = engine
        event.listen(engine, "do_connect", self._connect)

    def checkpoint(self, connection: Connection, mode: Literal["PASSIVE", "TRUNCATE"] = "PASSIVE") -> None:
        """Copy the log into the file, so that the file alone is whole even if this process is killed.

        A reader in mid-query or a full disk can prevent that. The log then keeps the changes until the next try.
        """
        self.is_behind = True
        driver: Any = connection.connection.driver_connection
        with suppress(sqlite3.OperationalError):
            is_blocked, in_log, copied = driver.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            self.is_behind = bool(is_blocked) or copied < in_log

    def reopen_if_read_only(self) -> None:
        """There may be room again by now."""
        if self._is_read_only:
            self._is_read_only = False
            self._engine.dispose()

    def _connect(self, dialect: object, record: object, arguments: list[str], options: object) -> sqlite3.Connection:
        path = Path(arguments[0])
        try:
            return _open(path, "")
        except sqlite3.OperationalError as error:
            cannot_write = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if error.sqlite_errorcode & 0xFF not in cannot_write or not path.exists():
                raise
        # Even a reader makes an index of the log, on disk. These options keep it in memory, or do without a log.
        self._is_read_only = True
        has_log = Path(f"{path}-wal").exists()
        return _open(path, "mode=ro&readonly_shm=1" if has_log else "immutable=1")


def _open(path: Path, options: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{options}"
    connection = sqlite3.connect(address, timeout=WAIT_FOR_LOCK, uri=True, check_same_thread=False)
    try:
        for pragma in () if options else _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("SELECT count(*) FROM sqlite_schema").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection
