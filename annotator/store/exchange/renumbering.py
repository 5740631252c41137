"""Lets the papers of a clean copy keep their short numbers, although the source that gave one may be left out."""

import json
from collections import defaultdict

from sqlalchemy import Connection, select

from annotator.core import short_ids
from annotator.store.declaring.values import encode
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.kinds.source import SOURCE
from annotator.store.tables.derived import member, short_id, source_state
from annotator.store.tables.lasting import source


def restate(connection: Connection, bundle: Bundle) -> None:
    """Makes each import in the bundle of a new project say the numbers that its records have here."""
    first_last = select(member.c.id, short_id.c.text).join_from(short_id, member, member.c.record == short_id.c.record)
    given = dict(connection.execute(first_last.order_by(short_id.c.turn.desc(), short_id.c.is_counted.desc())).all())
    in_order = select(source.c.id).join(source_state, source_state.c.source == source.c.n)
    ids = connection.scalars(in_order.order_by(source_state.c.rank, source.c.id)).all()
    turns = {id_: turn for turn, id_ in enumerate(ids, 1)}
    numbers: dict[str, dict[int, int]] = defaultdict(dict)
    for source_id, position, record_id, own_id, _ in bundle.sightings:
        text = given.get(record_id, "")
        if text and (text == own_id or text.isdigit()):
            numbers[source_id][position] = short_ids.OWN_IDS if text == own_id else int(text)

    def restated(fact: Fact) -> Fact:
        if (fact.kind, fact.key) != (SOURCE.name, "import") or fact.value is None:
            return fact
        said = {"turn": turns.get(fact.subject, 1), "runs": short_ids.runs_of(numbers[fact.subject])}
        return fact._replace(value=encode(json.loads(fact.value) | {"numbers": said}))

    bundle.facts = list(map(restated, bundle.facts))
