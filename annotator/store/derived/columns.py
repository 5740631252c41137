"""Derives the imported columns: the cells of each source, and the fields that they make together."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, insert, select

from annotator.core import cells
from annotator.core.fields import imported, inference, values
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Origin, Role
from annotator.core.fields.inference import Profile
from annotator.core.ids import name_id, tidy
from annotator.store import local, source_columns
from annotator.store.clauses import LIBRARY, with_shown_sightings
from annotator.store.derived.definitions import settings_by_subject, type_called
from annotator.store.expressions import CrossJoin, Rows, among, insert_tuples
from annotator.store.fitting import definition_from_json, definition_to_json
from annotator.store.kinds.column import COLUMN
from annotator.store.tables.derived import column_state, member, source_column, source_records, source_state
from annotator.store.tables.lasting import sighting, source

# Each column of a source has a number that is the same whenever it is derived.
_MOST_COLUMNS = 2**20


def forget(connection: Connection, source_ids: Collection[str]) -> None:
    """Call it for sources whose sightings have changed, and then `refresh`."""
    numbers = select(source.c.n).where(among(source.c.id, source_ids))
    for table in (source_records, source_column):
        connection.execute(delete(table).where(table.c.source.in_(numbers)))


def refresh(connection: Connection) -> set[str]:
    """Follows the sources and the settings. Returns the names of the columns that have gained or lost a role."""
    known = select(source_state.c.source)
    for table in (source_records, source_column):
        connection.execute(delete(table).where(table.c.source.not_in(known)))
    for number in connection.scalars(known.except_(select(source_records.c.source))).all():
        _add_source(connection, number)
    before = roles(connection)
    rows: list[tuple[object, ...]] = [
        (field.id, place, definition_to_json(field)) for place, field in enumerate(_fields(connection))
    ]
    connection.execute(delete(column_state))
    insert_tuples(connection, insert(column_state), rows)
    local.renew(connection, "names")
    return {column for column, _ in before.items() ^ roles(connection).items()}


def fields(connection: Connection) -> list[FieldDefinition]:
    stored = connection.scalars(select(column_state.c.definition).order_by(column_state.c.place)).all()
    return list(map(definition_from_json, stored))


def roles(connection: Connection) -> dict[str, Role]:
    """By the name of the column."""
    return {column: field.role for field in fields(connection) if field.role for column in field.columns}


def records_with(names: Collection[str]) -> Rows:
    """Selects the records of the sources that have any of these columns."""
    sources = select(source_column.c.source).where(among(source_column.c.name, names))
    return select(sighting.c.record).where(sighting.c.source.in_(sources))


def stand_ins(
    connection: Connection, papers: Collection[int], by_column: Mapping[str, Role]
) -> dict[int, dict[str, Any]]:
    """For each paper, the fields of its record that columns stand in for. The first sighting that has one counts."""
    seen = (
        select(member.c.paper, sighting.c.extra)
        .select_from(with_shown_sightings(member).cross_join(source, source.c.n == sighting.c.source))
        .where(among(member.c.paper, papers))
        .order_by(source_state.c.rank, sighting.c.position, source.c.id)
    )
    found: dict[int, dict[str, Any]] = defaultdict(dict)
    for paper, extra in connection.execute(seen).all():
        for column, cell in msgspec.json.decode(extra):
            role, text = by_column.get(column), imported.tidied(cell)
            if role and (stand_in := values.web_address(text) if role is Role.LINK else text):
                found[paper].setdefault(role.value, stand_in)
    return found


def _add_source(connection: Connection, number: int) -> None:
    records, columns = source_columns.read(connection, number)
    local.renew(connection, "columns")
    connection.execute(insert(source_records).values((number, records.tobytes() if columns else b"")))
    for at, (name, column) in enumerate(columns.items()):
        profile = msgspec.json.encode(column.profile()).decode()
        content = (column.codes.tobytes(), msgspec.json.encode(list(column.cells)).decode())
        row = (
            number * _MOST_COLUMNS + at,
            number,
            name,
            column.place,
            profile,
            *(content if column.is_whole else (None, None)),
        )
        insert_tuples(connection, insert(source_column), [row])


def _fields(connection: Connection) -> list[FieldDefinition]:
    """Columns whose names differ only in case are one field. One that has nothing but junk is none."""
    in_library = (
        select(source_column.c.name, source_column.c.profile)
        .select_from(CrossJoin(source_state, source_column, source_column.c.source == source_state.c.source))
        .join(source, source.c.n == source_state.c.source)
        .where(source_state.c.state == LIBRARY, source_column.c.name != cells.LISTING_COLUMN)
        .order_by(source_state.c.rank, source.c.id, source_column.c.place, source_column.c.name)
    )
    alike: dict[str, list[tuple[str, Profile]]] = defaultdict(list)
    for name, profile in connection.execute(in_library).all():
        alike[name_id(COLUMN.name, folded(name))].append((name, msgspec.json.decode(profile, type=Profile)))
    settings = settings_by_subject(connection, COLUMN)
    found = [_field(id_, own, settings[id_]) for id_, own in alike.items() if any(profile.filled for _, profile in own)]
    first_with_role = {field.role: field.id for field in reversed(found)}  # two copies may each have chosen one
    return [field if first_with_role[field.role] == field.id else replace(field, role=None) for field in found]


def _field(id_: str, columns: Sequence[tuple[str, Profile]], settings: Mapping[str, Any]) -> FieldDefinition:
    names, profile = tuple(dict.fromkeys(name for name, _ in columns)), Profile.joined([own for _, own in columns])
    return FieldDefinition(
        name=settings.get("name") or tidy(names[0]) or "Column",
        type=type_called(settings.get("type"), inference.infer(names[0], profile)),
        origin=Origin.IMPORTED,
        id=id_,
        shown=bool(settings.get("shown")),
        columns=names,
        former=tuple(settings.get("former", ())),
        by_comma=inference.is_divided_by_commas(profile),
        hidden=bool(settings.get("hidden")),
        role=Role(settings["role"]) if settings.get("role") in tuple(Role) else None,
    )
