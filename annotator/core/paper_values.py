"""What a paper's fields hold, and how that is shown."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from annotator.core import cells
from annotator.core.fields import definitions, imported, values
from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import FieldDefinition, Origin, Value, ValueType
from annotator.core.fields.literals import whole_if_possible
from annotator.core.markup import plain
from annotator.core.papers import Answer, FieldValue, Paper

_LONGEST_ON_A_ROW = 60


def answers_to(paper: Paper, question: FieldDefinition) -> list[Answer]:
    """Those that count."""
    return [answer for answer in paper.answers if answer.field.id == question.id and answer.absence is None]


def given_value(paper: Paper, field: FieldDefinition) -> Value | None:
    """The value of one of your own fields, or the final value that somebody gave to a question."""
    given = (*paper.own_values, *paper.final_values)
    return next((own.value for own in given if own.field.id == field.id and own.absence is None), None)


def your_versions(paper: Paper, field: FieldDefinition) -> list[Answer | FieldValue]:
    """What you would edit: the value of an own field, or your answer. Several are in conflict."""
    versions: list[Answer | FieldValue] = [*paper.own_values, *(answer for answer in paper.answers if answer.yours)]
    return [version for version in versions if version.field.id == field.id]


def still_to_answer(paper: Paper, form: Sequence[FieldDefinition]) -> list[FieldDefinition]:
    """The required questions that lack an answer of yours that counts."""
    answered = {answer.field.id for answer in paper.answers if answer.yours and answer.absence is None}
    return [question for question in form if question.required and question.id not in answered]


def is_reviewed(paper: Paper, form: Sequence[FieldDefinition], *, asks_rating: bool) -> bool:
    """Whether your review is done, so that the paper leaves your queue."""
    has_answer = any(answer.yours for question in form for answer in answers_to(paper, question))
    return (paper.your_rating is not None or (has_answer and not asks_rating)) and not still_to_answer(paper, form)


def value_of(paper: Paper, field: FieldDefinition) -> Value | None:
    """For a question it is the final value. Equal answers are final, unless blinding may be hiding another."""
    if field.origin is Origin.BUILT_IN:
        return _built_in(paper, field)
    if field.origin is Origin.IMPORTED:
        return _imported(paper, field)
    if (given := given_value(paper, field)) is not None:
        return given
    answers = answers_to(paper, field)
    return values.agreed([answer.value for answer in answers]) if answers and answers[0].is_open else None


def settled(paper: Paper) -> list[tuple[FieldDefinition, Value]]:
    """Its own and final values."""
    fields = {own.field.id: own.field for own in (*paper.own_values, *paper.final_values)}
    fields |= {answer.field.id: answer.field for answer in paper.answers}
    return [(own, value) for own in fields.values() if (value := value_of(paper, own)) is not None]


def text_of(paper: Paper, field: FieldDefinition) -> str:
    """Empty if it has none. A question without a final value gives its mean, or else each different answer."""
    if field.origin is Origin.IMPORTED and field.type is not ValueType.CHOICES:
        return cells.joined([imported.tidied(cell) for cell in _cells(paper, field)])
    if field.id == definitions.YOUR_RATING.id and paper.your_rating:
        return str(paper.your_rating.value)
    if (value := value_of(paper, field)) is not None:
        return values.spell(value)
    if field.type.is_numeric:
        return values.spell(mean_answer(paper, field))
    return " / ".join(dict.fromkeys(values.spell(answer.value) for answer in answers_to(paper, field)))


def mean_answer(paper: Paper, question: FieldDefinition) -> int | float | None:
    numbers = [answer.value for answer in answers_to(paper, question) if isinstance(answer.value, int | float)]
    return _rounded(fmean(numbers)) if numbers else None


def chosen_texts(paper: Paper, catalogue: Catalogue) -> list[str]:
    """The fields that were chosen for rows, ballots and agendas. A choice needs no name before it."""
    texts = []
    for field in catalogue.shown:
        if text := " ".join(text_of(paper, field).split()):
            text = text if len(text) <= _LONGEST_ON_A_ROW else text[: _LONGEST_ON_A_ROW - 1] + "…"
            speaks_for_itself = field.type.has_options and field.origin is not Origin.FORM and len(text) > 3
            texts.append(text if speaks_for_itself and values.truth(text) is None else f"{field.name}: {text}")
    return texts


def _cells(paper: Paper, field: FieldDefinition) -> Iterable[str]:
    return (seen.extra[column] for seen in paper.sightings for column in field.columns if column in seen.extra)


def _imported(paper: Paper, field: FieldDefinition) -> Value | None:
    """Of a paper that was seen several times, a list has the items of all, and anything else is the first."""
    found = [value for cell in _cells(paper, field) if (value := imported.value_of(field, cell)) is not None]
    if field.type is ValueType.CHOICES:
        return tuple(dict.fromkeys(item for own in found if isinstance(own, tuple) for item in own)) or None
    return next(iter(found), None)


def _built_in(paper: Paper, field: FieldDefinition) -> Value | None:
    match field:
        case definitions.HEADING:
            return paper.heading
        case definitions.AUTHORS:
            return "; ".join(map(plain, paper.fields.authors)) or None
        case definitions.YEAR:
            return paper.fields.year
        case definitions.VENUE:
            return plain(paper.fields.venue) or None
        case definitions.TAGS:
            return paper.tags or None
        case definitions.YOUR_RATING:
            return paper.your_rating.point if paper.your_rating else None
        case definitions.MEAN_RATING:
            return None if paper.mean is None else _rounded(paper.mean)
        case _:
            return paper.decision.value if paper.decision else None


def _rounded(number: float) -> int | float:
    return whole_if_possible(round(number, 2))
