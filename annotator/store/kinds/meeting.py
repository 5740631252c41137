"""A reading group's meeting on a paper. The key says which part of the meeting it is."""

from functools import cache
from typing import TypedDict

from sqlalchemy import and_, select

from annotator.core.changes import Effect
from annotator.core.group.schedule import Series, wall_time
from annotator.store.clauses import is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, Shape, Whole
from annotator.store.expressions import Condition, CrossJoin, Query, Rows
from annotator.store.tables.derived import head, member


class _When(TypedDict):
    """`time` is on the wall clock of `zone`, and `length` is in minutes."""

    time: str
    zone: str
    length: Whole
    place: str


def _require_real_time(when: _When) -> None:
    Series(wall_time(when["time"]), when["zone"], length=when["length"])


def _is_discussed() -> Condition:
    return and_(
        MEETING.is_kind_of(head), head.c.subject == member.c.id, head.c.key == "discussed", head.c.value.is_not(None)
    )


@cache
def discussed() -> Rows:
    """Selects the papers that the group has discussed."""
    return select(member.c.paper).select_from(CrossJoin(head, member, _is_discussed()))


def _of_wanted_papers() -> Query:
    return select(member.c.paper).select_from(CrossJoin(member, head, _is_discussed())).where(is_wanted(member.c.paper))


def _tell(past: PastFact) -> str:
    if past.key == "when":
        return f"Scheduled it for {past.value['time'].replace('T', ' ')}" if past.value else "Cancelled its meeting"
    if past.key == "discussed":
        return "Marked it as discussed" if past.value else "Marked it as not discussed"
    return f"Changed the {past.key} of its meeting"


MEETING: Kind = Kind(
    name="meeting",
    about=About.RECORD,
    owned=False,
    value={"when": Shape(_When, _require_real_time), "presenter": TEXT, "minutes": TEXT, "discussed": MARK},
    writer=Writer.TEAM,
    sharing=Sharing(Audience.TEAM),
    visibility=Visibility.EVERYONE,
    is_work=True,
    derived=Feeds.NOTHING,
    effects=Effect.NONE,
    search=Search(states={"discussed": discussed}),
    paper_part=PaperPart(_of_wanted_papers, lambda view, rows: {"discussed": True}),
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
