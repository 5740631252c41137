"""The lasting tables. The migrations in db/ create them; a test keeps the two alike.

In every table `n` is a number local to this file, and `id` is the same in every copy.
"""

from sqlalchemy import Column, Float, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text, text

lasting = MetaData()


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


# Immutable; these travel between copies.
record = Table(
    "record",
    lasting,
    Column("n", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("year", Integer),
    *_texts("title", "authors", "venue", "volume", "issue", "pages", "doi", "url", "abstract"),
)
source = Table(
    "source",
    lasting,
    Column("n", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    *_texts("format", "options", "heading"),
)
sighting = Table(
    "sighting",
    lasting,
    Column("source", Integer, ForeignKey("source.n"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("record", Integer, ForeignKey("record.n"), nullable=False),
    *_texts("source_id", "extra"),
    Index("sighting_record", "record"),
    sqlite_with_rowid=False,
)

# Append-only; these travel too.
change = Table(
    "change",
    lasting,
    Column("n", Integer, primary_key=True),
    Column("id", LargeBinary, nullable=False, unique=True),
    *_texts("reviewer", "label", "time"),
)
fact = Table(
    "fact",
    lasting,
    Column("n", Integer, primary_key=True),
    Column("id", LargeBinary, nullable=False, unique=True),
    Column("change", Integer, ForeignKey("change.n"), nullable=False),
    *_texts("kind", "subject", "key", "owner"),
    Column("value", Text),
    Index("fact_change", "change"),
    Index("fact_subject", "subject"),
    Index("fact_other_record", "key", sqlite_where=text("kind IN ('match', 'link')")),
)
replaces = Table(
    "replaces",
    lasting,
    Column("new", Integer, ForeignKey("fact.n"), primary_key=True),
    Column("old", Integer, ForeignKey("fact.n"), primary_key=True),
    Index("replaces_old", "old"),
    sqlite_with_rowid=False,
)

# This copy only.
local = Table("local", lasting, Column("key", Text, primary_key=True), *_texts("value"))
undo_step = Table(
    "undo_step",
    lasting,
    Column("n", Integer, primary_key=True),
    *_texts("reviewer", "side", "label"),
    Column("change", Integer, ForeignKey("change.n"), nullable=False),
    Index("undo_step_side", "side", "reviewer"),
)
draft = Table(
    "draft",
    lasting,
    Column("id", Text, primary_key=True),
    *_texts("record", "reviewer", "seen"),
    Column("text", Text),
    Column("touched", Float, nullable=False),
)
staging = Table(
    "staging",
    lasting,
    Column("source", Integer, ForeignKey("source.n"), primary_key=True),
    Column("touched", Float, nullable=False),
)
