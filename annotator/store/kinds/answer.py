"""One reviewer's answer to a question. The key is the round's id, a space, and the question's id."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import FromClause, Index, Integer, Subquery, Text, not_, or_, select

from annotator.core.changes import Effect
from annotator.core.papers import Absence, Answer
from annotator.store.clauses import is_wanted
from annotator.store.declaring import field_values
from annotator.store.declaring.blinding import Visibility, is_open
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.expressions import Condition, Query, constant
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.field import FIELD
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import derived_table, field_state, head, name
from annotator.store.viewpoint import YOU, Viewpoint

_table = derived_table(
    "answer",
    {"paper": Integer, "reviewer": Text, "field": Text, "value": Text},
    {"round": Text, "absence": Text},
    Index("answer_field", "field"),
    Index("answer_reviewer", "round", "reviewer"),
)


def progress() -> Subquery:
    """Who has answered which question on which paper. Blinding leaves that visible, so it has no values."""
    rows = _table.alias()
    return select(rows.c.paper, rows.c.round, rows.c.reviewer, rows.c.field).where(rows.c.absence.is_(None)).subquery()


def has_required_answers(review: FromClause) -> Condition:
    """For a row that has a paper, a round and a reviewer. The first test spares a round without a form the second."""
    question, any_question, given = field_state.alias(), field_state.alias(), progress()
    same = [given.c[column] == review.c[column] for column in ("paper", "reviewer")]
    answered = select(given.c.paper).where(*same, given.c.field == question.c.id).correlate_except(given)
    missing = select(question.c.id).where(question.c.required, question.c.round == review.c.round, ~answered.exists())
    return or_(
        review.c.round.not_in(select(any_question.c.round).where(any_question.c.required)),
        not_(missing.correlate_except(question).exists()),
    )


def in_place_of_ratings() -> Subquery:
    """The paper, round and reviewer of each answer in a round that asks for no rating."""
    given, setting = progress(), head.alias()
    unrated = select(setting.c.subject).where(
        ROUND.is_kind_of(setting), setting.c.key == constant("unrated"), setting.c.value.is_not(None)
    )
    return select(given.c.paper, given.c.round, given.c.reviewer).where(given.c.round.in_(unrated)).subquery()


def _rows() -> Query:
    given, interests = field_values.standing(ANSWER), CONFLICT_OF_INTEREST.visible_rows()
    interest = select(interests).where(interests.c.paper == given.c.paper, interests.c.reviewer == given.c.reviewer)
    absence = field_values.absence(given, (interest.exists(), constant(Absence.INTEREST)))
    return select(given.c.paper, given.c.reviewer, given.c.field, given.c.value, given.c.round, absence)


def _of_wanted_papers() -> Query:
    rows, given = ANSWER.visible_rows(), progress()
    of_others = select(given.c.paper).where(
        given.c.paper == rows.c.paper, given.c.field == rows.c.field, given.c.reviewer != YOU
    )
    return (
        select(rows.c.paper, rows.c.field, rows.c.value, rows.c.reviewer, name.c.name, rows.c.absence)
        .add_columns(or_(is_open(rows.c.paper, rows.c.round), not_(of_others.exists())))
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .join(field_state, field_state.c.id == rows.c.field)
        .where(is_wanted(rows.c.paper))
        .order_by(name.c.folded, field_state.c.place, rows.c.value)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    answers = [
        Answer(
            field=question,
            value=field_values.value_in(value),
            reviewer=reviewer_name,
            round=view.rounds[question.round].name,
            yours=reviewer_id == view.you.id,
            is_open=bool(are_all_shown),
            absence=absence and Absence(absence),
        )
        for _, id_, value, reviewer_id, reviewer_name, absence, are_all_shown in rows
        if (question := view.fields.by_id(id_)) and question.round
    ]
    return {"answers": tuple(answers)}


def _tell(past: PastFact) -> str:
    question, value = field_values.told(past)
    return f"Answered {question} with {value}" if value else f"Cleared the answer to {question}"


ANSWER: Kind = Kind(
    name="answer",
    about=About.RECORD,
    owned=True,
    value=field_values.VALUE,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.DISCUSSION),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(
        _table, _rows, depends_on=(FIELD.name, CONFLICT_OF_INTEREST.name), conflicts=field_values.to_check
    ),
    effects=Effect.NONE,
    search=None,
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun="answer",
    history=_tell,
)
