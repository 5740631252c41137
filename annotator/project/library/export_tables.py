"""The rows and columns of each kind of export."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from operator import attrgetter

from annotator.core import cells
from annotator.core.cells import Cell
from annotator.core.names import joined_authors
from annotator.core.papers import Paper
from annotator.core.records import FIELDS
from annotator.store.kinds import KINDS

Rows = Iterator[Sequence[Cell]]


class ExportKind(StrEnum):
    DECISIONS = "decisions"
    RATINGS = "ratings"
    ASSIGNMENTS = "assignments"
    RECORDS = "records"
    PAGES = "pages"


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Callable[[Paper], Rows]


_CELLS: dict[str, Callable[[Paper], Cell]] = {
    **{field: attrgetter(f"fields.{field}") for field in FIELDS},
    "authors": lambda paper: joined_authors(paper.fields.authors),
    "id": attrgetter("id"),
    "heading": attrgetter("heading"),
    "source_ids": lambda paper: cells.joined([sighting.source_id for sighting in paper.sightings]),
    "sources": lambda paper: cells.joined([sighting.source for sighting in paper.sightings]),
    "conflicts": lambda paper: "; ".join(paper.conflicts),
    **{column: cell for kind in KINDS for column, cell in kind.export_columns.items()},
}
# Programs may rely on this order. The columns that kinds of fact have gained since come after these.
_RELEASED_COLUMNS = (
    *("id", "title", "abstract", "decision", "reason", "rating_mean", "rating_count", "tags", "notes", "authors"),
    *("year", "venue", "doi", "url", "source_ids", "sources", "heading", "conflicts", "volume", "issue", "pages"),
)
_DECISION_COLUMNS = {column: _CELLS[column] for column in (*_RELEASED_COLUMNS, *_CELLS)}


def tables(own_columns: Sequence[str]) -> dict[ExportKind, Table]:
    """`own_columns` are those of the user's files that hold no field."""
    return {
        ExportKind.DECISIONS: Table(_decisions_header(own_columns), partial(_decisions, own_columns)),
        ExportKind.RATINGS: Table(("id", "round", "reviewer", "rating", "comment", "time", "heading"), _ratings),
        ExportKind.ASSIGNMENTS: Table(("id", "round", "reviewer", "done", "heading"), _assignments),
        ExportKind.RECORDS: Table(("id", "record_id", "source", "source_id", "decision", "position"), _records),
    }


def _decisions_header(own_columns: Sequence[str]) -> list[str]:
    header = list(_DECISION_COLUMNS)
    for column in own_columns:
        name = column
        while name.casefold() in _DECISION_COLUMNS or name in header:
            name = f"source:{name}"
        header.append(name)
    return header


def _decisions(own_columns: Sequence[str], paper: Paper) -> Rows:
    row = [cell(paper) for cell in _DECISION_COLUMNS.values()]
    if own_columns:
        own = cells.own_columns(paper)
        row += [own.get(name, "") for name in own_columns]
    yield row


def _ratings(paper: Paper) -> Rows:
    for rating in paper.ratings:
        if rating.absence is None:
            yield paper.id, rating.round, rating.reviewer, rating.value, rating.comment, rating.time, paper.heading


def _assignments(paper: Paper) -> Rows:
    for assignment in paper.assignments:
        yield paper.id, assignment.round, assignment.reviewer, "true" if assignment.done else "false", paper.heading


def _records(paper: Paper) -> Rows:
    for seen in paper.sightings:
        yield paper.id, seen.record, seen.source, seen.source_id, paper.decision, seen.position
