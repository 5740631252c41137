"""What the lead reviewer or the chair makes of a paper's reviews. The key is the round."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Integer, Text, select

from annotator.core.changes import Effect
from annotator.core.discussion import Summary
from annotator.core.wording import quoted
from annotator.store.clauses import is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT
from annotator.store.expressions import Query, json_part
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST, is_free_of_conflict
from annotator.store.tables.derived import derived_table, name, round_state
from annotator.store.viewpoint import Viewpoint

_table = derived_table("summary", {"paper": Integer, "round": Text, "reviewer": Text, "text": Text}, {})


def _rows() -> Query:
    """A summary that was written in two copies at once has a row for each version."""
    facts = SUMMARY.standing_on_stale_papers()
    rows = select(facts.c.paper, facts.c.key, facts.c.reviewer, json_part(facts.c.value))
    return rows.where(is_free_of_conflict(facts.c.paper, facts.c.reviewer))


def _of_wanted_papers() -> Query:
    rows = SUMMARY.visible_rows()
    return (
        select(rows, name.c.name)
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .join(round_state, round_state.c.id == rows.c.round)
        .where(is_wanted(rows.c.paper))
        .order_by(round_state.c.place, name.c.folded, rows.c.text)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    summaries = [
        Summary(author, text, reviewer == view.you.id, round_.name, round_id == view.round.id)
        for _, round_id, reviewer, text, author in rows
        if (round_ := view.rounds.get(round_id))
    ]
    return {"summaries": tuple(summaries)}


def _tell(past: PastFact) -> str:
    return f"Wrote the summary {quoted(past.value, 200)}" if past.value else "Deleted the summary"


SUMMARY: Kind = Kind(
    name="summary",
    about=About.RECORD,
    owned=True,
    value=TEXT,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.DISCUSSION),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_table, _rows, depends_on=(CONFLICT_OF_INTEREST.name,)),
    effects=Effect.NONE,
    search=None,
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun="summary",
    history=_tell,
)
