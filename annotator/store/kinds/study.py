"""That a paper is a report of a study. The key is a random id, which the papers that were grouped at once share.

A study is all the papers that such ids connect. So what two copies group differently adds up, and never conflicts.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Index, Integer, Text, select

from annotator.core.changes import Effect
from annotator.core.papers import OtherReport
from annotator.store.clauses import LIBRARY, is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PaperPart, PastFact
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK
from annotator.store.expressions import Condition, CrossJoin, Query, Rows
from annotator.store.tables.derived import derived_table, paper, paper_text
from annotator.store.viewpoint import Viewpoint

_table = derived_table("study", {"paper": Integer, "study": Text}, {}, Index("study_papers", "study"))


def ties() -> Rows:
    """Selects each paper with each id that it has."""
    return select(_table.c.paper, _table.c.study)


def _rows() -> Query:
    facts = STUDY.standing_on_stale_papers()
    return select(facts.c.paper, facts.c.key)


def _with_other_reports(*conditions: Condition) -> Rows:
    """Selects each paper with each other report of its study in the library. One in the trash still connects."""
    start = select(_table.c.paper, _table.c.paper.label("other")).where(*conditions)
    reached = start.cte(recursive=True, nesting=True)
    own, fellow = _table.alias(), _table.alias()
    step = CrossJoin(reached, own, own.c.paper == reached.c.other).cross_join(fellow, fellow.c.study == own.c.study)
    reached = reached.union(select(reached.c.paper, fellow.c.paper).select_from(step))
    return (
        select(reached.c.paper)
        .select_from(CrossJoin(reached, paper, paper.c.n == reached.c.other))
        .where(reached.c.other != reached.c.paper, paper.c.state == LIBRARY)
    )


def _of_wanted_papers() -> Query:
    shown = paper_text.c.heading, paper_text.c.year
    return (
        _with_other_reports(is_wanted(_table.c.paper))
        .add_columns(paper.c.id, *(select(part).where(paper_text.c.n == paper.c.n).scalar_subquery() for part in shown))
        .order_by(paper.c.position, paper.c.id)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"other_reports": tuple(OtherReport(*attributes) for _, *attributes in rows)}


def _tell(past: PastFact) -> str:
    return "Grouped with other reports of its study" if past.value else "Taken out of its study"


STUDY: Kind = Kind(
    name="study",
    about=About.RECORD,
    owned=False,
    value=MARK,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_HOLDERS),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(_table, _rows),
    # The study's other papers look different too, though nothing was written to them.
    effects=Effect.VIEWPOINT,
    search=Search(states={"grouped": cache(_with_other_reports)}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={"same_study_as": lambda paper: "; ".join(report.id for report in paper.other_reports)},
    noun=OTHER_VALUE,
    history=_tell,
)
