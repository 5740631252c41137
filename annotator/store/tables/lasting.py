"""The lasting tables. The migrations in db/ create them; a test keeps the two alike.

In every table `n` is a number local to this file, and `id` is the same in every copy.
"""

from sqlalchemy import Column, Float, ForeignKey, Index, Integer, LargeBinary, Table, Text, text
from sqlalchemy.schema import SchemaItem

from annotator.store.tables import Sort, metadata


def _lasting_table(name: str, *parts: SchemaItem, with_rowid: bool = True) -> Table:
    return Table(name, metadata, *parts, info={"sort": Sort.LASTING}, sqlite_with_rowid=with_rowid)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


# What was imported. These tables travel between copies.
record = _lasting_table(
    "record",
    Column("n", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("year", Integer),
    *_texts("title", "authors", "venue", "volume", "issue", "pages", "doi", "url", "abstract"),
)
source = _lasting_table(
    "source",
    Column("n", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    *_texts("format", "options", "heading"),
)
sighting = _lasting_table(
    "sighting",
    Column("source", Integer, ForeignKey("source.n"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("record", Integer, ForeignKey("record.n"), nullable=False),
    *_texts("source_id", "extra"),
    Index("sighting_record", "record"),
    with_rowid=False,
)

# What people did. These tables travel too, and rows are only ever added to them.
change = _lasting_table(
    "change",
    Column("n", Integer, primary_key=True),
    Column("id", LargeBinary, nullable=False, unique=True),
    *_texts("reviewer", "label", "time"),
)
fact = _lasting_table(
    "fact",
    Column("n", Integer, primary_key=True),
    Column("id", LargeBinary, nullable=False, unique=True),
    Column("change", Integer, ForeignKey("change.n"), nullable=False),
    *_texts("kind", "subject", "key", "owner"),
    Column("value", Text),
    Index("fact_change", "change"),
    Index("fact_subject", "subject"),
    Index("fact_other_record", "key", sqlite_where=text("kind IN ('match', 'link')")),
)
replaces = _lasting_table(
    "replaces",
    Column("new", Integer, ForeignKey("fact.n"), primary_key=True),
    Column("old", Integer, ForeignKey("fact.n"), primary_key=True),
    Index("replaces_old", "old"),
    with_rowid=False,
)

# What belongs to this copy only.
local = _lasting_table("local", Column("key", Text, primary_key=True), *_texts("value"))
undo_step = _lasting_table(
    "undo_step",
    Column("n", Integer, primary_key=True),
    *_texts("reviewer", "side", "label"),
    Column("change", Integer, ForeignKey("change.n"), nullable=False),
    Index("undo_step_side", "side", "reviewer"),
)
draft = _lasting_table(
    "draft",
    Column("id", Text, primary_key=True),
    *_texts("record", "reviewer", "seen"),
    Column("text", Text),
    Column("touched", Float, nullable=False),
)
staging = _lasting_table(
    "staging",
    Column("source", Integer, ForeignKey("source.n"), primary_key=True),
    Column("touched", Float, nullable=False),
)
