"""What short numbers are worked out from: the entries of each source, and what its import says of them."""

import json
from typing import Any

from sqlalchemy import Connection, and_, case, func, select

from annotator.core.short_ids import Entry
from annotator.store.expressions import among, constant, json_part
from annotator.store.kinds.source import SOURCE, Numbers
from annotator.store.tables.derived import head
from annotator.store.tables.lasting import fact, record, sighting


def stated(connection: Connection, source_id: str | None = None) -> dict[str, list[Numbers]]:
    """What the imports say, by the id of their source. Several are from copies that imported one file at once.

    An import that was undone says what it said last, because work may keep its records.
    """
    standing = select(head.c.subject, head.c.value).where(SOURCE.is_kind_of(head), head.c.key == "import")
    if source_id is not None:
        standing = standing.where(head.c.subject == source_id)
    rows = connection.execute(standing.order_by(head.c.value)).all()
    found: dict[str, list[Any]] = {}
    for id_, value in rows:
        if numbers := value and json.loads(value).get("numbers"):
            found.setdefault(id_, []).append(numbers)
    said = json_part(fact.c.value, "numbers")
    past = select(fact.c.subject, said).where(among(fact.c.subject, {id_ for id_, _ in rows} - found.keys()))
    past = past.where(SOURCE.is_kind_of(fact), fact.c.key == "import", said.is_not(None))
    latest_last = past.order_by(json_part(fact.c.value, "numbers.turn"), said)
    return found | {id_: [json.loads(numbers)] for id_, numbers in connection.execute(latest_last).all()}


def entries(connection: Connection, source_number: int) -> list[Entry]:
    authors = select(record.c.authors).where(record.c.n == sighting.c.record).scalar_subquery()
    may_name_them = and_(func.length(sighting.c.source_id) <= 12, sighting.c.source_id.op("GLOB")("*[A-z]*[A-z]*"))
    rows = select(sighting.c.position, sighting.c.record, sighting.c.source_id)
    rows = rows.add_columns(case((may_name_them, authors), else_=constant("")))
    rows = rows.where(sighting.c.source == source_number).order_by(sighting.c.position)
    return list(map(Entry._make, connection.execute(rows).all()))
