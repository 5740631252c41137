"""The rows and columns of each kind of export."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from annotator.core.papers import Paper
from annotator.core.spellings import joined_authors
from annotator.formats.writers import cells
from annotator.formats.writers.cells import Cell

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


_DECISION_COLUMNS = (
    *("id", "title", "abstract", "decision", "reason", "rating_mean", "rating_count", "tags", "notes", "authors"),
    *("year", "venue", "doi", "url", "source_ids", "sources", "heading", "conflicts", "volume", "issue", "pages"),
)


def _decisions_header(own_columns: Sequence[str]) -> list[str]:
    header = list(_DECISION_COLUMNS)
    for column in own_columns:
        name = column
        while name.casefold() in _DECISION_COLUMNS or name in header:
            name = f"source:{name}"
        header.append(name)
    return header


def _decisions(own_columns: Sequence[str], paper: Paper) -> Rows:
    fields, own = paper.fields, cells.own_columns(paper) if own_columns else {}
    yield [
        paper.id,
        fields.title,
        fields.abstract,
        paper.decision,
        paper.reason,
        cells.mean(paper) if paper.ratings else None,
        len(paper.points) if paper.ratings else 0,
        "; ".join(paper.tags),
        cells.notes(paper) if paper.notes else "",
        joined_authors(fields.authors),
        fields.year,
        fields.venue,
        fields.doi,
        fields.url,
        cells.joined([sighting.source_id for sighting in paper.sightings]),
        cells.joined([sighting.source for sighting in paper.sightings]),
        paper.heading,
        "; ".join(paper.conflicts),
        fields.volume,
        fields.issue,
        fields.pages,
        *[own.get(name, "") for name in own_columns],
    ]


def _ratings(paper: Paper) -> Rows:
    """A rating in conflict counts as absent."""
    for rating in paper.ratings:
        if not rating.conflict:
            yield paper.id, rating.round, rating.reviewer, rating.value, rating.comment, rating.time, paper.heading


def _assignments(paper: Paper) -> Rows:
    for assignment in paper.assignments:
        yield paper.id, assignment.round, assignment.reviewer, "true" if assignment.done else "false", paper.heading


def _records(paper: Paper) -> Rows:
    for seen in paper.sightings:
        yield paper.id, seen.record, seen.source, seen.source_id, paper.decision, seen.position


def tables(own_columns: Sequence[str]) -> dict[ExportKind, Table]:
    return {
        ExportKind.DECISIONS: Table(_decisions_header(own_columns), partial(_decisions, own_columns)),
        ExportKind.RATINGS: Table(("id", "round", "reviewer", "rating", "comment", "time", "heading"), _ratings),
        ExportKind.ASSIGNMENTS: Table(("id", "round", "reviewer", "done", "heading"), _assignments),
        ExportKind.RECORDS: Table(("id", "record_id", "source", "source_id", "decision", "position"), _records),
    }
