"""The whole database as lines of JSON, which either kind of database can read back."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import DateTime, MetaData, Table, func, insert, select

from paradigmata.errors import InputError
from paradigmata.store.database import Database, known_revisions, upgrade
from paradigmata.store.schema import metadata

FORMAT = "Paradigmata backup"


def dump(database: Database) -> Iterator[bytes]:
    """A header, batches of rows, and a last line that shows that nothing was cut."""
    yield orjson.dumps({"format": FORMAT, "schema": known_revisions()[-1]})
    with database.snapshot() as connection:
        for table in metadata.sorted_tables:
            rows = connection.execute(select(table).order_by(*table.primary_key).execution_options(yield_per=2000))
            for batch in rows.partitions():
                yield orjson.dumps(
                    {"table": table.name, "columns": list(map(str, table.c.keys())), "rows": list(map(tuple, batch))}
                )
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
        metadata.drop_all(connection)
        Table("alembic_version", MetaData()).drop(connection)
        upgrade(connection, header["schema"])
        (then := MetaData()).reflect(connection)
        for record in records:
            if record.get("end"):
                break
            table = then.tables[record["table"]]
            connection.execute(insert(table), [_restored(table, record["columns"], row) for row in record["rows"]])
        else:
            raise InputError("The backup is cut short.")
        for table in then.tables.values():
            if connection.dialect.name == "postgresql" and "id" in table.c:
                after = select(func.coalesce(func.max(table.c.id), 0) + 1).scalar_subquery()
                connection.execute(
                    select(func.setval(func.pg_get_serial_sequence(f'"{table.name}"', "id"), after, False))
                )
        upgrade(connection, "head")


def _restored(table: Table, columns: list[str], row: list[Any]) -> dict[str, Any]:
    values = zip(columns, row, strict=True)
    return {
        name: datetime.fromisoformat(value) if isinstance(table.c[name].type, DateTime) else value
        for name, value in values
    }
