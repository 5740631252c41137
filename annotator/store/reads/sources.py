"""Reads the sources, and what an import is about to bring or has brought."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, and_, func, not_, select, true

from annotator.store.clauses import ABSENT, is_shown_sighting, with_shown_sightings
from annotator.store.expressions import CrossJoin, Rows, among, constant, each, json_part, without_index
from annotator.store.reads.steady import until_reshaped
from annotator.store.tables.derived import State, member, paper, source_state
from annotator.store.tables.lasting import sighting, source


class SameFile(NamedTuple):
    """A source of the project that was made of given bytes."""

    number: int
    id: str
    options: dict[str, str]
    name: str
    rank: int
    is_in_library: bool


@until_reshaped
def listed(connection: Connection) -> list[tuple[str, str, str, int, bool]]:
    """Each source's id, name and heading, how many entries it has, and whether it is in the trash."""
    rows = connection.execute(_listed()).all()
    return [(id_, name, heading, size, state == State.TRASH) for id_, name, heading, size, state in rows]


def has_any(connection: Connection) -> bool:
    return connection.scalar(select(source.c.n).limit(1)) is not None


def is_in_library(connection: Connection, number: int) -> bool:
    state = connection.scalar(select(source_state.c.state).where(source_state.c.source == number))
    return bool(state == State.LIBRARY)


def has_digest(connection: Connection, sha256: str) -> bool:
    """Whether a file with these bytes was imported."""
    return connection.scalar(select(source.c.n).where(json_part(source.c.options, "sha256") == sha256)) is not None


def with_digest(connection: Connection, sha256: str) -> list[SameFile]:
    state = source_state.c
    rows = (
        select(source.c.n, source.c.id, source.c.options, state.name, state.rank, state.state)
        .join_from(source, source_state, state.source == source.c.n)
        .where(json_part(source.c.options, "sha256") == sha256, state.state != ABSENT)
        .order_by(state.rank)
    )
    return [
        SameFile(number, id_, json.loads(options), name, rank, where == State.LIBRARY)
        for number, id_, options, name, rank, where in connection.execute(rows).all()
    ]


def entries(connection: Connection, number: int) -> list[tuple[int, str]]:
    """The record and the user's own id of each of a source's entries, in the file's order."""
    rows = select(sighting.c.record, sighting.c.source_id).where(sighting.c.source == number)
    return [(record, own_id) for record, own_id in connection.execute(rows.order_by(sighting.c.position)).all()]


def last_rank(connection: Connection) -> int:
    return connection.scalar(select(func.max(source_state.c.rank))) or 0


def names_of_others(connection: Connection, numbers: Collection[int]) -> set[str]:
    others = select(source_state.c.name).where(
        source_state.c.state != ABSENT, not_(among(source_state.c.source, numbers))
    )
    return set(connection.scalars(others).all())


def count_sightings(connection: Connection, numbers: Collection[int]) -> int:
    return connection.execute(select(func.count()).where(among(sighting.c.source, numbers))).scalar_one()


def unseen_records(connection: Connection, numbers: Collection[int]) -> set[int]:
    """The records of these sources that no paper shows yet."""
    records = select(sighting.c.record).join(member, member.c.record == sighting.c.record)
    return set(connection.scalars(records.where(among(sighting.c.source, numbers), not_(member.c.live))).all())


def count_papers_made_of(connection: Connection, records: Collection[int]) -> int:
    """How many papers have none but these records."""
    new, old = select(each(records).c.value).cte().prefix_with("MATERIALIZED"), member.alias()
    older_records = select(old.c.record).where(
        old.c.paper == member.c.paper, old.c.live, without_index(old.c.record).not_in(select(new.c.value))
    )
    papers = select(func.count(member.c.paper.distinct())).select_from(
        CrossJoin(new, member, member.c.record == new.c.value)
    )
    return connection.execute(papers.where(not_(older_records.exists()))).scalar_one()


def own_columns(connection: Connection) -> Sequence[str]:
    """The columns of the user's files that hold no field, in the order of the sources and then of their files."""
    pair = func.json_each(sighting.c.extra).table_valued("key", "value")
    pairs = (
        CrossJoin(source_state, sighting, and_(sighting.c.source == source_state.c.source, sighting.c.extra != "[]"))
        .cross_join(member, and_(member.c.record == sighting.c.record, is_shown_sighting(member)))
        .cross_join(pair, true())
    )
    column = func.json_extract(pair.c.value, constant("$[0]"))
    columns = select(column).select_from(pairs).group_by(column)
    return connection.scalars(columns.order_by(func.min(source_state.c.rank), func.max(pair.c.key), column)).all()


def shown_sightings(connection: Connection) -> list[tuple[str, int]]:
    """Each source's name, and how many of its entries belong to papers in the library or the trash."""
    counts = (
        select(source_state.c.name, func.count())
        .select_from(with_shown_sightings(CrossJoin(paper, member, member.c.paper == paper.c.n)))
        .where(paper.c.state != ABSENT)
        .group_by(source_state.c.source)
        .order_by(source_state.c.rank, source_state.c.name)
    )
    return [(name, entries) for name, entries in connection.execute(counts).all()]


@cache
def _listed() -> Rows:
    size = select(func.count()).where(sighting.c.source == source.c.n).scalar_subquery()
    return (
        select(source.c.id, source_state.c.name, source.c.heading, size, source_state.c.state)
        .join_from(source_state, source, source.c.n == source_state.c.source)
        .where(source_state.c.state != ABSENT)
        .order_by(source_state.c.rank, source.c.id)
    )
