"""Derives what tags, reviewers, rounds, saved searches and sources are called."""

import json
from collections.abc import Collection, Mapping, Set
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, text

from annotator.core.ids import fold_name
from annotator.store import local
from annotator.store.declaring.deriving import Feeds
from annotator.store.derived import rounds
from annotator.store.expressions import Rows, among, insert_from, insert_tuples
from annotator.store.kinds import names_where
from annotator.store.kinds.round import ROUND
from annotator.store.kinds.source import SOURCE
from annotator.store.kinds.tag import TAG, tag_indexes
from annotator.store.tables.derived import State, name, source_state
from annotator.store.tables.lasting import source

_NAMING_KINDS = names_where(lambda kind: kind.derived is Feeds.NAMES)
# A deleted value is remembered, because other people's work may still refer to its subject. It is the one that the
# deletion replaced. Of values in conflict the least is used, so that every copy picks the same.
_LATEST = text(
    """SELECT subject, min(value) IS NOT NULL, coalesce(min(value), (
        SELECT f.value FROM fact f INDEXED BY fact_subject
        WHERE f.subject = h.subject AND f.kind = :kind AND f.key = :key AND f.value IS NOT NULL
        ORDER BY f.n IN (SELECT r.old FROM head d JOIN replaces r ON r.new = d.fact
            WHERE d.kind = :kind AND d.subject = f.subject AND d.key = :key) DESC, f.value))
    FROM head h WHERE kind = :kind AND key = :key GROUP BY subject"""
)


class Latest(NamedTuple):
    value: Any
    stands: bool


class Changes(NamedTuple):
    """The ids that were merged or unmerged, and the rounds whose scale, order or stages have changed."""

    merged: list[str]
    rounds: list[str]


class _Row(NamedTuple):
    """A row of the table `name`."""

    id: str
    kind: str
    same_as: str
    name: str
    folded: str
    listed: bool
    rank: int


def refresh_names(connection: Connection) -> Changes:
    """It writes only the rows that differ, since a project may have thousands of tags."""
    rows: dict[str, _Row] = {}
    # The list has reviewers and rounds first, so a tag that was forged with the id of one of them is passed over.
    for kind in _NAMING_KINDS:
        rows |= {row.id: row for row in _rows(connection, kind, taken=rows.keys())}
    before = {row.id: row for row in map(_Row._make, connection.execute(select(name)).all())}
    differing = {id_ for id_ in rows.keys() | before.keys() if rows.get(id_) != before.get(id_)}
    local.renew(connection, "names")
    connection.execute(delete(name).where(among(name.c.id, differing)))
    insert_tuples(connection, insert(name), [row for id_, row in rows.items() if id_ in differing])
    _index_tags(connection, differing)
    last_scales = {id_: last.value for id_, last in latest(connection, ROUND.name, "scale").items()}
    merged = [id_ for id_, row in rows.items() if row.same_as != (before[id_].same_as if id_ in before else id_)]
    return Changes(merged, rounds.refresh(connection, last_scales))


def _index_tags(connection: Connection, ids: Collection[str]) -> None:
    tags = select(func.searchable(name.c.name), name.c.id).where(TAG.is_kind_of(name), name.c.id == name.c.same_as)
    for index in tag_indexes if ids else ():
        connection.execute(delete(index).where(among(index.c.tag, ids)))
        connection.execute(insert(index).from_select(["text", "tag"], tags.where(among(name.c.id, ids))))


def refresh_sources(connection: Connection) -> None:
    trashed = {id_ for id_, last in latest(connection, SOURCE.name, "trash").items() if last.stands}
    rows = []
    for id_, imported in latest(connection, SOURCE.name, "import").items():
        state = State.TRASH if id_ in trashed else State.LIBRARY
        if not imported.stands:
            state = State.ABSENT
        rows.append({"id": id_, "name": imported.value["name"], "rank": imported.value["rank"], "state": state})
    connection.execute(delete(source_state))
    if rows:
        row: Rows = select(source.c.n, bindparam("name"), bindparam("rank"), bindparam("state"))
        connection.execute(insert_from(source_state, row.where(source.c.id == bindparam("id"))), rows)


def _rows(connection: Connection, kind: str, taken: Set[str]) -> list[_Row]:
    """Ids that have the same name are one thing, which goes by the least of them."""
    names = latest(connection, kind, "name")
    ranks = {id_: last.value for id_, last in latest(connection, kind, "rank").items()}
    if kind == ROUND.name:
        names = _names_of_rounds(connection, names, ranks)
    namesakes: dict[str, list[str]] = {}
    for id_ in sorted(names.keys() - taken):
        namesakes.setdefault(fold_name(names[id_].value), []).append(id_)
    rows = []
    for folded, ids in namesakes.items():
        listed = [id_ for id_ in ids if names[id_].stands]
        spelling = names[(listed or ids)[0]].value
        rows += [_Row(id_, kind, ids[0], spelling, folded, bool(listed), ranks.get(id_, 0)) for id_ in ids]
    return rows


def _names_of_rounds(
    connection: Connection, names: Mapping[str, Latest], ranks: Mapping[str, int]
) -> dict[str, Latest]:
    """Work keeps a round that was undone. Two rounds never become one: of namesakes, one is numbered."""
    kept_by_work = rounds.with_work(connection, [id_ for id_, last in names.items() if not last.stands])
    standing = {id_ for id_, last in names.items() if last.stands} | kept_by_work
    given, distinct = {fold_name(last.value) for last in names.values()}, {}
    met: set[str] = set()
    for id_ in sorted(names, key=lambda id_: (id_ not in standing, ranks.get(id_, 0), id_)):
        spelling = names[id_].value
        if fold_name(spelling) in met:
            numbered = (f"{names[id_].value} ({number})" for number in count(2))
            spelling = next(own for own in numbered if fold_name(own) not in given | met)
        met.add(fold_name(spelling))
        distinct[id_] = Latest(spelling, id_ in standing)
    return distinct


def latest(connection: Connection, kind: str, key: str) -> dict[str, Latest]:
    """For each subject its last value, and whether that still stands."""
    rows = connection.execute(_LATEST, {"kind": kind, "key": key}).all()
    return {subject: Latest(json.loads(value), bool(stands)) for subject, stands, value in rows if value is not None}
