"""Reads which fields a project has, and the facts that hold their values."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from sqlalchemy import Connection, and_, bindparam, func, not_, select

from annotator.core.fields import values
from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import FieldDefinition, Value
from annotator.core.papers import Absence
from annotator.store.clauses import in_round, looked_up_in_library, paper_of
from annotator.store.declaring import field_values
from annotator.store.declaring.blinding import is_open
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import Kind
from annotator.store.derived import columns, definitions
from annotator.store.expressions import CrossJoin, Rows, among, each, json_list, json_part, without_index
from annotator.store.fitting import definition_from_json, fitted, meaning_of
from annotator.store.kinds import answer
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.final_value import FINAL_VALUE
from annotator.store.kinds.option import OPTION, StoredOption
from annotator.store.kinds.own_value import OWN_VALUE
from annotator.store.tables.derived import field_state, head, member, name
from annotator.store.tables.lasting import fact
from annotator.store.viewpoint import YOU, Viewpoint


def with_fields(connection: Connection, view: Viewpoint) -> Viewpoint:
    """Imported columns may name authors, so where those are hidden there are only the ones that the chair chose."""
    listed = select(field_state.c.definition).where(field_state.c.listed).order_by(field_state.c.place)
    defined = list(map(definition_from_json, connection.scalars(listed).all()))
    own = [field for field in defined if not field.round]
    questions = [field for round_id in view.rounds for field in defined if field.round == round_id]
    imported = [field for field in columns.fields(connection) if is_for_everyone(field) or not view.hides_authors]
    names = {id_: round_.name for id_, round_ in view.rounds.items()}
    return replace(view, fields=Catalogue([*own, *questions, *imported], names, view.round.id))


def is_for_everyone(column: FieldDefinition) -> bool:
    return column.shown and not column.hidden


def all_columns(connection: Connection) -> list[FieldDefinition]:
    return columns.fields(connection)


def columns_for_reviewers(connection: Connection) -> set[str]:
    """The names of the columns that a reviewer's file has: those that are shown, or stand in for part of a paper."""
    chosen = [field for field in columns.fields(connection) if is_for_everyone(field) or field.role]
    return {column for field in chosen for column in field.columns}


def ever_defined(connection: Connection) -> dict[str, FieldDefinition]:
    """Your own fields and all questions by id, also those that were removed or undone."""
    rows = connection.execute(select(field_state.c.id, field_state.c.definition)).all()
    return {id_: definition_from_json(stored) for id_, stored in rows}


def stored_options(connection: Connection, field_id: str) -> dict[str, StoredOption]:
    """By id, also those that were removed or merged."""
    return definitions.settings_by_subject(connection, OPTION)[field_id]


def past_scales(connection: Connection, field_id: str) -> set[str]:
    given = select(json_part(fact.c.value)).where(fact.c.subject == field_id, fact.c.key == "scale")
    return set(connection.scalars(given.where(fact.c.value.is_not(None))).all())


def answers_given(connection: Connection) -> dict[str, int]:
    """How many answers each question has that count. That is progress, which blinding leaves visible."""
    given = answer.progress()
    return dict(connection.execute(select(given.c.field, func.count()).group_by(given.c.field)).all())


def has_values(connection: Connection, field_id: str) -> bool:
    return connection.scalar(definitions.values_of([field_id]).limit(1)) is not None


def misfits(connection: Connection) -> set[tuple[object, ...]]:
    """The values that no longer fit their fields, hidden ones included. Use them only for counting."""
    tables = [kind.derived.table for kind in (ANSWER, FINAL_VALUE, OWN_VALUE) if isinstance(kind.derived, Derivation)]
    rows = (select(table).where(table.c.absence == Absence.CHANGED) for table in tables)
    return {tuple(row) for own in rows for row in connection.execute(own).all()}


def any_is_hidden(connection: Connection, view: Viewpoint, question: FieldDefinition, papers: Iterable[int]) -> bool:
    """Whether blinding hides others' answers on any of these papers."""
    paper = each(papers).c.value
    hidden = select(paper).where(not_(is_open(paper, bindparam("round")))).limit(1)
    return connection.scalar(hidden, {"round": question.round, **view.parameters}) is not None


def own_texts(connection: Connection, view: Viewpoint, field_id: str) -> list[str]:
    """The different values of one of your own fields."""
    rows = OWN_VALUE.visible_rows()
    distinct = connection.scalars(select(rows.c.value).distinct().where(rows.c.field == field_id), view.parameters)
    return [values.spell(field_values.value_in(value)) for value in distinct.all()]


def your_answers(connection: Connection, view: Viewpoint, question: FieldDefinition) -> dict[int, Value]:
    """Those that count, by paper."""
    rows = ANSWER.visible_rows()
    given = select(rows.c.paper, rows.c.value).where(
        rows.c.field == question.id, rows.c.reviewer == YOU, rows.c.absence.is_(None)
    )
    return {paper: field_values.value_in(value) for paper, value in connection.execute(given, view.parameters).all()}


def standing_values(
    connection: Connection, kind: Kind, field: FieldDefinition, key: str, paper: int, owners: Sequence[str]
) -> dict[int, Value]:
    """The values in one slot of a paper, by the numbers of their facts."""
    parameters = {"number": paper, "key": key, "owners": json_list(owners)}
    rows = connection.execute(_in_slot(kind), parameters).all()
    return {number: field_values.value_in(fitted(meaning_of(field), stored) or stored) for number, stored in rows}


def answers_by_paper(connection: Connection, view: Viewpoint, question: FieldDefinition) -> dict[int, dict[str, Value]]:
    """For each paper of the round, the answers that count and that the reader may see, by reviewer's name."""
    answers: dict[int, dict[str, Value]] = {}
    for paper, reviewer, value in connection.execute(_answers(), {"field": question.id, **view.parameters}).all():
        answers.setdefault(paper, {})[reviewer] = field_values.value_in(value)
    return answers


def final_values(connection: Connection, view: Viewpoint, question: FieldDefinition) -> dict[int, Value]:
    """Those that somebody gave, by paper."""
    rows = FINAL_VALUE.visible_rows()
    given = select(rows.c.paper, rows.c.value).where(rows.c.field == question.id, rows.c.absence.is_(None))
    return {paper: field_values.value_in(value) for paper, value in connection.execute(given, view.parameters).all()}


@cache
def _in_slot(kind: Kind) -> Rows:
    return (
        select(head.c.fact, head.c.value)
        .select_from(CrossJoin(member, head, and_(kind.is_kind_of(head), head.c.subject == member.c.id)))
        .where(member.c.paper == paper_of(bindparam("number")), head.c.key == bindparam("key"))
        .where(among(without_index(head.c.owner), bindparam("owners")), head.c.value.is_not(None))
    )


@cache
def _answers() -> Rows:
    rows = ANSWER.visible_rows()
    reviewer = select(name.c.name).where(name.c.id == rows.c.reviewer).scalar_subquery()
    return (
        select(rows.c.paper, reviewer, rows.c.value)
        .where(rows.c.field == bindparam("field"), rows.c.absence.is_(None))
        .where(looked_up_in_library(rows.c.paper), in_round(rows.c.paper))
    )
