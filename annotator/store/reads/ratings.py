"""Reads the ratings of the reader's round."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, select

from annotator.core.papers import Absence
from annotator.store.clauses import in_round, looked_up_in_library
from annotator.store.expressions import CrossJoin, Rows, each, json_list
from annotator.store.kinds import rating
from annotator.store.kinds.turn import TURN
from annotator.store.reads import slots
from annotator.store.tables.derived import name
from annotator.store.viewpoint import THIS_ROUND, YOU, Viewpoint


class YourRating(NamedTuple):
    point: int
    comment: str


def yours(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> dict[int, YourRating]:
    """Your ratings that count, of those of these papers that have one."""
    rows = connection.execute(_yours_of_given_papers(), {"papers": json_list(papers), **view.parameters}).all()
    return {paper: YourRating(point, comment) for paper, point, comment in rows}


def yours_in_conflict(connection: Connection, view: Viewpoint, papers: Iterable[int]) -> dict[int, list[YourRating]]:
    """The versions of your rating, for those of these papers that have several."""
    versions = defaultdict(list)
    parameters = {"papers": json_list(papers), **view.parameters}
    for paper, point, comment in connection.execute(_yours_of_given_papers(in_conflict=True), parameters).all():
        versions[paper].append(YourRating(point, comment))
    return versions


def your_points(connection: Connection, view: Viewpoint) -> dict[int, int]:
    return dict(connection.execute(_your_points(), view.parameters).all())


def your_points_in_turn(connection: Connection, view: Viewpoint) -> list[int]:
    """Your points for the papers of the library that you rated when the queue offered them, in that order."""
    points: dict[int, int] = dict(connection.execute(_your_points(in_library_only=True), view.parameters).all())
    in_order = dict.fromkeys(turn.paper for turn in slots.on_all_papers(connection, view, TURN, view.round.id))
    return [points[paper] for paper in in_order if paper in points]


def means_of_others(connection: Connection, view: Viewpoint) -> dict[int, float]:
    return dict(connection.execute(_means_of_others(), view.parameters).all())


def points_by_reviewer(connection: Connection, view: Viewpoint) -> dict[int, dict[str, int]]:
    """For each rated paper of the round, the points that the reader may see, by reviewer's name."""
    rows = rating.counting()
    reviewer = select(name.c.name).where(name.c.id == rows.c.reviewer).scalar_subquery()
    given = select(rows.c.paper, reviewer, rows.c.value).where(
        looked_up_in_library(rows.c.paper), in_round(rows.c.paper)
    )
    points: dict[int, dict[str, int]] = defaultdict(dict)
    for paper, reviewer_name, point in connection.execute(given, view.parameters).all():
        points[paper][reviewer_name] = point
    return dict(points)


def has_any(connection: Connection, round_id: str) -> bool:
    """Whether anyone has rated in this round, on the scale that it has now."""
    rows = rating.progress()
    on_scale = select(rows.c.paper).where(rows.c.round == round_id, rows.c.absence.is_distinct_from(Absence.OFF_SCALE))
    return connection.scalar(on_scale.limit(1)) is not None


def off_their_scale(connection: Connection) -> Sequence[tuple[str, str, int]]:
    """A round's id, a scale, and how many ratings of that round claim that scale without being on the round's."""
    return connection.execute(rating.off_their_scale()).all()


def comments_against(connection: Connection, view: Viewpoint) -> dict[int, list[str]]:
    """For each paper, the comment of each visible rating below the scale's middle, empty ones included."""
    rows, comments = rating.counting(), defaultdict(list)
    low = select(rows.c.paper, rows.c.comment).where(rows.c.value < view.scale.middle)
    for paper, comment in connection.execute(low, view.parameters).all():
        comments[paper].append(comment)
    return dict(comments)


def finished(connection: Connection, view: Viewpoint) -> set[tuple[int, str]]:
    """Each paper, with the id of each reviewer who has rated it."""
    rows = rating.finished()
    pairs = connection.execute(select(rows.c.paper, rows.c.reviewer), view.parameters).all()
    return {(paper, reviewer) for paper, reviewer in pairs}


def times_by_reviewer(connection: Connection, view: Viewpoint) -> dict[str, list[str]]:
    """When each reviewer rated, in order, from which their pace is worked out."""
    rows = rating.progress()
    moments = select(rows.c.reviewer, rows.c.time).distinct().where(rows.c.round == view.round.id).order_by(rows.c.time)
    times = defaultdict(list)
    for reviewer, time in connection.execute(moments).all():
        times[reviewer].append(time)
    return dict(times)


def stands_alone(connection: Connection, paper: int, round_id: str, reviewer_id: str, point: int | None) -> bool:
    """Whether this is a reviewer's one rating of a paper, or None and they have none. Only ask what they sent in."""
    parameters = {"number": paper, THIS_ROUND.key: round_id, YOU.key: reviewer_id}
    return list(connection.scalars(_points_given(), parameters).all()) == ([] if point is None else [point])


@cache
def _points_given() -> Rows:
    rows = rating.all_yours()
    return select(case((rows.c.absence.is_(None), rows.c.value), else_="absent")).where(
        rows.c.paper == bindparam("number")
    )


@cache
def _yours_of_given_papers(*, in_conflict: bool = False) -> Rows:
    given, rows = each(bindparam("papers")), rating.all_yours()
    joined = CrossJoin(given, rows, rows.c.paper == given.c.value)
    is_wanted = rows.c.absence == Absence.CONFLICT.value if in_conflict else rows.c.absence.is_(None)
    return select(rows.c.paper, rows.c.value, rows.c.comment).select_from(joined).where(is_wanted)


@cache
def _your_points(*, in_library_only: bool = False) -> Rows:
    rows = rating.yours()
    points = select(rows.c.paper, rows.c.value)
    return points.where(looked_up_in_library(rows.c.paper)) if in_library_only else points


@cache
def _means_of_others() -> Rows:
    rows = rating.counting()
    return select(rows.c.paper, func.avg(rows.c.value)).where(rows.c.reviewer != YOU).group_by(rows.c.paper)
