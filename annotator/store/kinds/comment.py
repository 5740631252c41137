"""One entry of a paper's thread. The key is the round's id, a space, and the comment's id."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypedDict

from sqlalchemy import Integer, Text, func, select

from annotator.core.changes import Effect
from annotator.core.discussion import Comment
from annotator.core.errors import AnnotatorError
from annotator.core.wording import quoted
from annotator.store.clauses import first_id_in, is_wanted, last_id_in
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Shape
from annotator.store.expressions import Query, Rows, json_part
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST, is_free_of_conflict
from annotator.store.tables.derived import derived_table, name
from annotator.store.viewpoint import Viewpoint


class _Entry(TypedDict):
    """`time` is when it was first written, in UTC. An edit keeps it."""

    text: str
    time: str


def _require_real_time(entry: _Entry) -> None:
    try:
        datetime.fromisoformat(entry["time"])
    except ValueError as error:
        raise AnnotatorError("its time is not one in ISO 8601") from error


_table = derived_table(
    "comment", {"paper": Integer, "round": Text, "reviewer": Text, "id": Text, "text": Text}, {"time": Text}
)


def _rows() -> Query:
    """A comment that was edited in two copies at once has a row for each version."""
    facts = COMMENT.standing_on_stale_papers()
    version = facts.c.paper, first_id_in(facts.c.key), facts.c.reviewer, last_id_in(facts.c.key)
    text = json_part(facts.c.value, "text")
    rows = select(*version, text, func.min(json_part(facts.c.value, "time"))).group_by(*version, text)
    return rows.where(is_free_of_conflict(facts.c.paper, facts.c.reviewer))


@cache
def _commented() -> Rows:
    return select(COMMENT.visible_rows().c.paper)


def _of_wanted_papers() -> Query:
    rows = COMMENT.visible_rows()
    return (
        select(rows, name.c.name)
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .where(is_wanted(rows.c.paper))
        .order_by(func.strftime("%s", rows.c.time), rows.c.id, name.c.folded, rows.c.text)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    comments = [
        Comment(id_, author, text, time, reviewer == view.you.id, round_.name, round_id == view.round.id)
        for _, round_id, reviewer, id_, text, time, author in rows
        if (round_ := view.rounds.get(round_id))
    ]
    return {"comments": tuple(comments)}


def _tell(past: PastFact) -> str:
    return f"Commented {quoted(past.value['text'], 200)}" if past.value else "Deleted a comment"


COMMENT: Kind = Kind(
    name="comment",
    about=About.RECORD,
    owned=True,
    value=Shape(_Entry, _require_real_time),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.DISCUSSION),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_table, _rows, depends_on=(CONFLICT_OF_INTEREST.name,)),
    effects=Effect.NONE,
    search=Search(states={"commented": _commented}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun="comment",
    history=_tell,
)
