"""That a reviewer has moved a paper to the end of their queue. The key is the round, and the value its place."""

from sqlalchemy import Integer, Text, func, select

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import WHOLE
from annotator.store.expressions import Query, json_part
from annotator.store.tables.derived import derived_table

_table = derived_table("skip", {"paper": Integer, "round": Text, "reviewer": Text}, {"place": Integer})


def _rows() -> Query:
    facts = SKIP.standing_on_stale_papers()
    slot = facts.c.paper, facts.c.key, facts.c.reviewer
    return select(*slot, func.max(json_part(facts.c.value))).group_by(*slot)


def _tell(past: PastFact) -> str:
    return "Skipped for now" if past.value else "Put back in its place in the queue"


SKIP: Kind = Kind(
    name="skip",
    about=About.RECORD,
    owned=True,
    value=WHOLE,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.UNLESS_BLIND,
    is_work=False,
    derived=Derivation(_table, _rows),
    effects=Effect.QUEUE_PLACES,
    search=None,
    paper_part=None,
    export_columns={},
    noun="skip",
    history=_tell,
)
