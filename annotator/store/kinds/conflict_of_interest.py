"""That a reviewer has a conflict of interest with a paper. The key is the reviewer."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from annotator.core.changes import Effect
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Condition, Value
from annotator.store.tables.derived import bid_or_bar, head
from annotator.store.viewpoint import Viewpoint


def is_free_of_conflict(paper: Value, reviewer: Value) -> Condition:
    """`reviewer` is a present id."""
    rows = CONFLICT_OF_INTEREST.visible_rows()
    return ~select(rows).where(rows.c.paper == paper, rows.c.reviewer == reviewer).correlate_except(rows).exists()


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"conflicts_of_interest": tuple(reviewer for _, reviewer in rows)}


def _tell(past: PastFact) -> str:
    verb = "Noted a" if past.value else "Removed the"
    return f"{verb} conflict of interest of {past.named}"


CONFLICT_OF_INTEREST: Kind = Kind(
    name="interest",
    about=About.RECORD,
    owned=False,
    value=MARK,
    writer=Writer.NAMED_REVIEWER,
    sharing=Sharing(Audience.NAMED_REVIEWER),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(bid_or_bar, lambda: bids_and_bars.rows_of(CONFLICT_OF_INTEREST, reviewer=head.c.key)),
    # It hides other people's tags from that reviewer.
    effects=Effect.TAGS,
    search=None,
    paper_part=PaperPart(lambda: bids_and_bars.names_on_wanted_papers(CONFLICT_OF_INTEREST), _read),
    export_columns={},
    noun="declared conflict",
    history=_tell,
)
