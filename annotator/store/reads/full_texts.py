"""Reads what a full-text stage needs: who could not get which paper, and the exclusions that are being written."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, and_, select

from annotator.store.expressions import among, json_part, one_of
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.unavailable import UNAVAILABLE
from annotator.store.tables.derived import head
from annotator.store.tables.scratch import intent
from annotator.store.viewpoint import Viewpoint


class Mark(NamedTuple):
    """That a reviewer could not get a paper for a stage, both by id."""

    paper: int
    round: str
    reviewer: str


class IntendedVerdict(NamedTuple):
    """A rating or a decision that a gesture is about to write, and one that stands in its slot. Both are JSON."""

    kind: str
    round: str
    value: str
    before: str | None


def marks(connection: Connection, view: Viewpoint, papers: Iterable[int] | None = None) -> list[Mark]:
    """Those on these papers, or on any."""
    rows = UNAVAILABLE.visible_rows()
    found = select(rows) if papers is None else select(rows).where(among(rows.c.paper, papers))
    return [Mark(*row) for row in connection.execute(found, view.parameters).all()]


def intended_verdicts(connection: Connection, round_ids: Collection[str]) -> list[IntendedVerdict]:
    in_same_slot = and_(*(head.c[part] == intent.c[part] for part in ("kind", "subject", "key", "owner")))
    verdicts = (
        select(intent.c.kind, intent.c.key, intent.c.value, head.c.value)
        .distinct()
        .select_from(intent.outerjoin(head, in_same_slot))
        .where(one_of(intent.c.kind, [RATING.name, DECISION.name]), among(intent.c.key, round_ids))
        .where(json_part(intent.c.value, "value").is_not(None))
    )
    return [IntendedVerdict(*row) for row in connection.execute(verdicts).all()]
