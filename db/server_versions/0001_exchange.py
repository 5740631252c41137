"""The tables of a server. Its views, policies and roles are installed from the list of kinds, never migrated."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_SCHEMA = "annotator"


def _keys(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, primary_key=True) for name in names]


def _required(type_: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name in names]


def _login() -> sa.Column[str]:
    return sa.Column("login", sa.Text, nullable=False, server_default=sa.text("CURRENT_USER"))


def _create(name: str, *parts: Any, indexed: tuple[str, ...] = ()) -> None:
    op.create_table(name, *parts, schema=_SCHEMA)
    for column in indexed:
        op.create_index(f"{name}_{column}", name, [column], schema=_SCHEMA)


def upgrade() -> None:
    _create(
        "project",
        *_keys("id"),
        *_required(sa.Text, "roles", "rules", "rules_version", "oldest_reader", "round"),
        *_required(sa.Boolean, "to_everyone", "hides_authors", "masked"),
        *_required(sa.BigInteger, "publication"),
    )
    _create("login", *_keys("name"), *_required(sa.Text, "reviewer"), *_required(sa.Boolean, "is_chair", "is_revoked"))
    _create("person", *_keys("id"), *_required(sa.Text, "present", "name"))
    _create("record", *_keys("id"), *_required(sa.Text, "fields"))
    _create("authors", *_keys("record"), *_required(sa.Text, "authors"))
    _create("source", *_keys("id"), *_required(sa.Text, "fields"))
    _create(
        "sighting",
        *_keys("source"),
        sa.Column("position", sa.Integer, primary_key=True),
        *_required(sa.Text, "record", "own_id", "plain_id"),
        *_required(sa.ARRAY(sa.Text), "columns", "cells"),
        indexed=("record",),
    )
    _create(
        "change",
        *_keys("id"),
        *_required(sa.Text, "author", "label"),
        sa.CheckConstraint("length(label) <= 2000", name="change_size"),
    )
    _create(
        "fact",
        *_keys("id"),
        *_required(sa.Text, "change", "author", "time", "mark", "kind", "subject", "key", "owner"),
        sa.Column("value", sa.Text),
        *_required(sa.ARRAY(sa.Text), "replaces"),
        _login(),
        sa.Column("xid", sa.BigInteger, nullable=False, server_default=sa.text("pg_current_xact_id()::text::bigint")),
        sa.Column("n", sa.BigInteger, sa.Identity(always=True)),
        sa.CheckConstraint(
            "length(id || change || author || time || mark || kind || subject || key || owner) <= 600 "
            "AND octet_length(value) <= 20000000 AND length(replaces::text) <= 100000",
            name="fact_size",
        ),
        indexed=("subject", "key", "owner", "kind", "xid"),
    )
    _create(
        "offer",
        *_keys("reviewer", "record"),
        *_required(sa.Text, "paper", "short_id"),
        *_required(sa.Boolean, "read", "asked", "named", "sourceless", "unblinded"),
        *_required(sa.ARRAY(sa.Text), "pdfs", "discussed", "silenced"),
    )
    _create("listing", *_keys("reviewer", "name"), *_required(sa.Text, "digest"), *_required(sa.ARRAY(sa.Text), "ids"))
    _create(
        "pdf",
        *_keys("digest"),
        sa.Column("masked", sa.Boolean, primary_key=True),
        *_required(sa.LargeBinary, "data"),
        _login(),
        sa.CheckConstraint("masked OR digest = encode(sha256(data), 'hex')", name="pdf_is_what_it_says"),
    )
