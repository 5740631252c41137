"""How much a reviewer wants to review a paper: gladly above 0, and rather not below 0."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import select

from annotator.core.changes import Effect
from annotator.store.clauses import is_wanted
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart
from annotator.store.declaring.searching import Search, by_interval, in_interval
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Number, Shape
from annotator.store.expressions import Query, Rows
from annotator.store.tables.derived import bid_or_bar, head
from annotator.store.viewpoint import Viewpoint


@cache
def _with_your_bid() -> Rows:
    rows = BID.visible_rows()
    return select(rows.c.paper).where(in_interval(rows.c.value))


def _of_wanted_papers() -> Query:
    rows = BID.visible_rows()
    return select(rows.c.paper, rows.c.value).where(is_wanted(rows.c.paper))


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"your_bid": rows[0].value}


def for_planning() -> Rows:
    """Selects everybody's bids, which a plan of assignments must weigh."""
    return select(bid_or_bar.c.paper, bid_or_bar.c.reviewer, bid_or_bar.c.value).where(BID.is_kind_of(bid_or_bar))


BID: Kind = Kind(
    name="bid",
    about=About.RECORD,
    owned=True,
    value=Shape(Number),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.OWNER,
    is_work=False,
    derived=Derivation(bid_or_bar, lambda: bids_and_bars.rows_of(BID, reviewer=head.c.owner)),
    effects=Effect.NONE,
    search=Search(fields={"bid": by_interval(_with_your_bid)}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun="bid",
    history=None,
)
