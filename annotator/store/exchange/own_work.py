"""The part of a reviewer's facts that a page or a workbook carries, and what a workbook has brought."""

from collections.abc import Collection

from sqlalchemy import Connection, and_, func

from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import Bundle
from annotator.store.expressions import among, one_of
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.bid import BID
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.note import NOTE
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.summary import SUMMARY
from annotator.store.kinds.tag import TAG
from annotator.store.kinds.tagging import TAGGING
from annotator.store.kinds.unavailable import UNAVAILABLE
from annotator.store.tables.lasting import fact

_OWNED = (RATING, EARLY_COMMENT, ANSWER, BID, DECLINE, UNAVAILABLE, NOTE, TAGGING, COMMENT, SUMMARY)
# The id of a fact from a workbook is the workbook's own, of 8 bytes, and then a hash.
WORKBOOK_FACT_BYTES = 20


def of_reviewer(connection: Connection, ids: Collection[str]) -> Bundle:
    """The slots that they can write without the program. The connection must be to a file that was made for them."""
    bundle = selecting.empty_bundle(connection)
    is_theirs = and_(one_of(fact.c.kind, [kind.name for kind in _OWNED]), among(fact.c.owner, ids))
    names_a_tag = and_(TAG.is_kind_of(fact), fact.c.key == "name")
    selecting.add_facts(connection, bundle, is_theirs | names_a_tag | CONFLICT_OF_INTEREST.is_kind_of(fact))
    return bundle


def from_workbook(connection: Connection, workbook_id: str) -> Bundle:
    """What earlier saves of a workbook have brought, without the facts that those replaced."""
    bundle, start = selecting.empty_bundle(connection), bytes.fromhex(workbook_id)
    has_start = fact.c.id.between(start, start.ljust(WORKBOOK_FACT_BYTES, b"\xff"))
    selecting.add_facts(connection, bundle, and_(has_start, func.length(fact.c.id) == WORKBOOK_FACT_BYTES))
    return bundle
