"""Tells a paper's history from the facts about its records, in the words that each kind declares."""

import json
from functools import cache

from sqlalchemy import Connection, Integer, bindparam, or_, select, union

from annotator.core.changes import Event
from annotator.store.declaring.kind import About
from annotator.store.declaring.presenting import PastFact
from annotator.store.expressions import CrossJoin, Rows, one_of
from annotator.store.kinds import BY_NAME, KINDS, names_where
from annotator.store.kinds.round import ROUND, TOLD_IN_HISTORY
from annotator.store.reads import names
from annotator.store.tables.derived import member, name
from annotator.store.tables.lasting import change, fact, sighting, source
from annotator.store.viewpoint import Viewpoint

# By the first word of a change's label.
_REMARKS = {"Undid": " (undo)", "Redid": " (redo)"}


def events(connection: Connection, view: Viewpoint, paper: int) -> list[Event]:
    """The oldest comes first, in the order in which this copy learned of them. One change says a thing once."""
    spellings = names.spellings(connection)
    told: dict[tuple[int, str], Event] = {}
    for row in connection.execute(_facts_to_tell(), {"number": paper, **view.parameters}).all():
        tell = BY_NAME[row.kind].history
        assert tell is not None
        value = None if row.value is None else json.loads(row.value)
        first_word, _, _ = row.label.partition(":")
        text = tell(PastFact(row.subject, row.key, value, spellings, view)) + _REMARKS.get(first_word, "")
        told[row.change, text] = Event(row.time, spellings.get(row.reviewer, ""), text)
    return list(told.values())


@cache
def _facts_to_tell() -> Rows:
    paper, other = bindparam("number", type_=Integer), fact.alias()
    records = select(member.c.id).where(member.c.paper == paper)
    seen = CrossJoin(member, sighting, sighting.c.record == member.c.record)
    sources = records.with_only_columns(source.c.id).select_from(
        seen.cross_join(source, source.c.n == sighting.c.source)
    )
    rounds = select(name.c.id).where(ROUND.is_kind_of(name))
    is_about_a_pair = one_of(other.c.kind, names_where(lambda kind: kind.about is About.PAIR))
    bearing_on_it = union(
        select(other.c.n).where(other.c.subject.in_(records)),
        select(other.c.n).where(other.c.subject.in_(sources)),
        select(other.c.n).where(is_about_a_pair, other.c.key.in_(records)),
        select(other.c.n).where(other.c.subject.in_(rounds), other.c.key == TOLD_IN_HISTORY),
    )
    return (
        select(fact.c.change, fact.c.kind, fact.c.subject, fact.c.key, fact.c.value)
        .add_columns(change.c.time, change.c.reviewer, change.c.label)
        .select_from(CrossJoin(fact, change, change.c.n == fact.c.change))
        .where(fact.c.n.in_(bearing_on_it), or_(*(kind.shows(fact, paper) for kind in KINDS if kind.history)))
        .order_by(fact.c.n)
    )
