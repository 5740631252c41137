"""Builds the index of a field from wherever its values are, and keeps it until they may have changed."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean
from typing import Any, TypeVar

import msgspec
import numpy as np
from sqlalchemy import Connection, bindparam, case, func, not_, select

from annotator.core.fields import definitions, imported
from annotator.core.fields.definitions import FieldDefinition, Origin, Value
from annotator.core.markup import plain
from annotator.store import facts, local, source_columns
from annotator.store.clauses import LIBRARY, is_read_again
from annotator.store.declaring import field_values
from annotator.store.declaring.kind import Kind
from annotator.store.expressions import CrossJoin, Rows, among
from annotator.store.kinds import decision, rating
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.final_value import FINAL_VALUE
from annotator.store.kinds.own_value import OWN_VALUE
from annotator.store.kinds.tagging import TAGGING
from annotator.store.reads.field_index import DistinctValues, FieldIndex, Mask, Numbers
from annotator.store.reads.steady import until_reshaped
from annotator.store.tables.derived import member, name, paper_text, source_column, source_records, source_state
from annotator.store.viewpoint import Viewpoint

T = TypeVar("T")
_MOST_KEPT = 160
_OF_THE_RECORD = (definitions.HEADING, definitions.AUTHORS, definitions.YEAR, definitions.VENUE)


@dataclass(frozen=True, slots=True)
class _Cells:
    """An imported field's entries: each one's source, its record, and the place of its value among the `distinct`."""

    distinct: DistinctValues
    sources: Numbers
    records: Numbers
    places: Numbers


class FieldIndexes:
    """Threads may share it."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[object, Any]] = {}
        self._lock = threading.Lock()

    def get(self, connection: Connection, view: Viewpoint, field: FieldDefinition) -> FieldIndex:
        """Reading a column's cells takes most of the time, so those are kept while papers come and go."""
        shape = local.get(connection, "shape")
        if field.origin is Origin.IMPORTED:
            reading = local.get(connection, "columns"), field.type, field.columns, field.by_comma
            cells = partial(self._keep, (_Cells, field.id), reading, partial(_read_cells, connection, field))
            return self._keep(field.id, (shape, reading), lambda: _of_cells(connection, field, cells()))
        work = None if field in _OF_THE_RECORD else (view.you.id, view.round.id, facts.last_change(connection))
        return self._keep(field.id, (shape, view.hides_authors, work), partial(_build, connection, view, field))

    def _keep(self, key: object, state: object, work_out: Callable[[], T]) -> T:
        kept_state, kept = self._kept.get(key, (None, None))
        result: T = work_out() if kept is None or kept_state != state else kept
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = state, result
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return result


def _build(connection: Connection, view: Viewpoint, field: FieldDefinition) -> FieldIndex:
    if field.origin is Origin.FORM:
        return _of_answers(connection, view, field)
    if field.origin is Origin.OWN:
        return _of_rows(field, _values_of(connection, view, OWN_VALUE, field), field_values.value_in)
    is_hidden = field is definitions.AUTHORS and view.hides_authors
    rows = [] if is_hidden else connection.execute(_built_in(field.id), view.parameters).all()
    return _of_rows(field, rows, _READERS.get(field.id, lambda value: value))


def _of_rows(field: FieldDefinition, rows: Any, read: Callable[[Any], Value | None]) -> FieldIndex:
    """Each row has a paper and something that `read` makes its value."""
    place_of: dict[Any, int] = {}
    places = np.array([place_of.setdefault(own, len(place_of)) for _, own in rows], np.int64)
    return FieldIndex.of(
        field, DistinctValues.of(map(read, place_of)), np.array([paper for paper, _ in rows], np.int64), places
    )


def _values_of(connection: Connection, view: Viewpoint, kind: Kind, field: FieldDefinition) -> Any:
    return connection.execute(_counting(kind), {"field": field.id, **view.parameters}).all()


def _of_answers(connection: Connection, view: Viewpoint, question: FieldDefinition) -> FieldIndex:
    """A paper has its final value. Failing that it has the mean of its answers, or else each of them."""
    given: dict[int, list[Any]] = {}
    for paper, value in _values_of(connection, view, ANSWER, question):
        given.setdefault(paper, []).append(field_values.value_in(value))
    if question.type.is_numeric:
        given = {paper: [fmean(own)] for paper, own in given.items()}
    for paper, value in _values_of(connection, view, FINAL_VALUE, question):
        given[paper] = [field_values.value_in(value)]
    return _of_rows(question, [(paper, value) for paper, own in given.items() for value in own], lambda value: value)


