"""Derives what your own fields and the questions of forms are, from the facts about them."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from annotator.core.fields.definitions import FieldDefinition, Option, Origin, ValueType
from annotator.core.verdicts import Scale
from annotator.store import edition, local
from annotator.store.clauses import last_id_in
from annotator.store.declaring.kind import Kind
from annotator.store.derived import names
from annotator.store.expressions import Rows, among, insert_tuples, one_of
from annotator.store.fitting import definition_to_json, meaning_of
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.field import FIELD
from annotator.store.kinds.final_value import FINAL_VALUE
from annotator.store.kinds.option import OPTION, StoredOption
from annotator.store.kinds.own_value import OWN_VALUE
from annotator.store.tables.derived import field_state, head
from annotator.store.tables.lasting import fact

VALUE_KINDS = [kind.name for kind in (ANSWER, FINAL_VALUE, OWN_VALUE)]


def refresh(connection: Connection) -> list[str]:
    """Returns the ids of the fields whose values must be derived again."""
    settings, latest_names = settings_by_subject(connection, FIELD), names.latest(connection, FIELD.name, "name")
    options = _options(connection)
    undone = [id_ for id_, name in latest_names.items() if not name.stands]
    kept_by_work = set(connection.scalars(values_of(undone).distinct()).all()) if undone else set()
    rows: list[tuple[object, ...]] = []
    for place, id_ in enumerate(sorted(latest_names, key=lambda id_: (settings[id_].get("place", 0), id_))):
        name, own = latest_names[id_], settings[id_]
        field = _definition(id_, name.value, own, options.get(id_, ()))
        is_listed = (name.stands or id_ in kept_by_work) and not own.get("removed")
        marks = name.stands, is_listed, is_listed and field.required
        rows.append((id_, place, *marks, field.round, definition_to_json(field), meaning_of(field)))
    before = _meanings(connection)
    connection.execute(delete(field_state))
    insert_tuples(connection, insert(field_state), rows)
    after = _meanings(connection)
    local.put(connection, "oldest_reader", edition.OLDEST_READER_OF_FIELDS if after else edition.OLDEST_READER)
    local.renew(connection, "names")
    return sorted({id_ for id_, _ in before ^ after})


def values_of(field_ids: Collection[str]) -> Rows:
    """Selects the field's id for each row of `head` that is a value of one of these."""
    field = last_id_in(head.c.key)
    return select(field).where(one_of(head.c.kind, VALUE_KINDS), head.c.value.is_not(None), among(field, field_ids))


def settings_by_subject(connection: Connection, kind: Kind) -> dict[str, dict[str, Any]]:
    """The standing values by subject and key. Of values in conflict the greatest is used, as in every copy."""
    standing = select(head.c.subject, head.c.key, func.max(head.c.value)).group_by(head.c.subject, head.c.key)
    settings: dict[str, dict[str, Any]] = defaultdict(dict)
    for subject, key, value in connection.execute(standing.where(kind.is_kind_of(head), head.c.value.is_not(None))):
        settings[subject][key] = json.loads(value)
    return settings


def type_called(stored: str | None, otherwise: ValueType) -> ValueType:
    return ValueType(stored) if stored in tuple(ValueType) else otherwise


def _meanings(connection: Connection) -> set[tuple[str, str]]:
    listed = select(field_state.c.id, field_state.c.meaning).where(field_state.c.listed)
    return {(id_, meaning) for id_, meaning in connection.execute(listed).all()}


def _definition(id_: str, name: str, settings: Mapping[str, Any], options: tuple[Option, ...]) -> FieldDefinition:
    is_question = "round" in settings
    return FieldDefinition(
        name=name,
        type=type_called(settings.get("type"), ValueType.TEXT),
        origin=Origin.FORM if is_question else Origin.OWN,
        id=id_,
        scale=Scale.parse(settings.get("scale", str(Scale()))),
        labels={int(point): label for point, label in settings.get("labels", {}).items()},
        options=options,
        former=tuple(settings.get("former", ())),
        help=settings.get("help", ""),
        is_long=bool(settings.get("long")),
        shown=bool(settings.get("shown")),
        round=settings.get("round", ""),
        section=settings.get("section", ""),
        required=is_question and bool(settings.get("required")),
        confidential=bool(settings.get("confidential")),
    )


def _options(connection: Connection) -> dict[str, tuple[Option, ...]]:
    """By the field's id. One that was undone is remembered, so that somebody else's answer can still be read."""
    standing = settings_by_subject(connection, OPTION)
    slot = fact.c.subject, fact.c.key
    ever = select(*slot, func.max(fact.c.value)).where(
        fact.c.subject.in_(select(head.c.subject).where(OPTION.is_kind_of(head))),
        OPTION.is_kind_of(fact),
        fact.c.value.is_not(None),
    )
    found = defaultdict(list)
    for field, id_, past in connection.execute(ever.group_by(*slot)).all():
        stands = id_ in standing[field]
        if not stands and OPTION.misfit(id_, past):
            continue
        stored: StoredOption = standing[field][id_] if stands else json.loads(past)
        labelled: StoredOption = standing[field].get(stored.get("into", ""), stored)
        if not (stands and labelled.get("removed")):
            former = (*stored.get("former", ()), *[stored["label"]] * (labelled is not stored))
            option = Option(labelled["label"], id_, stands and labelled is stored, former)
            found[field].append((not option.offered, stored["place"], id_, option))
    return {field: tuple(option for *_, option in sorted(options)) for field, options in found.items()}
