"""A reading group's meeting on a paper. The key says which part of the meeting it is."""

from functools import cache
from typing import TypedDict

from sqlalchemy import Index, Integer, Text, and_, select

from annotator.core.changes import Effect
from annotator.core.group.schedule import Series, wall_time
from annotator.store.clauses import is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PaperPart, PastFact
from annotator.store.declaring.searched_texts import words_in
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, Shape, Whole
from annotator.store.expressions import Condition, CrossJoin, Query, Rows, json_part
from annotator.store.tables.derived import derived_table, head, member
from annotator.store.tables.text_indexes import text_indexes

# The minutes are kept here to be searched. `n` is the number of their fact.
_minutes = derived_table("minutes", {"n": Integer}, {"paper": Integer, "text": Text}, Index("minutes_paper", "paper"))
_indexes = text_indexes("minutes", "text")


class _When(TypedDict):
    """`time` is on the wall clock of `zone`, and `length` is in minutes."""

    time: str
    zone: str
    length: Whole
    place: str


def _require_real_time(when: _When) -> None:
    Series(wall_time(when["time"]), when["zone"], length=when["length"])


def _rows() -> Query:
    """The minutes of a cancelled meeting are shown nowhere, so they are not found either."""
    facts, times = MEETING.standing_on_stale_papers(), MEETING.standing_on_stale_papers()
    is_scheduled = facts.c.paper.in_(select(times.c.paper).where(times.c.key == "when"))
    return select(facts.c.fact, facts.c.paper, json_part(facts.c.value)).where(facts.c.key == "minutes", is_scheduled)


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
    derived=Derivation(_minutes, _rows, text_indexes=_indexes),
    effects=Effect.NONE,
    search=Search(states={"discussed": discussed}, words=words_in(_indexes, lambda: MEETING.visible_rows())),
    paper_part=PaperPart(_of_wanted_papers, lambda view, rows: {"discussed": True}),
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
