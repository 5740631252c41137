"""The derived tables that several kinds of fact share."""

from collections.abc import Mapping
from enum import IntEnum

from sqlalchemy import BLOB, REAL, Column, Index, Integer, Table, Text, UniqueConstraint, text
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import UserDefinedType

from annotator.store.tables import Sort, metadata

# Raise this when a derived table or anything that fills one (rendering, headings, sketches)
# changes. A file that was derived by another version is rebuilt when it is opened.
VERSION = 18
# The last version that changed how papers and their texts are derived, which is most of a rebuild.
PAPERS_VERSION = 18

ColumnTypes = Mapping[str, type]


class State(IntEnum):
    """Where a paper or a source is."""

    LIBRARY = 0
    TRASH = 1
    ABSENT = 2  # its import is unfinished or was undone


class Awaits(IntEnum):
    """What a paper lacks before a stage can decide it."""

    DECISION = 1
    FULL_TEXT = 2  # which could not be had


class _WholeOrFraction(UserDefinedType[float]):
    """A number that SQLite stores as it was given, so that a bid of 2 is not read back as 2.0."""

    cache_ok = True

    def get_col_spec(self, **options: object) -> str:
        return "BLOB"


def derived_table(name: str, key: ColumnTypes, others: ColumnTypes, *indexes: SchemaItem) -> Table:
    """Declares a derived table from the columns of its primary key, its other columns and its indexes."""
    return Table(
        name,
        metadata,
        *(Column(column, type_, primary_key=column in key) for column, type_ in {**key, **others}.items()),
        *indexes,
        info={"sort": Sort.DERIVED},
        sqlite_with_rowid=list(key.values()) == [Integer],
    )


# The facts that nothing replaces, deletions included.
head = derived_table(
    "head", {"kind": Text, "subject": Text, "key": Text, "owner": Text, "fact": Integer}, {"value": Text}
)

# Tags, reviewers, rounds and saved searches. Those that share a name are `same_as` one of them.
name = derived_table(
    "name",
    {"id": Text},
    {"kind": Text, "same_as": Text, "name": Text, "folded": Text, "listed": Integer, "rank": Integer},
    Index("name_folded", "kind", "folded"),
    Index("name_same_as", "same_as"),
)

# What other derived rows need to know of each round. `place` is its order, and `next_stage` the first stage after it.
# One that `follows` has the papers that earlier rounds include, and it is a stage unless it asks for no rating.
# A round that is not `named` was undone, and is listed only while it has somebody's work.
round_state = derived_table(
    "round_state",
    {"id": Text},
    dict.fromkeys(["place", "named", "follows", "is_stage", "low", "high"], Integer)
    | {"next_stage": Text, "scale": Text},
)

# Your own fields and the questions of forms. `definition` is JSON, and `meaning` the part of it on which the reading
# of values depends. One that is not `named` was undone, and is `listed` only while it has somebody's work.
field_state = derived_table(
    "field_state",
    {"id": Text},
    dict.fromkeys(["place", "named", "listed", "required"], Integer)
    | dict.fromkeys(["round", "definition", "meaning"], Text),
)

# The records of a source's entries in the order of its file, as an array of 32-bit integers.
source_records = derived_table("source_records", {"source": Integer}, {"records": BLOB})

# One column of a source. `cells` is a JSON list of its distinct cells, and `codes` an array that gives for each entry
# the place of its cell in that list, counted from 1, or 0. A column of long texts has neither, and is read from the
# sightings. `profile` is what its type is inferred from.
source_column = derived_table(
    "source_column",
    {"n": Integer},
    {"source": Integer, "name": Text, "place": Integer, "profile": Text, "codes": BLOB, "cells": Text},
    Index("source_column_source", "source"),
)

# The columns of the sources in the library as fields, each with its `definition` in JSON.
column_state = derived_table("column_state", {"id": Text}, {"place": Integer, "definition": Text})

source_state = derived_table("source_state", {"source": Integer}, {"name": Text, "rank": Integer, "state": Integer})

# One row for each record. It is `sourced` if a source in the library has it, and `live` if it is sourced or
# somebody has worked on it.
member = derived_table(
    "member",
    {"record": Integer},
    {"id": Text, "paper": Integer, "position": Integer, "sourced": Integer, "live": Integer},
    UniqueConstraint("id"),
    Index("member_paper", "paper"),
)

# So many entries of a source have consecutive short numbers, or their file's own ids. Imports have their `turn`.
short_id_run = derived_table(
    "short_id_run", dict.fromkeys(["source", "turn", "position", "length", "first"], Integer), {}
)

# The short numbers that each record was given. One that `is_counted` is not from its file.
short_id = derived_table(
    "short_id",
    {"record": Integer, "turn": Integer, "folded": Text},
    {"text": Text, "is_counted": Integer},
    Index("short_id_folded", "folded"),
)

# The fingerprints by which duplicates of a record are looked for.
sketch = derived_table("sketch", {"record": Integer}, {"keys": BLOB})

# Pairs of records. `verdict` is a person's "same" or "different", or the detector's `Verdict`.
link = derived_table(
    "link",
    {"a": Integer, "b": Integer},
    {"verdict": Text, "by_person": Integer, "score": REAL, "reason": Text},
    Index("link_b", "b"),
)

# A paper has the number of its first record. A record whose import is unfinished has none. This table is narrow
# because every search scans it.
paper = derived_table(
    "paper",
    {"n": Integer},
    {"id": Text, "state": Integer, "position": Integer, "records": Integer, "sightings": Integer},
    Index("paper_order", "state", "position", "id"),
)

# How many papers are in the library, and how many in the trash.
census = derived_table("census", {"state": Integer}, {"papers": Integer})

# What a paper shows. `abstract` is null where it is that of its first record, and `text`, its rendering, is null where
# it equals the abstract. So most abstracts are in the file once. `clauses.shown_abstract` and `shown_text` read them.
paper_text = derived_table(
    "paper_text",
    {"n": Integer},
    {
        "year": Integer,
        **dict.fromkeys(["heading", "title", "authors", "venue", "volume", "issue", "pages", "doi", "url"], Text),
        "text": Text,
        "abstract": Text,
    },
    Index("paper_year", "year"),
    Index("paper_untitled", "n", sqlite_where=text("title = ''")),
)

# The papers that have two values in one slot, by the kind of those values.
conflict = derived_table("conflict", {"kind": Text, "paper": Integer}, {})

# The papers of each round that does not have them all. `awaits` is 0, or what keeps that stage from having decided it.
# It is declared here because blinding rests on it.
membership = derived_table(
    "membership",
    {"paper": Integer, "round": Text},
    {"awaits": Integer},
    Index("membership_round", "round"),
    Index("membership_awaiting", "paper", sqlite_where=text("awaits")),
)

# Bids, declined papers and conflicts of interest, by `kind`. The last two bar the paper from the reviewer.
# Renaming a table would make every stored project rebuild, so this one keeps the name that it has in the file.
bid_or_bar = derived_table(
    "stance",
    {"paper": Integer, "reviewer": Text, "kind": Text},
    {"value": _WholeOrFraction},
    Index("stance_barring", "reviewer", sqlite_where=text("kind != 'bid'")),
)
