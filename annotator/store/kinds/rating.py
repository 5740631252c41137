"""One reviewer's verdict on a paper, with a comment. The key is the round."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NotRequired, TypedDict

from sqlalchemy import FromClause, Index, Integer, Subquery, Text, and_, case, func, null, or_, select, union, union_all

from annotator.core import cells
from annotator.core.changes import Effect
from annotator.core.papers import Absence, Rating
from annotator.core.verdicts import Scale
from annotator.store import reason_rule
from annotator.store.clauses import in_round, is_wanted, papers_except
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search, by_interval, by_name, in_interval, named_ids
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Shape, Whole
from annotator.store.expressions import Condition, CrossJoin, Query, Rows, constant, json_part, one_of
from annotator.store.kinds import answer, decision, unavailable
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import derived_table, name, paper, round_state
from annotator.store.tables.lasting import change, fact
from annotator.store.viewpoint import DISPUTE_GAP, MIDDLE, REASON_RULE, THIS_ROUND, YOU, Viewpoint


class _Verdict(TypedDict):
    """A rating of version 0.1.0 does not say which `scale` it was given on, and is taken to be on its round's."""

    value: Whole
    scale: NotRequired[str]
    comment: NotRequired[str]


def _require_real_scale(verdict: _Verdict) -> None:
    Scale.parse(verdict.get("scale", str(Scale())))


_table = derived_table(
    "rating",
    {"paper": Integer, "round": Text, "reviewer": Text, "value": Integer, "scale": Text},
    {"comment": Text, "time": Text, "absence": Text},
    Index("rating_reviewer", "round", "reviewer", "absence"),
)


def rating_value(point: int, scale: Scale, comment: str = "") -> _Verdict:
    verdict: _Verdict = {"value": point, "scale": str(scale)}
    return verdict | {"comment": comment.strip()} if comment.strip() else verdict


def counting() -> Subquery:
    """The ratings of this round that the reader may see. Those that count as absent are left out."""
    rows = RATING.visible_rows()
    return select(rows).where(rows.c.round == THIS_ROUND, rows.c.absence.is_(None)).subquery()


def all_yours() -> Subquery:
    """Your own ratings of this round, which blinding never hides."""
    rows = _table.alias()
    return select(rows).where(rows.c.round == THIS_ROUND, rows.c.reviewer == YOU).subquery()


def yours() -> Subquery:
    """Those of your ratings that count."""
    rows = all_yours()
    return select(rows).where(rows.c.absence.is_(None)).subquery()


def progress() -> Subquery:
    """Who has rated which paper, in which round and when. Blinding leaves that visible, so it has no verdicts."""
    rows = _table.alias()
    return select(rows.c.paper, rows.c.round, rows.c.reviewer, rows.c.time, rows.c.absence).subquery()


def finished() -> Subquery:
    """The `progress` of this round, without the ratings that count as absent."""
    rows = progress()
    return select(rows).where(rows.c.round == THIS_ROUND, rows.c.absence.is_(None)).subquery()


def complete_reviews() -> Subquery:
    """The paper, round and reviewer of the reviews that are done, which may repeat.

    A review is done once it has a rating that counts and every required answer. Where no rating is asked for, any
    answer stands in for it.
    """
    rated, answered = progress(), answer.in_place_of_ratings()
    return union_all(
        select(*rated.c["paper", "round", "reviewer"]).where(
            rated.c.absence.is_(None), answer.has_required_answers(rated)
        ),
        select(answered).where(answer.has_required_answers(answered)),
    ).subquery()


def is_begun(review: FromClause) -> Condition:
    """Whether a row that has a paper, a round and a reviewer has a rating that counts, or an answer in its place."""
    rated, answered = progress(), answer.in_place_of_ratings()
    has_rating = _of_review(rated, review).where(rated.c.absence.is_(None))
    return or_(has_rating.exists(), _of_review(answered, review).exists())


def is_finished(review: FromClause) -> Condition:
    """Whether a row that has a paper, a round and a reviewer is among the `complete_reviews`."""
    return and_(is_begun(review), answer.has_required_answers(review))


def _of_review(rows: FromClause, review: FromClause) -> Rows:
    same = [rows.c[column] == review.c[column] for column in ("paper", "round", "reviewer")]
    return select(rows.c.paper).where(*same).correlate_except(rows)


def unread(ratings: FromClause, decisions: FromClause) -> Rows:
    """Selects the papers that have none of these ratings and decisions."""
    judged = union(select(ratings.c.paper), select(decisions.c.paper))
    return select(paper.c.n).where(paper.c.n.not_in(judged))


