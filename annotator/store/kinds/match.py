"""What the detector of duplicates found for two records.

It is stored rather than worked out again, so that two versions of the program cannot disagree about the papers.
"""

from collections.abc import Callable
from functools import cache
from typing import TypedDict

from sqlalchemy import FromClause, case, func, not_, select, true, union

from annotator.core.changes import Effect
from annotator.store.clauses import LIBRARY
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Number, Shape
from annotator.store.expressions import Condition, CrossJoin, Query, Rows, without_index
from annotator.store.tables.derived import link, member, paper


class _Finding(TypedDict):
    """`verdict` is "same", "ask", or one of the vetoes "doubt" and "apart"."""

    verdict: str
    score: Number
    reason: str


def questions(only: Callable[[FromClause, FromClause, FromClause], Condition] | None = None) -> Rows:
    """Selects the pairs of papers `a` and `b` that may be the same and that nobody has judged.

    Each has a `score` and a `reason`. A merge that a veto has stopped is one of them. `only` is given the link and
    the two members that it joins, and narrows them down.
    """
    found, a, b = link.alias(), member.alias(), member.alias()
    both = a.c.paper, b.c.paper
    in_library = select(func.count()).where(paper.c.n.in_(both), without_index(paper.c.state) == LIBRARY)
    one, judged, other = member.alias(), link.alias(), member.alias()
    kept_apart = (
        select(judged.c.a)
        .select_from(CrossJoin(one, judged, judged.c.a == one.c.record).cross_join(other, other.c.record == judged.c.b))
        .where(one.c.paper.in_(both), judged.c.verdict == "different", without_index(other.c.paper).in_(both))
    )
    reason = found.c.reason + case((found.c.verdict == "same", ", but another copy disagrees"), else_="")
    return (
        select(
            a.c.paper.label("a"), b.c.paper.label("b"), func.max(found.c.score).label("score"), reason.label("reason")
        )
        .select_from(CrossJoin(found, a, a.c.record == found.c.a).cross_join(b, b.c.record == found.c.b))
        .where(only(found, a, b) if only else true())
        .where(not_(found.c.by_person), found.c.verdict != "apart", a.c.paper != b.c.paper, a.c.live, b.c.live)
        .where(in_library.correlate(a, b).scalar_subquery() == 2, not_(kept_apart.correlate(a, b).exists()))
        .group_by(func.min(*both), func.max(*both))
    )


@cache
def _in_question() -> Query:
    pairs = questions().cte()
    return union(select(pairs.c.a), select(pairs.c.b))


def _tell(past: PastFact) -> str:
    if past.value is None:
        return "Withdrew a match with another record"
    wording = {"same": "Found a copy", "apart": "Told it from a similar record"}
    return f"{wording.get(past.value['verdict'], 'Found a possible copy')}: {past.value['reason']}"


MATCH: Kind = Kind(
    name="match",
    about=About.PAIR,
    owned=False,
    value=Shape(_Finding),
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_HOLDERS),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.LINKS,
    effects=Effect.NONE,
    search=Search(states={"duplicate": _in_question}),
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
