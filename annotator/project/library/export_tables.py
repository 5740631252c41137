"""The rows and columns of each kind of export."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from operator import attrgetter

from annotator.core import cells, paper_values
from annotator.core.cells import Cell
from annotator.core.fields import values
from annotator.core.fields.catalogue import NO_FIELDS, Catalogue, folded
from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.names import joined_authors
from annotator.core.papers import Paper
from annotator.core.records import FIELDS
from annotator.formats import review_columns
from annotator.store.kinds import KINDS
from annotator.store.viewpoint import Viewpoint

Rows = Iterator[Sequence[Cell]]


class ExportKind(StrEnum):
    DECISIONS = "decisions"
    RATINGS = "ratings"
    ASSIGNMENTS = "assignments"
    RECORDS = "records"
    PAGES = "pages"
    REVIEWS = "reviews"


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
    "short_id": cells.short_id,
}
FORM_HEADER = ("round", "column", "takes", "is", "help")
# Programs may rely on this order. The columns that kinds of fact have gained since come after these.
_RELEASED_COLUMNS = (
    *("id", "title", "abstract", "decision", "reason", "rating_mean", "rating_count", "tags", "notes", "authors"),
    *("year", "venue", "doi", "url", "source_ids", "sources", "heading", "conflicts", "volume", "issue", "pages"),
)
_DECISION_COLUMNS = {column: _CELLS[column] for column in (*_RELEASED_COLUMNS, *_CELLS)}


def tables(
    own_columns: Sequence[str], fields: Catalogue = NO_FIELDS, reviewer: str | None = None
) -> dict[ExportKind, Table]:
    """`own_columns` are those of the user's files. Own fields and final values follow them, so that none moves.

    With a `reviewer`, the reviews are theirs alone.
    """
    settled = [*fields.own, *fields.questions]
    header = _extended(list(_DECISION_COLUMNS), own_columns, "source:")
    scored = [question for question in fields.questions if question.type is ValueType.SCALE]
    header = _extended(header, [*(own.title for own in settled), *(f"{own.title} (mean)" for own in scored)], "field:")
    asked = {folded(column): column for column in map(review_columns.question_column, fields.questions)}
    return {
        ExportKind.DECISIONS: Table(header, partial(_decisions, own_columns, settled, scored)),
        ExportKind.RATINGS: Table(("id", "round", "reviewer", "rating", "comment", "time", "heading"), _ratings),
        ExportKind.ASSIGNMENTS: Table(("id", "round", "reviewer", "done", "heading"), _assignments),
        ExportKind.RECORDS: Table(("id", "record_id", "source", "source_id", "decision", "position"), _records),
        ExportKind.REVIEWS: Table((*review_columns.WRITTEN, *asked.values()), partial(_reviews, list(asked), reviewer)),
    }


def abstracts_beside(reviews: Table) -> Table:
    """For whoever fills in a workbook without the program."""

    def rows(paper: Paper) -> Rows:
        if any(reviews.rows(paper)):
            yield cells.short_id(paper), paper.heading, paper.text

    return Table(("short_id", "heading", "abstract"), rows)


def form_rows(view: Viewpoint) -> Rows:
    """What each column of the reviews takes, under `FORM_HEADER`."""
    for round_id, round_ in view.rounds.items():
        if round_.asks_rating and not round_.is_shortlist:
            points = (f"{round_.scale.spell(n)} {round_.labels.get(n, '')}".strip() for n in round_.scale.points)
            yield round_.name, "rating", "; ".join(points), "required", round_.criteria
        for question in view.fields.form_of(round_id):
            marks = ", ".join(filter(None, ("required" * question.required, "confidential" * question.confidential)))
            yield round_.name, review_columns.question_column(question), values.allowed(question), marks, question.help


def _extended(header: list[str], columns: Sequence[str], prefix: str) -> list[str]:
    """A name that is taken gets the prefix."""
    for name in columns:
        while name.casefold() in _DECISION_COLUMNS or name in header:
            name = prefix + name
        header = [*header, name]
    return header


def _decisions(
    own_columns: Sequence[str], settled: Sequence[FieldDefinition], scored: Sequence[FieldDefinition], paper: Paper
) -> Rows:
    row = [cell(paper) for cell in _DECISION_COLUMNS.values()]
    if own_columns:
        own = cells.own_columns(paper)
        row += [own.get(name, "") for name in own_columns]
    row += [values.as_cell(paper_values.value_of(paper, field)) for field in settled]
    yield row + [paper_values.mean_answer(paper, question) for question in scored]


def _reviews(columns: Sequence[str], reviewer: str | None, paper: Paper) -> Rows:
    """`columns` are the folded names of those of the questions."""
    ratings = {(own.round, own.reviewer): own for own in paper.ratings if own.absence is None}
    answers = {
        (own.round, own.reviewer, folded(review_columns.question_column(own.field))): own.value
        for own in paper.answers
        if own.absence is None
    }
    assigned = [(own.round, own.reviewer) for own in paper.assignments]
    for review in dict.fromkeys([*assigned, *ratings, *(key[:2] for key in answers)]):
        if reviewer not in (None, review[1]):
            continue
        verdict = (rating.value, rating.comment) if (rating := ratings.get(review)) else (None, "")
        given = [values.as_cell(answers.get((*review, column))) for column in columns]
        yield paper.id, cells.short_id(paper), paper.heading, *review, *verdict, *given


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
