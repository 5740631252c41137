"""Reads what is known of the search that each source came from."""

import json
from collections import defaultdict
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, select

from annotator.core.searches import Description, SourceKind, latest_update
from annotator.store.expressions import Rows
from annotator.store.kinds.description import DESCRIPTION
from annotator.store.tables.derived import State, head, source_state
from annotator.store.tables.lasting import source

# By a source's format. The WHO's platform lists registered trials, and no database gives its records as PDFs.
_USUAL_KINDS = {"ictrp": SourceKind.REGISTER, "pdf": SourceKind.OTHER}


class Described(NamedTuple):
    name: str
    heading: str
    is_in_library: bool
    description: Description
    included_before: list[str] | None


def by_source(connection: Connection) -> dict[str, Described]:
    """Every source that was ever imported, by id and in that order. Of values in conflict the greatest is used."""
    sources, values = {}, defaultdict[str, dict[str, Any]](dict)
    for id_, name, heading, state, format_, key, value in connection.execute(_with_values()).all():
        sources[id_] = name, heading, state == State.LIBRARY, format_
        if value is not None:
            values[id_][key] = json.loads(value)
    given = {id_: _description(values[id_], format_) for id_, (*_, format_) in sources.items()}
    latest = latest_update(given[id_] for id_, (_, _, is_in_library, _) in sources.items() if is_in_library)
    capped = {id_: replace(own, update=min(own.update, latest)) for id_, own in given.items()}
    return {
        id_: Described(name, heading, is_in_library, capped[id_], values[id_].get("included_before"))
        for id_, (name, heading, is_in_library, _) in sources.items()
    }


def _description(values: dict[str, Any], format_: str) -> Description:
    """A kind that only a later version knows is read as the usual one."""
    usual = _USUAL_KINDS.get(format_, SourceKind.DATABASE)
    return Description(
        label=values.get("label", ""),
        kind=SourceKind(values["kind"]) if values.get("kind") in tuple(SourceKind) else usual,
        searched=date.fromisoformat(values["searched"]) if "searched" in values else None,
        strategy=values.get("strategy", ""),
        update=max(values.get("update", values.get("arrived", 0)), 0),
        is_inferred="update" not in values,
    )


@cache
def _with_values() -> Rows:
    described = source_state.join(source, source.c.n == source_state.c.source).outerjoin(
        head, and_(DESCRIPTION.is_kind_of(head), head.c.subject == source.c.id)
    )
    return (
        select(source.c.id, source_state.c.name, source.c.heading, source_state.c.state, source.c.format)
        .add_columns(head.c.key, head.c.value)
        .select_from(described)
        .order_by(source_state.c.rank, source.c.id, head.c.value)
    )
