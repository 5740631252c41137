"""Who leads a paper's discussion and writes its summary. The key is the round, and the value a reviewer's id."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Integer, Text, and_, func, select, tuple_

from annotator.core.changes import Effect
from annotator.store.clauses import hexadecimal, is_wanted, present_id
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import FOR_EVERYONE, Audience, Listing, Recipient, Sharing, Writer
from annotator.store.declaring.values import TEXT
from annotator.store.expressions import Condition, CrossJoin, Query, Rows, json_part
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.decline import DECLINE
from annotator.store.tables.derived import bid_or_bar, derived_table, head, member, name
from annotator.store.tables.lasting import fact
from annotator.store.viewpoint import THIS_ROUND, YOU, Viewpoint

_table = derived_table("lead", {"paper": Integer, "round": Text}, {"reviewer": Text})


def _rows() -> Query:
    """Nobody leads a paper that is barred from them. Of two that copies chose at once, every copy takes the same."""
    facts = LEAD.standing_on_stale_papers()
    reviewer = present_id(json_part(facts.c.value))
    is_barred = bids_and_bars.bars().where(
        tuple_(*bid_or_bar.c["paper", "reviewer"]) == tuple_(facts.c.paper, reviewer)
    )
    slot = facts.c.paper, facts.c.key
    return select(*slot, func.min(reviewer)).where(~is_barred.exists()).group_by(*slot)


def _counting_facts() -> Rows:
    rows, own, said, stored = _table.alias(), member.alias(), head.alias(), fact.alias()
    joined = (
        CrossJoin(rows, own, own.c.paper == rows.c.paper)
        .cross_join(said, and_(LEAD.is_kind_of(said), said.c.subject == own.c.id, said.c.key == rows.c.round))
        .cross_join(stored, stored.c.n == said.c.fact)
    )
    is_this_one = rows.c.reviewer == present_id(json_part(said.c.value))
    return select(FOR_EVERYONE, hexadecimal(stored.c.id)).select_from(joined).where(is_this_one)


def _counts(to: Recipient) -> Condition:
    """A lead who was passed over may have a conflict of interest, which others are not told."""
    return to.is_listed(to.fact_id, Listing("leads", _counting_facts))


@cache
def led_by_you() -> Rows:
    rows = LEAD.visible_rows()
    return select(rows.c.paper).where(rows.c.round == THIS_ROUND, rows.c.reviewer == YOU)


def _of_wanted_papers() -> Query:
    rows = LEAD.visible_rows()
    return (
        select(rows.c.paper, name.c.name, rows.c.reviewer == YOU)
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .where(is_wanted(rows.c.paper), rows.c.round == THIS_ROUND)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    _, lead, is_you = rows[0]
    return {"lead": lead, "you_lead": bool(is_you)}


def _tell(past: PastFact) -> str:
    return f"Made {past.names.get(past.value, 'someone')} its lead reviewer" if past.value else "Removed its lead"


LEAD: Kind = Kind(
    name="lead",
    about=About.RECORD,
    owned=False,
    value=TEXT,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.DISCUSSION, only_if=_counts),
    visibility=Visibility.WITHOUT_CONFLICT,
    is_work=False,
    derived=Derivation(_table, _rows, depends_on=(CONFLICT_OF_INTEREST.name, DECLINE.name)),
    effects=Effect.NONE,
    search=Search(states={"leading": led_by_you}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
