"""The server's tables. The migrations in db/server_versions create them; a test keeps the two alike.

Text of people's own is kept as JSON, in which any character can be stored.
"""

from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

SCHEMA = "annotator"
REVISION = "0001"
LONGEST_LABEL = 2000
metadata = MetaData(schema=SCHEMA)


def _keys(*names: str) -> list[Column[str]]:
    return [Column(name, Text, primary_key=True) for name in names]


def _required(type_: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, type_, nullable=False) for name in names]


def _login() -> Column[str]:
    """Nobody but the owner may give this column, so it says who wrote the row."""
    return Column("login", Text, nullable=False, server_default=text("CURRENT_USER"))


# The one row that says whose server this is. `roles` starts the names of its roles, and `rules` is the digest of the
# policies that `rules_version` of the program installed. `publication` rises whenever a chair changes any table but
# `fact`, `change` and `pdf`.
project = Table(
    "project",
    metadata,
    *_keys("id"),
    *_required(Text, "roles", "rules", "rules_version", "oldest_reader", "round"),
    *_required(Boolean, "to_everyone", "hides_authors", "masked"),
    *_required(BigInteger, "publication"),
)

# Who is who. A login is a role of PostgreSQL's, and stands for the reviewer who has that id among theirs.
login = Table(
    "login", metadata, *_keys("name"), *_required(Text, "reviewer"), *_required(Boolean, "is_chair", "is_revoked")
)
person = Table("person", metadata, *_keys("id"), *_required(Text, "present", "name"))

# What was imported. A record's `fields` lack its authors. Each of a sighting's `cells` is in one of its `columns`, and
# its `plain_id` is the `own_id` unless that has room for a name.
record = Table("record", metadata, *_keys("id"), *_required(Text, "fields"))
authors = Table("authors", metadata, *_keys("record"), *_required(Text, "authors"))
source = Table("source", metadata, *_keys("id"), *_required(Text, "fields"))
sighting = Table(
    "sighting",
    metadata,
    *_keys("source"),
    Column("position", Integer, primary_key=True),
    *_required(Text, "record", "own_id", "plain_id"),
    *_required(ARRAY(Text), "columns", "cells"),
    Index("sighting_record", "record"),
)

# What people did. A label may speak of other people, so a fact repeats what everyone may know of its change: its
# `author`, its `time`, and the `mark` of an undo. `xid` is the transaction that added it, and `n` its order.
change = Table(
    "change",
    metadata,
    *_keys("id"),
    *_required(Text, "author", "label"),
    CheckConstraint(f"length(label) <= {LONGEST_LABEL}", name="change_size"),
)
fact = Table(
    "fact",
    metadata,
    *_keys("id"),
    *_required(Text, "change", "author", "time", "mark", "kind", "subject", "key", "owner"),
    Column("value", Text),
    *_required(ARRAY(Text), "replaces"),
    _login(),
    Column("xid", BigInteger, nullable=False, server_default=text("pg_current_xact_id()::text::bigint")),
    Column("n", BigInteger, Identity(always=True)),
    CheckConstraint(
        "length(id || change || author || time || mark || kind || subject || key || owner) <= 600 "
        "AND octet_length(value) <= 20000000 AND length(replaces::text) <= 100000",
        name="fact_size",
    ),
    Index("fact_subject", "subject"),
    Index("fact_key", "key"),
    Index("fact_owner", "owner"),
    Index("fact_kind", "kind"),
    Index("fact_xid", "xid"),
)

# What chairs publish: the fields of `offers.Offer`, and the ids of each `Listing`. An empty reviewer is everyone.
# The listing that is called `OFFERS` has no ids, and its digest is that of the reviewer's offers.
offer = Table(
    "offer",
    metadata,
    *_keys("reviewer", "record"),
    *_required(Text, "paper", "short_id"),
    *_required(Boolean, "read", "asked", "named", "sourceless", "unblinded"),
    *_required(ARRAY(Text), "pdfs", "discussed", "silenced"),
)
listing = Table(
    "listing", metadata, *_keys("reviewer", "name"), *_required(Text, "digest"), *_required(ARRAY(Text), "ids")
)
OFFERS = "offers"
COLUMNS = "columns"

# A `masked` PDF was rewritten without its metadata, so its bytes are not those of its digest.
pdf = Table(
    "pdf",
    metadata,
    *_keys("digest"),
    Column("masked", Boolean, primary_key=True),
    *_required(LargeBinary, "data"),
    _login(),
    CheckConstraint("masked OR digest = encode(sha256(data), 'hex')", name="pdf_is_what_it_says"),
)
