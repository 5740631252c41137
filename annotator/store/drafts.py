"""The drafts that keep typing safe until it becomes a note. They belong to this copy."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from annotator.store.expressions import json_list
from annotator.store.tables.lasting import draft

# An editor whose draft another program saved learns of it from the draft's row, which is kept for this many seconds.
_KEPT_ONCE_SAVED = 30 * 24 * 3600


class Draft(NamedTuple):
    id: str
    record: str
    reviewer: str
    text: str


def keep(connection: Connection, typed: Draft, seen: Sequence[int]) -> None:
    """`seen` are the facts that saving it will replace."""
    row = {**typed._asdict(), "seen": json_list(seen), "touched": time.time()}
    connection.execute(insert(draft).prefix_with("OR REPLACE"), row)


def seen_by(connection: Connection, draft_id: str) -> list[int]:
    return list(json.loads(connection.scalar(select(draft.c.seen).where(draft.c.id == draft_id)) or "[]"))


def unsaved(connection: Connection) -> list[Draft]:
    """The oldest comes first."""
    drafts = select(draft.c.id, draft.c.record, draft.c.reviewer, draft.c.text).where(draft.c.text.is_not(None))
    return [Draft(*row) for row in connection.execute(drafts.order_by(draft.c.touched)).all()]


def mark_saved(connection: Connection, draft_id: str, seen: Sequence[int]) -> None:
    connection.execute(update(draft).where(draft.c.id == draft_id).values(text=None, seen=json_list(seen)))


def drop(connection: Connection, draft_id: str) -> None:
    connection.execute(delete(draft).where(draft.c.id == draft_id))


def drop_old(connection: Connection) -> None:
    connection.execute(delete(draft).where(draft.c.touched < time.time() - _KEPT_ONCE_SAVED))
