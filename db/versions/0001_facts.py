"""Records, facts and the tables local to a copy. Derived tables are rebuilt, never migrated."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _numbered(id_type: type[sa.Text] | type[sa.LargeBinary]) -> list[sa.Column[Any]]:
    return [sa.Column("n", sa.Integer, primary_key=True), sa.Column("id", id_type, nullable=False, unique=True)]


def _required(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _reference(name: str, table: str, *, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, sa.ForeignKey(f"{table}.n"), nullable=False, primary_key=key)


def upgrade() -> None:
    op.create_table(
        "record",
        *_numbered(sa.Text),
        sa.Column("year", sa.Integer),
        *_required("title", "authors", "venue", "volume", "issue", "pages", "doi", "url", "abstract"),
    )
    op.create_table("source", *_numbered(sa.Text), *_required("format", "options", "heading"))
    op.create_table(
        "sighting",
        _reference("source", "source", key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        _reference("record", "record"),
        *_required("source_id", "extra"),
        sqlite_with_rowid=False,
    )
    op.create_index("sighting_record", "sighting", ["record"])

    op.create_table("change", *_numbered(sa.LargeBinary), *_required("reviewer", "label", "time"))
    op.create_table(
        "fact",
        *_numbered(sa.LargeBinary),
        _reference("change", "change"),
        *_required("kind", "subject", "key", "owner"),
        sa.Column("value", sa.Text),
    )
    op.create_index("fact_change", "fact", ["change"])
    op.create_index("fact_subject", "fact", ["subject"])
    op.create_index("fact_other_record", "fact", ["key"], sqlite_where=sa.text("kind IN ('match', 'link')"))
    op.create_table(
        "replaces", _reference("new", "fact", key=True), _reference("old", "fact", key=True), sqlite_with_rowid=False
    )
    op.create_index("replaces_old", "replaces", ["old"])

    op.create_table("local", sa.Column("key", sa.Text, primary_key=True), *_required("value"))
    op.create_table(
        "undo_step",
        sa.Column("n", sa.Integer, primary_key=True),
        *_required("reviewer", "side", "label"),
        _reference("change", "change"),
    )
    op.create_index("undo_step_side", "undo_step", ["side", "reviewer"])
    op.create_table(
        "draft",
        sa.Column("id", sa.Text, primary_key=True),
        *_required("record", "reviewer", "seen"),
        sa.Column("text", sa.Text),
        sa.Column("touched", sa.Float, nullable=False),
    )
    op.create_table("staging", _reference("source", "source", key=True), sa.Column("touched", sa.Float, nullable=False))
