"""The temporary tables in which a connection works out one change."""

from sqlalchemy import Column, Index, Integer, Table, Text

from annotator.store.tables import Sort, metadata


def _scratch_table(name: str, *parts: Column[int] | Column[str] | Index) -> Table:
    return Table(name, metadata, *parts, prefixes=["TEMPORARY"], info={"sort": Sort.SCRATCH})


# What the change is about to write. `seen` lists the facts that it replaces, and is null if it replaces them all.
intent = _scratch_table(
    "intent",
    *(Column(name, Text) for name in ("kind", "subject", "key", "owner", "value", "seen")),
    Column("paper", Integer),
    Index("intent_key", "key"),  # or each of many tags in one change would read the writes of all the others
)
# The papers whose derived rows the change has made out of date.
stale = _scratch_table("stale", Column("paper", Integer, primary_key=True))
# The records that may belong to another paper now, or whose paper may have come, gone or been corrected.
moved = _scratch_table("moved", Column("record", Integer, primary_key=True))
# The texts that have yet to enter the full-text indexes.
unindexed = _scratch_table(
    "unindexed",
    Column("n", Integer, primary_key=True),
    *(Column(name, Text) for name in ("title", "abstract", "authors")),
)

TABLES = (intent, stale, moved, unindexed)
