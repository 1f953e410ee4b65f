"""The database's tables. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from paradigmata.store.any_text import AnyText

metadata = MetaData()


def _corpus_table(name: str, *parts: Column[object] | UniqueConstraint | Index) -> Table:
    """A table whose rows go when their corpus does. Ids are never reused, so they tell what came first."""
    owner = Column("corpus_id", Integer, ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False)
    return Table(name, metadata, Column("id", Integer, primary_key=True), owner, *parts, sqlite_autoincrement=True)


def _required(name: str, kind: type = AnyText) -> Column[object]:
    return Column(name, kind, nullable=False)


def _item_columns() -> list[Column[object]]:
    """A sentence or, with a source, a pair. `origin` holds the equation that gave it."""
    texts = [_required(name) for name in ("language", "text", "source_language", "source_text")]
    return [_required("digest", BigInteger), *texts, _required("origin", JSON)]


milestones = Table("milestones", metadata, Column("name", Text, primary_key=True))

corpora = Table(
    "corpora",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", AnyText, nullable=False, unique=True),
    _required("identity"),  # random: names all that is made from the corpus, and outlasts a rename
    _required("credit"),
    _required("languages", JSON),  # [[tag, number of distinct sentences], …]
    _required("size", Integer),
    _required("revision", Integer),  # rises with each import
    _required("verdict_revision", Integer),  # rises with each change to its verdicts
    Column("reference_id", Integer),  # another corpus, which serves as evidence for this one
    sqlite_autoincrement=True,
)

rows = _corpus_table(
    "rows",
    _required("digest", BigInteger),  # of the languages and matching forms, and any lemma and features
    _required("texts", Text),  # JSON: {tag: sentence as given}
    _required("credit"),
    _required("occurrences", Integer),  # in all the files that were imported
    _required("revision", Integer),  # of the latest import that held the row
    Column("lemma", AnyText, nullable=False, server_default=""),
    Column("features", AnyText, nullable=False, server_default=""),
    Column("notes", AnyText, nullable=False, server_default=""),
    Column("frequency", BigInteger),  # the sum of the counts that files gave it
    UniqueConstraint("corpus_id", "digest", name="one_copy_of_a_row"),
    Index("rows_in_order", "corpus_id", "id"),
)

imported_files = _corpus_table(
    "imported_files",
    _required("fingerprint", BigInteger),  # the sum of its rows' digests, or a checksum of its bytes
    UniqueConstraint("corpus_id", "fingerprint", name="one_import_of_a_file"),
)

verdicts = _corpus_table(
    "verdicts",
    *_item_columns(),
    _required("reviewer"),
    _required("verdict"),
    _required("correction"),
    Column("time", DateTime, nullable=False),  # UTC
    _required("settles", Boolean),
    _required("since", Integer),  # the verdict revision at which it was given
    Column("until", Integer),  # and the one at which it was replaced or taken back
    Column("batch", AnyText),  # the sender's name for the verdicts that came together
    Column("sender", AnyText),  # the browser that they came from
    _required("is_void", Boolean),  # given before schema 0003, and taken back under today's rules: only listed
    *(Index(f"verdicts_by_{column}", "corpus_id", column) for column in ("digest", "since", "until", "batch")),
)

queue = _corpus_table(
    "queue",
    *_item_columns(),
    _required("confidence", Float),
    UniqueConstraint("corpus_id", "digest", name="one_place_in_the_queue"),
)

saved_tables = _corpus_table(
    "saved_tables",
    _required("name"),
    _required("language"),
    _required("seed"),
    _required("content", JSON),
    Column("time", DateTime, nullable=False),
    Column("owner", AnyText),  # the account that saved it; with none, it belongs to the administrators
)

accounts = Table(
    "accounts",
    metadata,
    Column("name", Text, primary_key=True),
    _required("password"),  # an Argon2 hash
    _required("is_admin", Boolean),
    _required("failures", Integer),  # wrong passwords in a row
    _required("last_attempt", Float),  # in seconds since 1970
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("account", Text, ForeignKey("accounts.name", ondelete="CASCADE"), nullable=False),
    Column("expires", Float),  # a browser's does; a script's does not
)
