"""Takes a filled-in table of reviews: all of it, or nothing."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields import values
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType
from annotator.core.fields.literals import read_number
from annotator.core.wording import count, first_few, quoted
from annotator.formats.review_columns import question_column
from annotator.project.authority import require_chair
from annotator.project.context import Subject
from annotator.project.fields import answers
from annotator.project.gestures import Gesture
from annotator.project.references import existing
from annotator.project.reviewing.comments import early_comments
from annotator.project.reviewing.rosters import Lookup, read_file
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.rating import RATING, rating_value
from annotator.store.kinds.round import ROUND
from annotator.store.reads import fields, ratings
from annotator.store.viewpoint import Named, Viewpoint

if TYPE_CHECKING:
    from annotator.formats.reviews import ReviewRow

_CLEARS = "none"
_MOST_NAMED = 10
# The keys of a review's rating and comment, beside the ids of its questions.
_RATING, _COMMENT = "rating", "comment"


@dataclass(slots=True)
class _Reviews:
    """What the file says of one reviewer in one round: values by paper and key, and the lines that say so."""

    view: Viewpoint
    given: dict[tuple[int, str], Value | None] = field(default_factory=dict)
    lines: dict[tuple[int, str], int] = field(default_factory=dict)
    # The lines that have changed something that was given before, and the questions whose answers were written.
    replacing: set[int] = field(default_factory=set)
    answered: list[FieldDefinition] = field(default_factory=list)


class Reviews(Subject):
    def import_file(self, path: str | Path) -> Changed:
        """An empty cell leaves things as they are, and "none" clears a rating, or an answer that is no text."""
        from annotator.formats.reviews import read

        remarks: list[str] = []
        rows = read_file(path, read, remarks)
        with self._context.gesture() as gesture:
            lookup, faults = Lookup(gesture.connection), []
            reviews: dict[tuple[str, str], _Reviews] = {}
            for row in rows:
                try:
                    _take(gesture, lookup, row, reviews)
                except AnnotatorError as error:
                    faults.append(f"{Path(path).name}, line {row.line:,}: {error}")
            if faults:
                raise _refusal(faults)
            for own in reviews.values():
                if (_write_ratings(gesture, own) + _write_answers(gesture, own)) and own.view.you != gesture.view.you:
                    require_chair(gesture.connection, gesture.view, f"change the reviews of {own.view.you.name}")
            asked = _by_column(gesture.view.fields.questions)
            if unused := list(dict.fromkeys(name for row in rows for name in row.others if folded(name) not in asked)):
                remarks.append(f"Left out what no form asks: {first_few(list(map(quoted, unused)), _MOST_NAMED)}.")
            remarks = [*_cautions(gesture, reviews.values()), *remarks]
            changed = gesture.commit(lambda some: f"Imported reviews of {some}")
            return replace(changed, remarks=tuple(remarks))


def _refusal(faults: list[str]) -> AnnotatorError:
    lines = faults[:_MOST_NAMED]
    if unnamed := len(faults) - len(lines):
        lines.append(f"{count(unnamed, 'more line')} cannot be used either.")
    return AnnotatorError("\n".join([*lines, "Nothing was applied."]))


def _cautions(gesture: Gesture, reviews: Collection[_Reviews]) -> Iterator[str]:
    """A table does not say when it went out, so it may be older than an answer, or than a scale."""
    if lines := sorted({line for own in reviews for line in own.replacing}):
        named = f"{'Lines' if len(lines) > 1 else 'Line'} {first_few(list(map(str, lines)), _MOST_NAMED)}"
        yield f"{named} replaced what had been given before. If the table is the older of the two, undo this."
    for question in {own.id: own for review in reviews for own in review.answered}.values():
        earlier = fields.past_scales(gesture.connection, question.id) - {str(question.scale)}
        if earlier and question.type is ValueType.SCALE:
            yield (
                f"{quoted(question.name)} was read on {question.scale}, but once had {' and '.join(sorted(earlier))}. "
                "If the table was filled in on that, undo this."
            )


def _by_column(questions: list[FieldDefinition]) -> dict[str, FieldDefinition]:
    """A column may still have the name that its question had when the table went out."""
    former = {folded(name): question for question in questions for name in question.former}
    return former | {folded(question_column(question)): question for question in questions}


def _take(gesture: Gesture, lookup: Lookup, row: "ReviewRow", reviews: dict[tuple[str, str], _Reviews]) -> None:
    view = gesture.view
    paper = lookup.by_short_id(row.paper, row.heading) if row.is_short_id else lookup.paper(row.paper)
    reviewer = lookup.reviewer(row.reviewer, row.email) if row.reviewer or row.email else _nobody_named(view, row)
    round_ = existing(gesture.connection, ROUND, row.round) if row.round else view.round
    if round_.id not in view.rounds:
        raise AnnotatorError(f"Starting {quoted(round_.name)} was undone; redo that, or name another round.")
    own = reviews.setdefault((round_.id, reviewer.id), _Reviews(replace(view, you=reviewer, round=round_)))
    for key, value in _values_in(row, own.view).items():
        if own.given.setdefault((paper, key), value) != value:
            raise AnnotatorError(f"It differs from line {own.lines[paper, key]:,}, which is the same review; keep one.")
        own.lines.setdefault((paper, key), row.line)


def _nobody_named(view: Viewpoint, row: "ReviewRow") -> Named:
    if row.names_reviewers:
        raise AnnotatorError("It names no reviewer; fill that in.")
    return view.you


def _values_in(row: "ReviewRow", view: Viewpoint) -> dict[str, Value | None]:
    found: dict[str, Value | None] = {_COMMENT: row.comment} if row.comment else {}
    if row.rating:
        number = read_number(row.rating)  # a spreadsheet may write 4 as 4.0
        point = (
            None if row.rating.lower() == _CLEARS else view.scale.read(row.rating if number is None else str(number))
        )
        found[_RATING] = point
    form, anywhere = _by_column(view.fields.form_of(view.round.id)), _by_column(view.fields.questions)
    for name, cell in row.others.items():
        if question := form.get(folded(name)):
            is_cleared = cell.lower() == _CLEARS and not _may_be_called_none(question)
            found[question.id] = None if is_cleared else values.read(question, cell, decimal_comma=row.decimal_comma)
        elif folded(name) in anywhere:
            raise AnnotatorError(f"{quoted(view.round.name)} does not ask {quoted(name)}; empty that cell.")
    return found


def _may_be_called_none(question: FieldDefinition) -> bool:
    return question.type is ValueType.TEXT or _CLEARS in map(folded, (*question.choices, *question.labels.values()))


def _write_ratings(gesture: Gesture, reviews: _Reviews) -> int:
    """Counts what it changes. A comment without a rating waits for one, as it does in the window."""
    view, given, written = reviews.view, reviews.given, 0
    papers = list(dict.fromkeys(paper for paper, key in given if key in (_RATING, _COMMENT)))
    rated, early = ratings.yours(gesture.connection, view, papers), early_comments(gesture.connection, view)
    for paper in papers:
        before = tuple(rated[paper]) if paper in rated else (None, early.get(paper, ""))
        point, comment = given.get((paper, _RATING), before[0]), str(given.get((paper, _COMMENT), before[1]))
        if (point, comment) != before:
            rating = rating_value(point, view.scale, comment) if isinstance(point, int) else None
            for kind, value in ((RATING, rating), (EARLY_COMMENT, None if rating else comment or None)):
                gesture.set_on_papers(kind, [paper], value, keys=view.round.ids, owners=view.you.ids)
            written += 1
            if before[0] is not None:
                reviews.replacing.add(reviews.lines.get((paper, _RATING)) or reviews.lines[paper, _COMMENT])
    return written


def _write_answers(gesture: Gesture, reviews: _Reviews) -> int:
    view, written = reviews.view, 0
    for question in view.fields.form_of(view.round.id):
        before: Mapping[int, Value] = fields.your_answers(gesture.connection, view, question)
        alike: dict[Value | None, list[int]] = {}
        for (paper, key), value in reviews.given.items():
            if key == question.id and value != before.get(paper):
                alike.setdefault(value, []).append(paper)
                reviews.replacing.update([reviews.lines[paper, key]] if paper in before else [])
        reviews.answered += [question] if alike else []
        for value, papers in alike.items():
            answers.write(gesture, ANSWER, question, papers, value, view.you.ids)
            written += len(papers)
    return written
