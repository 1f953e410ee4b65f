"""Each row's lemma, features, count and notes."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("lemma", "features", "notes"):
        op.add_column("rows", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column("rows", sa.Column("frequency", sa.BigInteger))
