"""Looks up tags, reviewers, rounds and saved searches."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from annotator.core.ids import fold_name, name_id, random_name_id
from annotator.store.declaring.kind import Kind
from annotator.store.expressions import Rows, among
from annotator.store.kinds.saved_search import SAVED_SEARCH
from annotator.store.kinds.tag import TAG
from annotator.store.tables.derived import head, name
from annotator.store.viewpoint import Named

_NAMED = (
    select(name.c.name, func.group_concat(name.c.id), name.c.listed, func.max(name.c.rank))
    .group_by(name.c.same_as)
    .order_by(name.c.folded)
)
_OF_KIND = _NAMED.where(name.c.kind == bindparam("kind"))
_WITH_NAME = _OF_KIND.where(name.c.folded == bindparam("folded"))
_WITH_ID = _NAMED.where(name.c.same_as == select(name.c.same_as).where(name.c.id == bindparam("id")).scalar_subquery())


def every(connection: Connection, kind: Kind) -> list[Named]:
    """All of a kind in alphabetical order, deleted ones included."""
    return _load(connection, _OF_KIND, {"kind": kind.name})


def by_name(connection: Connection, kind: Kind, given: str) -> Named | None:
    return next(iter(_load(connection, _WITH_NAME, {"kind": kind.name, "folded": fold_name(given)})), None)


def by_id(connection: Connection, id_: str) -> Named | None:
    return next(iter(_load(connection, _WITH_ID, {"id": id_})), None)


def unused(connection: Connection, kind: Kind, given: str) -> Named:
    """What a new holder of this name would be. Two copies that add one reviewer or round give them the same id.

    A copy may never have heard of a tag or search that once had the name, so those get random ids. Ids that have the
    same name are one thing anyway.
    """
    if kind in (TAG, SAVED_SEARCH):
        return Named(given, (random_name_id(),))
    ids = (name_id(kind.name, given, generation) for generation in count())
    return Named(given, (next(id_ for id_ in ids if by_id(connection, id_) is None),))


def spellings(connection: Connection) -> dict[str, str]:
    """The name of everything that has one, by any of its ids."""
    return dict(connection.execute(select(name.c.id, name.c.name)).all())


def properties(connection: Connection, kind: Kind, key: str) -> dict[str, Any]:
    """One property, such as a tag's colour, by present id. Of several values the greatest is used."""
    rows = connection.execute(_properties(), {"kind": kind.name, "key": key}).all()
    return {id_: json.loads(value) for id_, value in rows}


def having(connection: Connection, kind: Kind, key: str) -> set[str]:
    """The present ids of those that have a property. Use it for one that is too long to be read for everyone."""
    return set(connection.scalars(_having(), {"kind": kind.name, "key": key}).all())


def with_work(connection: Connection, people: Sequence[Named]) -> set[Named]:
    """Those of whom any rating, note, tag or the like stands. Unless there are none, it goes through all values."""
    if not people:
        return set()
    is_theirs = among(head.c.owner, (id_ for person in people for id_ in person.ids))
    owners = set(connection.scalars(select(head.c.owner).distinct().where(is_theirs, head.c.value.is_not(None))).all())
    return {person for person in people if owners.intersection(person.ids)}


@cache
def _having() -> Rows:
    return (
        select(name.c.same_as)
        .join_from(head, name, name.c.id == head.c.subject)
        .where(head.c.kind == bindparam("kind"), head.c.key == bindparam("key"), head.c.value.is_not(None))
    )


@cache
def _properties() -> Rows:
    return _having().add_columns(func.max(head.c.value)).group_by(name.c.same_as)


def _load(connection: Connection, statement: Rows, parameters: Mapping[str, object]) -> list[Named]:
    return [
        Named(spelling, tuple(sorted(ids.split(","))), bool(listed), rank)
        for spelling, ids, listed, rank in connection.execute(statement, parameters).all()
    ]
