"""Adds to a reviewer's file what others have said in the discussion of their papers. See `store/lent.py`."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from sqlalchemy import Connection, and_, select

from annotator.store import lent
from annotator.store.clauses import first_id_in, hexadecimal, present_id
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.kind import Kind
from annotator.store.declaring.sharing import Audience
from annotator.store.declaring.values import encode
from annotator.store.exchange import policy
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.exchange.file_recipient import FILE, THEIR_RECORDS
from annotator.store.expressions import CrossJoin, Rows, among, without_index
from annotator.store.kinds import KINDS
from annotator.store.kinds.conflict_of_interest import is_free_of_conflict
from annotator.store.kinds.lead import LEAD
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, queue
from annotator.store.tables.derived import bid_or_bar, head, member
from annotator.store.tables.lasting import change, fact
from annotator.store.viewpoint import THIS_ROUND, YOU, YOUR_IDS, Viewpoint

DISCUSSED = [kind for kind in KINDS if kind.sharing.audience is Audience.DISCUSSION]


def add_discussions(
    connection: Connection, view: Viewpoint, bundle: Bundle, recipient: Mapping[str, object]
) -> list[str]:
    """Returns the ids of the facts that it lent to `view.you`. `recipient` has the parameters of `file_recipient`."""
    facts: list[Fact] = []
    changes = {row[0]: row for row in bundle.changes}
    for round_id in (id_ for id_, round_ in view.rounds.items() if round_.in_discussion):
        theirs = replace(view, round=names.by_id(connection, round_id) or view.round)
        by_assignment = queue.has_assignments(connection, theirs)
        parameters = {**recipient, **theirs.parameters}
        for kind in DISCUSSED:
            for row in connection.execute(_said_by_others(kind, by_assignment), parameters).all():
                id_, subject, key, owner, value, *of_change = row
                changes.setdefault(of_change[0], of_change)
                facts.append(Fact(lent.id_for(id_), of_change[0], kind.name, subject, key, owner, value, []))
    facts += names_in(facts, names.spellings(connection) if facts else {}, {*view.you.ids, *view.chairs})
    bundle.facts += facts
    bundle.changes = list(changes.values())
    return sorted(own.id for own in facts)


def without_lent(bundle: Bundle) -> Bundle:
    """What any other copy may take from a reviewer's."""
    if not any(lent.is_lent_id(own.id) for own in bundle.facts):
        return bundle
    kept = [
        own._replace(replaces=[old for old in own.replaces if not lent.is_lent_id(old)])
        for own in bundle.facts
        if not lent.is_lent_id(own.id)
    ]
    return replace(bundle, facts=kept)


def names_in(facts: list[Fact], spellings: Mapping[str, str], known: Collection[str]) -> list[Fact]:
    """The present name of each person whom these facts are by or about. The reviewer's and the chairs' are `known`."""
    people = {json.loads(str(own.value)) if own.kind == LEAD.name else own.owner: own.change for own in sorted(facts)}
    return [
        Fact(lent.id_for(f"{id_} {name}"), change_id, REVIEWER.name, id_, "name", "", encode(name), [])
        for id_, change_id in people.items()
        if (name := spellings.get(id_)) and id_ not in known
    ]


@cache
def _said_by_others(kind: Kind, by_assignment: bool) -> Rows:
    """The values that the reader would be shown, on their papers of this round that are not barred from them."""
    barred = bids_and_bars.bars().with_only_columns(bid_or_bar.c.paper).where(bid_or_bar.c.reviewer == YOU)
    joined = (
        CrossJoin(member, head, and_(kind.is_kind_of(head), head.c.subject == member.c.id))
        .cross_join(fact, fact.c.n == head.c.fact)
        .cross_join(change, change.c.n == fact.c.change)
    )
    return (
        select(hexadecimal(fact.c.id), *head.c["subject", "key", "owner", "value"])
        .add_columns(hexadecimal(change.c.id), *change.c["reviewer", "label", "time"])
        .select_from(joined)
        .where(member.c.paper.in_(queue.asked(by_assignment)), member.c.paper.not_in(barred))
        .where(among(without_index(member.c.id), THEIR_RECORDS), first_id_in(head.c.key) == THIS_ROUND)
        .where(head.c.value.is_not(None), ~among(head.c.owner, YOUR_IDS), kind.shows(head, member.c.paper))
        .where(is_free_of_conflict(member.c.paper, present_id(head.c.owner)), policy.meets_its_condition(kind, FILE))
        .order_by(fact.c.n)
    )
