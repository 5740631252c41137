"""Loads papers, with the same few queries for one or a thousand."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from sqlalchemy import Connection, select

from annotator.core.ids import start_of, without_names
from annotator.core.papers import Paper, Sighting
from annotator.store import records
from annotator.store.clauses import is_wanted, shown_field_columns, shown_text, with_shown_sightings
from annotator.store.declaring.presenting import PaperPart
from annotator.store.expressions import CrossJoin, Query, Rows, each, json_list
from annotator.store.kinds import BY_NAME, known
from annotator.store.reads import conflicts, short_ids
from annotator.store.tables.derived import State, head, member, paper, paper_text, source_state
from annotator.store.tables.lasting import sighting, source
from annotator.store.viewpoint import Viewpoint


def load(connection: Connection, view: Viewpoint, numbers: Sequence[int]) -> dict[int, Paper]:
    """The paper of each of these records, by record number. Numbers that no longer exist are left out."""
    rows = connection.execute(_papers(), {"papers": json_list(map(int, numbers))}).all()
    parameters = {"papers": json_list(row[1] for row in rows), **view.parameters}
    attributes: dict[int, dict[str, Any]] = defaultdict(dict)
    for part in _parts_in_use(connection):
        rows_by_paper = defaultdict(list)
        for row in connection.execute(_statement(part), parameters).all():
            rows_by_paper[row[0]].append(row)
        for number, own_rows in rows_by_paper.items():
            attributes[number].update(part.read(view, own_rows))
    hides_authors, papers = view.hides_authors, {}
    numbered = short_ids.of_papers(connection, (row[1] for row in rows))
    for record_number, number, id_, state, heading, text, *fields in rows:
        record = records.from_row(fields)
        if hides_authors:
            record = replace(record, authors=())
        attributes[number]["short_id"] = numbered.get(number) or start_of(id_)
        papers[record_number] = Paper(number, id_, heading, text, record, state == State.TRASH, **attributes[number])
    return papers


def warm_up(connection: Connection, view: Viewpoint) -> None:
    """Builds the statements of all kinds, or the window would stall on building them when a kind is first used."""
    for part in (_CONFLICTS, *(kind.paper_part for kind in BY_NAME.values() if kind.paper_part)):
        connection.execute(_statement(part), {"papers": json_list([]), **view.parameters}).all()


def _parts_in_use(connection: Connection) -> list[PaperPart]:
    """Most projects use few of the kinds, and this runs for every key that is pressed."""
    in_use = connection.scalars(_kinds_in_use()).all()
    parts = [_SIGHTINGS, *(kind.paper_part for kind in known(in_use) if kind.paper_part)]
    return parts if conflicts.KIND_NAMES.isdisjoint(in_use) else [*parts, _CONFLICTS]


@cache
def _kinds_in_use() -> Rows:
    kind = each(name for name, kind in BY_NAME.items() if kind.paper_part or name in conflicts.KIND_NAMES)
    return select(kind.c.value).where(select(head.c.fact).where(head.c.kind == kind.c.value).exists())


@cache
def _statement(part: PaperPart) -> Query:
    return part.statement()


@cache
def _papers() -> Rows:
    joined = CrossJoin(member, paper, paper.c.n == member.c.paper).cross_join(paper_text, paper_text.c.n == paper.c.n)
    return (
        select(member.c.record, paper.c.n, paper.c.id, paper.c.state, paper_text.c.heading, shown_text())
        .add_columns(*shown_field_columns())
        .select_from(joined)
        .where(is_wanted(member.c.record))
    )


def _sightings() -> Rows:
    return (
        select(member.c.paper, member.c.id, source_state.c.name, source.c.heading)
        .add_columns(sighting.c.source_id, sighting.c.position, sighting.c.extra)
        .select_from(with_shown_sightings(member).cross_join(source, source.c.n == sighting.c.source))
        .where(is_wanted(member.c.paper))
        .order_by(source_state.c.rank, sighting.c.position, source.c.id)
    )


def _read_sightings(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    """The user's own columns and ids may name authors, and so are hidden along with them, unless chosen."""
    sightings = []
    for _, record, source_name, source_heading, source_id, position, extra in rows:
        columns = {} if extra == "[]" else dict(json.loads(extra))
        if view.hides_authors:
            columns = {name: cell for name, cell in columns.items() if view.fields.by_column(name)}
        shown_id = without_names(source_id) if view.hides_authors else source_id
        sightings.append(Sighting(record, source_name, source_heading, shown_id, position, columns))
    return {"sightings": tuple(sightings)}


def _conflicts() -> Rows:
    rows = conflicts.visible()
    return select(rows.c.paper, rows.c.kind).where(is_wanted(rows.c.paper)).order_by(rows.c.kind)


_SIGHTINGS = PaperPart(_sightings, _read_sightings)
_CONFLICTS = PaperPart(_conflicts, lambda view, rows: {"conflicts": tuple(kind for _, kind in rows)})
