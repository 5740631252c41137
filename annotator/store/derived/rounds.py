"""Derives the order of the rounds, their scales, and which of them are stages."""

import json
from collections.abc import Collection, Mapping

from sqlalchemy import Connection, delete, func, insert, select

from annotator.core.verdicts import Scale
from annotator.store.clauses import first_id_in
from annotator.store.declaring.deriving import Derivation
from annotator.store.expressions import among, one_of
from annotator.store.kinds import names_where
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import head, name, round_state

# The kinds whose facts keep the round that their key starts with, also one that was undone before they arrived.
WORK_IN_A_ROUND = names_where(
    lambda kind: kind.is_work and isinstance(kind.derived, Derivation) and "round" in kind.derived.table.c
)


def with_work(connection: Connection, round_ids: Collection[str]) -> set[str]:
    if not round_ids:
        return set()
    round_id = first_id_in(head.c.key)
    keys = select(round_id).distinct().where(one_of(head.c.kind, WORK_IN_A_ROUND), head.c.value.is_not(None))
    return set(connection.scalars(keys.where(among(round_id, round_ids))).all())


def refresh(connection: Connection, last_scales: Mapping[str, str]) -> list[str]:
    """Follows the table of names, and returns the ids of the rounds that have changed.

    `last_scales` serve for rounds whose scale was deleted, as version 0.1.0 did when it undid one.
    """
    settings = select(head.c.subject, head.c.key, func.max(head.c.value)).group_by(head.c.subject, head.c.key)
    settings = settings.where(
        ROUND.is_kind_of(head),
        one_of(head.c.key, ["name", "scale", "limited", "stage", "unrated"]),
        head.c.value.is_not(None),
    )
    values = {(id_, key): json.loads(value) for id_, key, value in connection.execute(settings).all()}
    latest_first = select(name.c.id, name.c.listed).where(ROUND.is_kind_of(name))
    rounds = connection.execute(latest_first.order_by(name.c.rank.desc(), name.c.id)).all()
    rows, next_stage = set(), None
    for place, (id_, listed) in zip(range(len(rounds), 0, -1), rounds, strict=True):
        scale = Scale.parse(values.get((id_, "scale")) or last_scales.get(id_, str(Scale())))
        follows = bool(listed and values.get((id_, "limited")) and values.get((id_, "stage")))
        is_stage = follows and not values.get((id_, "unrated"))
        rows.add(
            (id_, place, (id_, "name") in values, follows, is_stage, scale.low, scale.high, next_stage, str(scale))
        )
        if is_stage:
            next_stage = id_
    before = {tuple(row) for row in connection.execute(select(round_state)).all()}
    if rows != before:
        connection.execute(delete(round_state))
        for row in rows:
            connection.execute(insert(round_state).values(row))
    return sorted({row[0] for row in rows ^ before})