def _read_cells(connection: Connection, field: FieldDefinition) -> _Cells:
    cells: list[str] = []
    sources, records, places = ([np.empty(0, np.int64)] for _ in range(3))
    for row in connection.execute(_stored_columns(field.columns)).all():
        codes, own_cells = row.codes, row.cells and msgspec.json.decode(row.cells)
        if codes is None:
            column = source_columns.read(connection, row.source, only=[row.name])[1][row.name]
            codes, own_cells = column.codes, list(column.cells)
        records.append(np.frombuffer(row.records, np.intc).astype(np.int64))
        places.append(np.frombuffer(codes, np.intc).astype(np.int64) + len(cells))
        sources.append(np.full(len(records[-1]), row.source))
        cells += own_cells
    distinct = DistinctValues.of(imported.value_of(field, cell) for cell in cells)
    return _Cells(distinct, *map(np.concatenate, (sources, records, places)))


def _of_cells(connection: Connection, field: FieldDefinition, cells: _Cells) -> FieldIndex:
    """As in `clauses.is_shown_sighting`."""
    paper_of, is_kept_by_work = _members(connection)
    in_library = connection.scalars(select(source_state.c.source).where(source_state.c.state == LIBRARY)).all()
    papers = paper_of[cells.records]
    is_shown = (np.isin(cells.sources, in_library) & (papers > 0)) | is_kept_by_work[cells.records]
    return FieldIndex.of(field, cells.distinct, papers[is_shown], cells.places[is_shown])


@until_reshaped
def _members(connection: Connection) -> tuple[Numbers, Mask]:
    """By record number: its paper or else 0, and whether it shows the sightings of sources that have gone."""
    is_kept = case((member.c.sourced, 0), else_=not_(is_read_again(member)))
    joined = select(*map(func.group_concat, (member.c.record, member.c.paper, is_kept))).where(member.c.live)
    records, papers, kept = (np.fromstring(own or "", np.int64, sep=",") for own in connection.execute(joined).one())
    size = (connection.scalar(select(func.max(member.c.record))) or 0) + 1
    paper_of, is_kept_by_work = np.zeros(size, np.int64), np.zeros(size, bool)
    paper_of[records], is_kept_by_work[records] = papers, kept
    return paper_of, is_kept_by_work


def _stored_columns(names: tuple[str, ...]) -> Rows:
    return (
        select(*source_column.c["source", "name", "codes", "cells"], source_records.c.records)
        .select_from(CrossJoin(source_column, source_records, source_records.c.source == source_column.c.source))
        .where(among(source_column.c.name, names))
    )


@cache
def _counting(kind: Kind) -> Rows:
    rows = kind.visible_rows()
    return select(rows.c.paper, rows.c.value).where(rows.c.field == bindparam("field"), rows.c.absence.is_(None))


@cache
def _built_in(field_id: str) -> Rows:
    yours, all_ratings, tags, decided = rating.yours(), rating.counting(), TAGGING.visible_rows(), decision.final()
    return {
        definitions.HEADING.id: select(paper_text.c.n, paper_text.c.heading),
        definitions.AUTHORS.id: select(paper_text.c.n, paper_text.c.authors),
        definitions.YEAR.id: select(paper_text.c.n, paper_text.c.year).where(paper_text.c.year.is_not(None)),
        definitions.VENUE.id: select(paper_text.c.n, paper_text.c.venue),
        definitions.TAGS.id: select(tags.c.paper, name.c.name).join_from(tags, name, name.c.id == tags.c.tag),
        definitions.YOUR_RATING.id: select(yours.c.paper, yours.c.value),
        definitions.MEAN_RATING.id: select(all_ratings.c.paper, func.avg(all_ratings.c.value)).group_by(
            all_ratings.c.paper
        ),
        definitions.DECISION.id: select(decided.c.paper, decided.c.value),
    }[field_id]


_READERS: Mapping[str, Callable[[Any], Value | None]] = {
    definitions.AUTHORS.id: lambda stored: "; ".join(msgspec.json.decode(stored)) or None,
    definitions.VENUE.id: lambda venue: plain(venue) or None,
}
