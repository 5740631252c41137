"""The rows and columns of each kind of export."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum

from annotator.core.papers import Paper
from annotator.formats.csv_export import Cell

Rows = Iterator[Sequence[Cell]]


class ExportKind(StrEnum):
    DECISIONS = "decisions"
    RATINGS = "ratings"
    ASSIGNMENTS = "assignments"
    RECORDS = "records"


def _joined(values: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(value for value in values if value))


def _notes(paper: Paper) -> str:
    if len(paper.notes) == 1:
        return paper.notes[0].text
    return "\n\n".join(f"{note.reviewer}: {note.text}" for note in paper.notes)


def _mean(paper: Paper) -> Cell:
    mean = paper.mean
    return None if mean is None else round(mean, 4)


_DECISION_COLUMNS: dict[str, Callable[[Paper], Cell]] = {
    "id": lambda paper: paper.id,
    "title": lambda paper: paper.fields.title,
    "abstract": lambda paper: paper.fields.abstract,
    "decision": lambda paper: paper.decision,
    "reason": lambda paper: paper.reason,
    "rating_mean": _mean,
    "rating_count": lambda paper: len(paper.points),
    "tags": lambda paper: _joined(paper.tags),
    "notes": _notes,
    "authors": lambda paper: "; ".join(paper.fields.authors),
    "year": lambda paper: paper.fields.year,
    "venue": lambda paper: paper.fields.venue,
    "doi": lambda paper: paper.fields.doi,
    "url": lambda paper: paper.fields.url,
    "source_ids": lambda paper: _joined(sighting.source_id for sighting in paper.sightings),
    "sources": lambda paper: _joined(sighting.source for sighting in paper.sightings),
    "heading": lambda paper: paper.heading,
    "conflicts": lambda paper: _joined(paper.conflicts),
    "volume": lambda paper: paper.fields.volume,
    "issue": lambda paper: paper.fields.issue,
    "pages": lambda paper: paper.fields.pages,
}


def _decisions(papers: Iterable[Paper], own_columns: Sequence[str]) -> Rows:
    header = list(_DECISION_COLUMNS)
    for column in own_columns:
        name = column
        while name.casefold() in _DECISION_COLUMNS or name in header:
            name = f"source:{name}"
        header.append(name)
    yield header
    for paper in papers:
        own = [_joined(sighting.extra.get(column, "") for sighting in paper.sightings) for column in own_columns]
        yield [*(cell(paper) for cell in _DECISION_COLUMNS.values()), *own]


def _ratings(papers: Iterable[Paper]) -> Rows:
    """A rating in conflict counts as absent."""
    yield "id", "round", "reviewer", "rating", "comment", "time", "heading"
    for paper in papers:
        for rating in paper.ratings:
            if not rating.conflict:
                yield (
                    paper.id,
                    rating.round,
                    rating.reviewer,
                    rating.value,
                    rating.comment,
                    rating.time,
                    paper.heading,
                )


def _assignments(papers: Iterable[Paper]) -> Rows:
    yield "id", "round", "reviewer", "done", "heading"
    for paper in papers:
        for assignment in paper.assignments:
            yield (
                paper.id,
                assignment.round,
                assignment.reviewer,
                "true" if assignment.done else "false",
                paper.heading,
            )


def _records(papers: Iterable[Paper]) -> Rows:
    yield "id", "record_id", "source", "source_id", "decision", "position"
    for paper in papers:
        for seen in paper.sightings:
            yield paper.id, seen.record, seen.source, seen.source_id, paper.decision, seen.position


def table(kind: ExportKind, papers: Iterable[Paper], own_columns: Sequence[str]) -> Rows:
    """The header row, then the others."""
    if kind is ExportKind.DECISIONS:
        return _decisions(papers, own_columns)
    return {ExportKind.RATINGS: _ratings, ExportKind.ASSIGNMENTS: _assignments, ExportKind.RECORDS: _records}[kind](
        papers
    )
