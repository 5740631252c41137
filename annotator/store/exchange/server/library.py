"""Carries what was imported to a server and back: records, their authors, sources and sightings."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from annotator.core.ids import without_names
from annotator.store.declaring.values import encode
from annotator.store.exchange.bundle import AUTHORS_AT, Bundle
from annotator.store.exchange.server import rows, views
from annotator.store.exchange.server.tables import authors, record, sighting, source

_NO_AUTHORS = "[]"


def entries_by_source(server: Connection) -> dict[str, int]:
    return dict(server.execute(select(sighting.c.source, func.count()).group_by(sighting.c.source)).all())


def upload(server: Connection, bundle: Bundle) -> None:
    named = [row for row in bundle.records if row[AUTHORS_AT] != _NO_AUTHORS]
    rows.add(
        server, record, [{"id": row[0], "fields": encode(_with_authors(row, _NO_AUTHORS))} for row in bundle.records]
    )
    rows.add(server, authors, [{"record": row[0], "authors": row[AUTHORS_AT]} for row in named])
    rows.add(server, source, [{"id": row[0], "fields": encode(row)} for row in bundle.sources])
    rows.add(server, sighting, [_sighting_row(*row) for row in bundle.sightings])


def whole_sightings(server: Connection, source_ids: Collection[str]) -> list[list[Any]]:
    """As a bundle has them. Only a chair may read these."""
    wanted = select(*sighting.c[tuple(views.my_sighting.c.keys())]).where(rows.is_any_of(sighting.c.source, source_ids))
    return (
        _sightings(server.execute(wanted.order_by(sighting.c.source, sighting.c.position)).all()) if source_ids else []
    )


def offered_sightings(server: Connection) -> list[list[Any]]:
    own = views.my_sighting
    return _sightings(server.execute(select(own).order_by(own.c.source, own.c.position)).all())


def fill(server: Connection, bundle: Bundle, sightings: list[list[Any]]) -> None:
    """Gives a bundle these sightings, with their sources and records. It has the authors that this login may read."""
    if not sightings:
        return
    ids = list(dict.fromkeys(seen for _, _, seen, *_ in sightings))
    fields: dict[str, str] = dict(server.execute(select(record).where(rows.is_any_of(record.c.id, ids))).all())
    named: dict[str, str] = dict(server.execute(select(authors).where(rows.is_any_of(authors.c.record, ids))).all())
    sources = select(source.c.fields).where(rows.is_any_of(source.c.id, {seen_in for seen_in, *_ in sightings}))
    bundle.sightings = sightings
    bundle.records = [
        _with_authors(json.loads(fields[id_]), named.get(id_, _NO_AUTHORS)) for id_ in ids if id_ in fields
    ]
    bundle.sources = [json.loads(stored) for stored in server.scalars(sources.order_by(source.c.id)).all()]


def _with_authors(row: Sequence[Any], names: str) -> list[Any]:
    return [*row[:AUTHORS_AT], names, *row[AUTHORS_AT + 1 :]]


def _sighting_row(source_id: str, position: int, record_id: str, own_id: str, extra: str) -> rows.Row:
    pairs = json.loads(extra)
    return {
        "source": source_id,
        "position": position,
        "record": record_id,
        "own_id": encode(own_id),
        "plain_id": encode(without_names(own_id)),
        "columns": [encode(name) for name, _ in pairs],
        "cells": [encode(pair) for pair in pairs],
    }


def _sightings(stored: Iterable[Sequence[Any]]) -> list[list[Any]]:
    return [[*place, json.loads(own_id), f"[{','.join(cells)}]"] for *place, own_id, cells in stored]
