"""What the kinds that hold a field's value have in common. The key of each ends in the field's id."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import FromClause, Subquery, and_, case, func, null, select

from annotator.core.fields import stored, values
from annotator.core.fields.definitions import Value as ValueOfField
from annotator.core.papers import Absence, FieldValue
from annotator.core.wording import quoted
from annotator.store.clauses import first_id_in, is_wanted, last_id_in
from annotator.store.declaring.kind import Kind
from annotator.store.declaring.presenting import PastFact
from annotator.store.declaring.values import Shape
from annotator.store.expressions import Condition, CrossJoin, Rows, Value, constant, one_of
from annotator.store.tables.derived import field_state
from annotator.store.viewpoint import Viewpoint

VALUE = Shape(stored.Stored)


def standing(kind: Kind) -> Subquery:
    """The distinct values of listed fields on the stale papers, each of which `fits` its field or does not.

    `value` is JSON: as it reads now if it fits, and else the fact's.
    """
    facts = kind.standing_on_stale_papers()
    is_its_field = and_(field_state.c.id == last_id_in(facts.c.key), field_state.c.listed)
    fitted = func.fitted(field_state.c.meaning, facts.c.value)
    return (
        select(facts.c.paper, first_id_in(facts.c.key).label("round"), facts.c.reviewer)
        .add_columns(field_state.c.id.label("field"), func.coalesce(fitted, facts.c.value).label("value"))
        .add_columns(fitted.is_not(None).label("fits"))
        .distinct()
        .select_from(CrossJoin(facts, field_state, is_its_field))
        .subquery()
    )


def absence(given: Subquery, *earlier_reasons: tuple[Condition, Value]) -> Value:
    """Why a row of `standing` counts as absent, or null."""
    slot = given.c.paper, given.c.field, given.c.reviewer
    return case(
        *earlier_reasons,
        (func.count().over(partition_by=slot) > 1, constant(Absence.CONFLICT)),
        (given.c.fits, null()),
        else_=constant(Absence.CHANGED),
    )


def to_check(rows: FromClause) -> Rows:
    return select(rows.c.paper).where(one_of(rows.c.absence, [Absence.CONFLICT, Absence.CHANGED]))


def value_in(derived: str) -> ValueOfField:
    """Reads the column `value` of a derived row."""
    value: Any = json.loads(derived)
    if isinstance(value, dict):
        value = value["value"]
    return tuple(value) if isinstance(value, list) else value


def shared_on_wanted_papers(kind: Kind) -> Rows:
    """For a kind without owners."""
    rows = kind.visible_rows()
    return (
        select(rows.c.paper, rows.c.field, rows.c.value, rows.c.absence)
        .join_from(rows, field_state, field_state.c.id == rows.c.field)
        .where(is_wanted(rows.c.paper))
        .order_by(field_state.c.place, rows.c.value)
    )


def read_shared(view: Viewpoint, rows: Sequence[Any]) -> tuple[FieldValue, ...]:
    return tuple(
        FieldValue(field, value_in(value), absent and Absence(absent))
        for _, id_, value, absent in rows
        if (field := view.fields.by_id(id_))
    )


def told(past: PastFact) -> tuple[str, str]:
    """The field's name and the value, in quotation marks, for a line of history."""
    field = past.view.fields.by_id(past.key.split(" ")[-1])
    name = quoted(field.title) if field else "a field that was removed"
    return name, quoted(values.spell(stored.as_given(past.value)), 200) if past.value else ""
