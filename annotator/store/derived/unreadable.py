"""Keeps from every read the values that version 0.1.0 stored although they do not fit their kind."""

from sqlalchemy import Connection, Table, select, true, update

from annotator.store.expressions import Condition
from annotator.store.kinds import misfit


def blank(connection: Connection, table: Table, among: Condition | None = None) -> None:
    """Makes such rows of `head` or `intent` deletions."""
    has_owner = table.c.owner != ""
    values = select(table.c.kind, table.c.key, has_owner, table.c.value).distinct()
    rows = connection.execute(values.where(table.c.value.is_not(None), true() if among is None else among)).all()
    for kind, key, is_owned, value in rows:
        if misfit(kind, key, value, is_owned=is_owned):
            alike = table.c.kind == kind, table.c.key == key, has_owner == is_owned, table.c.value == value
            connection.execute(update(table).where(*alike).values(value=None))
