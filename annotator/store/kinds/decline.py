"""That a reviewer will not review a paper. The key is the round, but it bars the paper in every round."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import select

from annotator.core.changes import Effect
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Rows
from annotator.store.tables.derived import bid_or_bar, head
from annotator.store.viewpoint import YOU, Viewpoint


@cache
def _declined_by_you() -> Rows:
    rows = DECLINE.visible_rows()
    return select(rows.c.paper).where(rows.c.reviewer == YOU)


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"declined": tuple(reviewer for _, reviewer in rows)}


def _tell(past: PastFact) -> str:
    return "Declined to review it" if past.value else "Accepted it after all"


DECLINE: Kind = Kind(
    name="decline",
    about=About.RECORD,
    owned=True,
    value=MARK,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    # It is no verdict, and the chair must see it to find another reviewer.
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(bid_or_bar, lambda: bids_and_bars.rows_of(DECLINE, reviewer=head.c.owner)),
    effects=Effect.NONE,
    search=Search(states={"declined": _declined_by_you}),
    paper_part=PaperPart(lambda: bids_and_bars.names_on_wanted_papers(DECLINE), _read),
    export_columns={},
    noun="refusal",
    history=_tell,
)
