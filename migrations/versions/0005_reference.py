"""The corpus that each corpus takes as further evidence."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("corpora", sa.Column("reference_id", sa.Integer))
