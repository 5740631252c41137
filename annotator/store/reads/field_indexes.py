"""Builds the index of a field from wherever its values are, and keeps it until they may have changed."""

import threading
from collections.abc import Callable, Mapping
from functools import cache
from statistics import fmean
from typing import Any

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
from annotator.store.reads.field_index import FieldIndex, Mask, Numbers
from annotator.store.reads.steady import until_reshaped
from annotator.store.tables.derived import member, name, paper_text, source_column, source_records, source_state
from annotator.store.viewpoint import Viewpoint

_MOST_KEPT = 80
_OF_THE_RECORD = (definitions.HEADING, definitions.AUTHORS, definitions.YEAR, definitions.VENUE)


class FieldIndexes:
    """Threads may share it."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, FieldIndex]] = {}
        self._lock = threading.Lock()

    def get(self, connection: Connection, view: Viewpoint, field: FieldDefinition) -> FieldIndex:
        is_steady = field.origin is Origin.IMPORTED or field in _OF_THE_RECORD
        work = None if is_steady else (view.you.id, view.round.id, facts.last_change(connection))
        state = local.get(connection, "shape"), view.hides_authors, field.type, field.columns, field.by_comma, work
        kept_state, index = self._kept.get(field.id, (None, None))
        if index is None or kept_state != state:
            index = _build(connection, view, field)
        with self._lock:
            self._kept.pop(field.id, None)
            self._kept[field.id] = state, index
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return index


def _build(connection: Connection, view: Viewpoint, field: FieldDefinition) -> FieldIndex:
    if field.origin is Origin.IMPORTED:
        return _of_columns(connection, field)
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
    return FieldIndex.of(field, map(read, place_of), np.array([paper for paper, _ in rows], np.int64), places)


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


def _of_columns(connection: Connection, field: FieldDefinition) -> FieldIndex:
    paper_of, is_kept_by_work = _members(connection)
    cells: list[str] = []
    papers, places = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for row in connection.execute(_stored_columns(field.columns)).all():
        codes, own_cells = row.codes, row.cells and msgspec.json.decode(row.cells)
        if codes is None:
            column = source_columns.read(connection, row.source, only=[row.name])[1][row.name]
            codes, own_cells = column.codes, list(column.cells)
        records = np.frombuffer(row.records, np.intc)
        is_shown = paper_of[records] > 0 if row.is_in_library else is_kept_by_work[records]
        papers.append(paper_of[records[is_shown]])
        places.append(np.frombuffer(codes, np.intc)[is_shown].astype(np.int64) + len(cells))
        cells += own_cells
    distinct = (imported.value_of(field, cell) for cell in cells)
    return FieldIndex.of(field, distinct, np.concatenate(papers), np.concatenate(places))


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
    sources = CrossJoin(source_column, source_state, source_state.c.source == source_column.c.source)
    return (
        select(*source_column.c["source", "name", "codes", "cells"], source_records.c.records)
        .add_columns((source_state.c.state == LIBRARY).label("is_in_library"))
        .select_from(sources.cross_join(source_records, source_records.c.source == source_column.c.source))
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
