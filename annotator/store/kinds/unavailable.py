"""That somebody could not get a paper's full text. The key is the stage that wants it.

While anybody's mark stands, nobody is asked to review the paper there. A decision in the stage outweighs the mark.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Index, Integer, Text, select

from annotator.core.changes import Effect
from annotator.store.clauses import is_wanted, not_retrieved
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Query, Rows
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import derived_table, membership, name, round_state
from annotator.store.viewpoint import THIS_ROUND, Viewpoint

_table = derived_table(
    "unavailable", {"paper": Integer, "round": Text, "reviewer": Text}, {}, Index("unavailable_round", "round")
)


def in_this_round() -> Rows:
    """Selects the papers that anybody has marked in the reader's round."""
    rows = UNAVAILABLE.visible_rows()
    return select(rows.c.paper).where(rows.c.round == THIS_ROUND)


def of_every_round() -> Rows:
    """Selects each mark's paper and stage, whoever is reading."""
    rows = _table.alias()
    return select(rows.c.paper, rows.c.round)


def _rows() -> Query:
    """A mark rests while its round is no stage."""
    facts = UNAVAILABLE.standing_on_stale_papers()
    stages = select(round_state.c.id).where(round_state.c.is_stage)
    return select(facts.c.paper, facts.c.key, facts.c.reviewer).where(facts.c.key.in_(stages))


def _of_wanted_papers() -> Query:
    rows = UNAVAILABLE.visible_rows()
    counts = not_retrieved().where(membership.c.paper == rows.c.paper, membership.c.round == rows.c.round)
    return (
        select(rows.c.paper, name.c.name)
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .where(is_wanted(rows.c.paper), counts.exists())
        .order_by(name.c.folded)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"not_retrieved_by": tuple(dict.fromkeys(reviewer for _, reviewer in rows))}


def _tell(past: PastFact) -> str:
    return "Could not get the full text" if past.value else "Took back that the full text could not be had"


UNAVAILABLE: Kind = Kind(
    name="unavailable",
    about=About.RECORD,
    owned=True,
    value=MARK,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.PAPER_HOLDERS),
    # It is no verdict, and it spares the others from looking.
    visibility=Visibility.EVERYONE,
    is_work=True,
    derived=Derivation(_table, _rows, depends_on=(ROUND.name,)),
    effects=Effect.NONE,
    search=Search(states={"unavailable": cache(not_retrieved)}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={"not_retrieved_by": lambda paper: "; ".join(paper.not_retrieved_by)},
    noun="missing full text",
    history=_tell,
)
