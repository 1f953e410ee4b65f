"""What has been done once for a database, and must not be done again."""

from sqlalchemy import Connection, select

from paradigmata.store.database import upsert
from paradigmata.store.schema import milestones


def has_reached(connection: Connection, milestone: str) -> bool:
    return connection.scalar(select(milestones).filter_by(name=milestone)) is not None


def reach(connection: Connection, milestone: str) -> None:
    connection.execute(upsert(connection, milestones).values(name=milestone).on_conflict_do_nothing())
