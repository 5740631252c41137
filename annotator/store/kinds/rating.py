"""One reviewer's verdict on a paper, with a comment. The key is the round."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict

from sqlalchemy import FromClause, Index, Integer, Subquery, Text, func, not_, select, union

from annotator.core import cells
from annotator.core.changes import Effect
from annotator.core.papers import Rating
from annotator.store.clauses import in_round, is_wanted, papers_except
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search, by_interval, by_name, in_interval, named_ids
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Shape, Whole
from annotator.store.expressions import Condition, CrossJoin, Query, Rows, json_part
from annotator.store.kinds.decision import DECISION, decided_in_this_round
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.tables.derived import derived_table, name, paper
from annotator.store.tables.lasting import change, fact
from annotator.store.viewpoint import DISPUTE_GAP, THIS_ROUND, YOU, Viewpoint


class _Verdict(TypedDict):
    value: Whole
    comment: NotRequired[str]


_table = derived_table(
    "rating",
    {"paper": Integer, "round": Text, "reviewer": Text, "value": Integer},
    {"comment": Text, "time": Text, "conflict": Integer},
    Index("rating_reviewer", "round", "reviewer", "conflict"),
)


def counting() -> Subquery:
    """The ratings of this round that the reader may see. One that is in conflict counts as absent."""
    rows = RATING.visible_rows()
    return select(rows).where(rows.c.round == THIS_ROUND, not_(rows.c.conflict)).subquery()


def all_yours() -> Subquery:
    """Your own ratings of this round, which blinding never hides."""
    rows = _table.alias()
    return select(rows).where(rows.c.round == THIS_ROUND, rows.c.reviewer == YOU).subquery()


def yours() -> Subquery:
    """Those of your ratings that count."""
    rows = all_yours()
    return select(rows).where(not_(rows.c.conflict)).subquery()


def progress() -> Subquery:
    """Who has rated which paper, in which round and when. Blinding leaves that visible, so it has no verdicts."""
    rows = _table.alias()
    return select(rows.c.paper, rows.c.round, rows.c.reviewer, rows.c.time, rows.c.conflict).subquery()


def finished() -> Subquery:
    """The `progress` of this round, without the ratings that are in conflict."""
    rows = progress()
    return select(rows).where(rows.c.round == THIS_ROUND, not_(rows.c.conflict)).subquery()


def is_finished(assignment: FromClause) -> Condition:
    """Whether there is a rating that counts for a row that has a paper, a round and a reviewer."""
    rows = progress()
    same = [rows.c[column] == assignment.c[column] for column in ("paper", "round", "reviewer")]
    return select(rows.c.paper).where(*same, not_(rows.c.conflict)).correlate_except(rows).exists()


def unread(ratings: FromClause) -> Rows:
    """Selects the papers that have neither one of these ratings nor a decision, in any round."""
    judged = union(select(ratings.c.paper), select(DECISION.visible_rows().c.paper))
    return select(paper.c.n).where(paper.c.n.not_in(judged))


def _rows() -> Query:
    """One point that was given with different comments is no conflict: it keeps all the comments."""
    facts = RATING.standing_on_stale_papers()
    point = json_part(facts.c.value, "value").label("point")
    comment = json_part(facts.c.value, "comment").label("comment")
    given = (
        select(facts.c.paper, facts.c.key, facts.c.reviewer, point, comment, func.max(change.c.time).label("time"))
        .select_from(CrossJoin(facts, fact, fact.c.n == facts.c.fact).cross_join(change, change.c.n == fact.c.change))
        .group_by(facts.c.paper, facts.c.key, facts.c.reviewer, point, comment)
        .subquery()
    )
    slot = given.c.paper, given.c.key, given.c.reviewer
    comments = func.coalesce(func.group_concat(given.c.comment, "; "), "")
    in_conflict = func.count().over(partition_by=slot) > 1
    return select(*slot, given.c.point, comments, func.max(given.c.time), in_conflict).group_by(*slot, given.c.point)


@cache
def rated() -> Rows:
    """Selects the papers that you have rated in this round."""
    return select(yours().c.paper)


@cache
def disputed() -> Rows:
    rows = counting()
    return (
        select(rows.c.paper)
        .where(rows.c.paper.not_in(decided_in_this_round()), in_round(rows.c.paper))
        .group_by(rows.c.paper)
        .having(func.max(rows.c.value) - func.min(rows.c.value) >= DISPUTE_GAP)
    )


@cache
def _unrated() -> Rows:
    return papers_except(rated())


@cache
def _unread() -> Rows:
    return unread(RATING.visible_rows())


@cache
def _rated_by_several() -> Rows:
    rows = counting()
    return select(rows.c.paper).group_by(rows.c.paper).having(func.count() > 1)


@cache
def _rated_differently() -> Rows:
    rows = counting()
    return select(rows.c.paper).group_by(rows.c.paper).having(func.max(rows.c.value) > func.min(rows.c.value))


@cache
def _with_your_rating() -> Rows:
    rows = yours()
    return select(rows.c.paper).where(in_interval(rows.c.value))


@cache
def _with_any_rating() -> Rows:
    rows = counting()
    return select(rows.c.paper).where(in_interval(rows.c.value))


@cache
def _with_mean() -> Rows:
    rows = counting()
    return select(rows.c.paper).group_by(rows.c.paper).having(in_interval(func.avg(rows.c.value)))


@cache
def _rated_by() -> Rows:
    rows = counting()
    return select(rows.c.paper).where(rows.c.reviewer.in_(named_ids(REVIEWER.name)))


def _of_wanted_papers() -> Query:
    rows, reviewer, round_ = RATING.visible_rows(), name.alias(), name.alias()
    return (
        select(rows, reviewer.c.name, round_.c.name)
        .join_from(rows, reviewer, reviewer.c.id == rows.c.reviewer)
        .join(round_, round_.c.id == rows.c.round)
        .where(is_wanted(rows.c.paper))
        .order_by(round_.c.rank, round_.c.id, reviewer.c.folded, rows.c.value)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    ratings = [
        Rating(
            reviewer=reviewer_name,
            round=round_name,
            value=view.scale_of(round_id).spell(point),
            point=point,
            comment=comment,
            time=time,
            yours=reviewer_id == view.you.id,
            current=round_id == view.round.id,
            conflict=bool(conflict),
        )
        for _, round_id, reviewer_id, point, comment, time, conflict, reviewer_name, round_name in rows
    ]
    return {"ratings": tuple(ratings)}


def _tell(past: PastFact) -> str:
    if past.value is None:
        return f"Cleared the rating in {past.named}"
    spelled = past.view.scale_of(past.key).spell(past.value["value"])
    return f"Rated {spelled} in {past.named}{past.remark('comment')}"


RATING: Kind = Kind(
    name="rating",
    about=About.RECORD,
    owned=True,
    value=Shape(_Verdict),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_table, _rows, conflicts=lambda rows: select(rows.c.paper).where(rows.c.conflict)),
    effects=Effect.NONE,
    search=Search(
        fields={
            "rating": by_interval(_with_your_rating),
            "rated": by_interval(_with_any_rating),
            "mean": by_interval(_with_mean),
            "by": by_name(_rated_by),
        },
        states={
            "rated": rated,
            "unrated": _unrated,
            "disputed": disputed,
            "unread": _unread,
            "shared": _rated_by_several,
            "split": _rated_differently,
        },
    ),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={"rating_mean": cells.mean, "rating_count": lambda paper: len(paper.points)},
    noun="rating",
    history=_tell,
)