def _rows() -> Query:
    """One point that was given with different comments is no conflict: it keeps all the comments."""
    facts = RATING.standing_on_stale_papers()
    point = json_part(facts.c.value, "value").label("point")
    comment = json_part(facts.c.value, "comment").label("comment")
    scale = func.coalesce(json_part(facts.c.value, "scale"), round_state.c.scale, str(Scale())).label("given_on")
    fits = and_(scale == round_state.c.scale, point.between(round_state.c.low, round_state.c.high)).label("fits")
    dated = CrossJoin(facts, fact, fact.c.n == facts.c.fact).cross_join(change, change.c.n == fact.c.change)
    given = (
        select(facts.c.paper, facts.c.key, facts.c.reviewer, point, scale, comment, fits)
        .add_columns(func.max(change.c.time).label("time"))
        .select_from(dated.outerjoin(round_state, round_state.c.id == facts.c.key))
        .group_by(facts.c.paper, facts.c.key, facts.c.reviewer, point, scale, comment)
        .subquery()
    )
    slot, interests = (given.c.paper, given.c.key, given.c.reviewer), CONFLICT_OF_INTEREST.visible_rows()
    interest = select(interests).where(interests.c.paper == given.c.paper, interests.c.reviewer == given.c.reviewer)
    absence = case(
        (interest.exists(), constant(Absence.INTEREST)),
        (func.count().over(partition_by=slot) > 1, constant(Absence.CONFLICT)),
        (given.c.fits, null()),
        else_=constant(Absence.OFF_SCALE),
    )
    verdict = *slot, given.c.point, given.c.given_on
    comments = func.coalesce(func.group_concat(given.c.comment, "; "), "")
    return select(*verdict, comments, func.max(given.c.time), absence).group_by(*verdict)


def _to_check(rows: FromClause) -> Rows:
    return select(rows.c.paper).where(one_of(rows.c.absence, [Absence.CONFLICT, Absence.OFF_SCALE]))


def off_their_scale() -> Rows:
    """Selects each round and scale that has ratings which are not on the round's, and how many."""
    is_off = _table.c.absence == constant(Absence.OFF_SCALE)
    return select(_table.c.round, _table.c.scale, func.count()).where(is_off).group_by(_table.c.round, _table.c.scale)


@cache
def rated() -> Rows:
    """Selects the papers that you have rated in this round."""
    return select(yours().c.paper)


@cache
def reviewed() -> Rows:
    """Selects the papers whose review you have done in this round. Without a form, those are the `rated`."""
    done = complete_reviews()
    return select(done.c.paper).where(done.c.round == THIS_ROUND, done.c.reviewer == YOU)


@cache
def disputed() -> Rows:
    """In a full-text stage, it is also a dispute to exclude a paper for different reasons.

    So are votes that exclude it for none, which were given before the stage was marked or arrived from such a copy.
    """
    rows = counting()
    gives_reason = and_(REASON_RULE.is_not(None), rows.c.value < MIDDLE)
    reasons = func.count(case((gives_reason, func.reason_given(rows.c.comment, REASON_RULE))).distinct())
    lacks_reason = and_(reason_rule.is_for_votes(REASON_RULE), func.max(rows.c.value) < MIDDLE, reasons == 0)
    return (
        select(rows.c.paper)
        .where(rows.c.paper.not_in(decision.decided_in_this_round()), in_round(rows.c.paper))
        .where(rows.c.paper.not_in(unavailable.in_this_round()))
        .group_by(rows.c.paper)
        .having(or_(func.max(rows.c.value) - func.min(rows.c.value) >= DISPUTE_GAP, reasons > 1, lacks_reason))
    )


@cache
def _unrated() -> Rows:
    return papers_except(rated())


@cache
def _unread() -> Rows:
    return unread(RATING.visible_rows(), decision.DECISION.visible_rows())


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


_scale = lru_cache(maxsize=64)(Scale.parse)


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    ratings = [
        Rating(
            reviewer=reviewer_name,
            round=round_name,
            value=_scale(scale).spell(point),
            point=point,
            comment=comment,
            time=time,
            yours=reviewer_id == view.you.id,
            current=round_id == view.round.id,
            conflict=absence == Absence.CONFLICT,
            absence=absence and Absence(absence),
        )
        for _, round_id, reviewer_id, point, scale, comment, time, absence, reviewer_name, round_name in rows
    ]
    return {"ratings": tuple(ratings)}


def _tell(past: PastFact) -> str:
    in_round = f" in {past.named}" if len(past.view.rounds) > 1 else ""
    if past.value is None:
        return f"Cleared the rating{in_round}"
    scale = _scale(past.value["scale"]) if "scale" in past.value else past.view.scale_of(past.key)
    return f"Rated {scale.spell(past.value['value'])}{in_round}{past.remark('comment')}"


RATING: Kind = Kind(
    name="rating",
    about=About.RECORD,
    owned=True,
    value=Shape(_Verdict, _require_real_scale),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.DISCUSSION),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_table, _rows, depends_on=(ROUND.name, CONFLICT_OF_INTEREST.name), conflicts=_to_check),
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
