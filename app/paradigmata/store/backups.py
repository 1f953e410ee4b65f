"""The whole database as lines of JSON, which either kind of database can read back."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import Connection, DateTime, MetaData, Table, func, insert, select

from paradigmata.errors import InputError
from paradigmata.store.any_text import AnyText
from paradigmata.store.corpora import renew_identities
from paradigmata.store.database import Database, known_revisions, upgrade
from paradigmata.store.schema import metadata

FORMAT = "Paradigmata backup"


def dump(database: Database) -> Iterator[bytes]:
    """A header, batches of rows, and a last line that shows that nothing was cut."""
    yield orjson.dumps({"format": FORMAT, "schema": known_revisions()[-1]})
    with database.snapshot() as connection:
        for table in metadata.sorted_tables:
            columns = [str(column.name) for column in table.columns]
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=2000)
            for batch in connection.execute(query).partitions():
                yield orjson.dumps({"table": table.name, "columns": columns, "rows": list(map(tuple, batch))})
    yield orjson.dumps({"end": True})


def load(database: Database, lines: Iterator[bytes]) -> None:
    """Replace all that the database holds, in one transaction. An older backup is loaded, then migrated."""
    records = map(orjson.loads, lines)
    header = next(records, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError("That is not a backup of Paradigmata.")
    if header["schema"] not in known_revisions():
        raise InputError("The backup was made by a newer Paradigmata. Upgrade this one to restore it.")
    with database.alone("migrations") as connection:
        tables = _start_again(connection, header["schema"])
        for record in records:
            if record.get("end"):
                break
            table = tables[record["table"]]
            connection.execute(insert(table), [_restored(table, record["columns"], row) for row in record["rows"]])
        else:
            raise InputError("The backup is cut short.")
        if connection.dialect.name == "postgresql":
            for table in tables.values():
                _continue_ids(connection, table)
        upgrade(connection, "head")
        renew_identities(connection)


def _start_again(connection: Connection, revision: str) -> Mapping[str, Table]:
    """Empty tables, as they were at that revision of the schema."""
    metadata.drop_all(connection)
    Table("alembic_version", MetaData()).drop(connection)
    upgrade(connection, revision)
    then = MetaData()
    then.reflect(connection)
    for table in metadata.tables.values():
        for column in table.columns:
            if (
                isinstance(column.type, AnyText)
                and table.name in then.tables
                and column.name in then.tables[table.name].c
            ):
                then.tables[table.name].c[column.name].type = AnyText()
    return then.tables


def _restored(table: Table, columns: list[str], row: list[Any]) -> dict[str, Any]:
    return {
        name: datetime.fromisoformat(value) if isinstance(table.c[name].type, DateTime) else value
        for name, value in zip(columns, row, strict=True)
    }


def _continue_ids(connection: Connection, table: Table) -> None:
    """PostgreSQL does not notice ids that were given to it."""
    if "id" in table.c:
        sequence = func.pg_get_serial_sequence(f'"{table.name}"', "id")
        next_id = select(func.coalesce(func.max(table.c.id), 0) + 1).scalar_subquery()
        connection.execute(select(func.setval(sequence, next_id, False)))
