"""Looks up tags, reviewers, rounds and saved searches."""

import json
from dataclasses import dataclass
from itertools import count
from typing import Any

from annotator.core.ids import fold_name, name_id
from annotator.store.kinds import Kind
from annotator.store.sql import Sql


@dataclass(frozen=True, slots=True)
class Named:
    """`ids` are all that share the name, the present one first. One that was deleted is not `listed`."""

    name: str
    ids: tuple[str, ...]
    listed: bool = False
    rank: int = 0

    @property
    def id(self) -> str:
        return self.ids[0]


def every(sql: Sql, kind: Kind) -> list[Named]:
    """In alphabetical order, deleted ones included."""
    return _select(sql, "kind = :kind", kind=kind)


def by_name(sql: Sql, kind: Kind, name: str) -> Named | None:
    return next(iter(_select(sql, "kind = :kind AND folded = :folded", kind=kind, folded=fold_name(name))), None)


def by_id(sql: Sql, id_: str) -> Named | None:
    return next(iter(_select(sql, "same_as = (SELECT same_as FROM name WHERE id = :id)", id=id_)), None)


def unused(sql: Sql, kind: Kind, name: str) -> Named:
    """What a new holder of this name would be."""
    ids = (name_id(kind, name, generation) for generation in count())
    return Named(name, (next(id_ for id_ in ids if by_id(sql, id_) is None),))


def properties(sql: Sql, kind: Kind, key: str) -> dict[str, Any]:
    """One property, such as a tag's colour, by present id. Of several values the greatest is used."""
    rows = sql.rows(
        """SELECT n.same_as, max(h.value) FROM head h JOIN name n ON n.id = h.subject
        WHERE h.kind = :kind AND h.key = :key AND h.value IS NOT NULL GROUP BY n.same_as""",
        kind=kind,
        key=key,
    )
    return {id_: json.loads(value) for id_, value in rows}


def _select(sql: Sql, condition: str, **parameters: object) -> list[Named]:
    rows = sql.rows(
        f"""SELECT name, group_concat(id), listed, max(rank) FROM name WHERE {condition}
        GROUP BY same_as ORDER BY folded""",
        **parameters,
    )
    return [Named(name, tuple(sorted(ids.split(","))), bool(listed), rank) for name, ids, listed, rank in rows]
