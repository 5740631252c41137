"""Selects the papers that an order puts first. The rest follow in the order in which they were imported."""

from functools import cache

from sqlalchemy import FromClause, Integer, TextualSelect, column, func, select, text

from annotator.core.order import Order
from annotator.store.declaring import text_search
from annotator.store.expressions import CrossJoin, Rows, Value, constant
from annotator.store.kinds import rating
from annotator.store.reads import library
from annotator.store.tables.derived import State, paper, paper_text
from annotator.store.tables.text_indexes import paper_indexes

# These depend on the papers' fields alone, and on nobody's work.
STEADY = (Order.HEADING, Order.YEAR)

_NEWEST_YEAR_FIRST = text(
    """SELECT p.n FROM paper_text t INDEXED BY paper_year CROSS JOIN paper p ON p.n = t.n
    WHERE year IS NOT NULL ORDER BY year DESC, position, id"""
).columns(column("n", Integer))


@cache
def as_imported(with_trash: bool) -> Rows:
    return library.in_order(State.LIBRARY, State.TRASH) if with_trash else library.in_order(State.LIBRARY)


@cache
def first_by(order: Order) -> Rows | TextualSelect | None:
    """None for an order that no single statement gives."""
    if order is Order.HEADING:
        return select(paper_text.c.n).order_by(paper_text.c.heading.collate("NOCASE"))
    if order is Order.YEAR:
        return _NEWEST_YEAR_FIRST
    if order is Order.RATING:
        yours = rating.yours()
        return _highest_first(yours, yours.c.value)
    if order is Order.MEAN:
        rows = rating.counting()
        figures = func.avg(rows.c.value).label("mean"), func.count().label("votes")
        means = select(rows.c.paper, *figures).group_by(rows.c.paper).subquery()
        return _highest_first(means, means.c.mean, means.c.votes)
    return None


@cache
def by_relevance() -> Rows:
    """The hits of the parameter "match". One in the title weighs as much as three in the abstract."""
    index = paper_indexes.stems
    return text_search.matching(index).order_by(func.bm25(index.c.whole, constant(3), constant(1), constant(1)))


@cache
def once_for_each_rating() -> Rows:
    return select(rating.finished().c.paper)


def _highest_first(rows: FromClause, *figures: Value) -> Rows:
    return (
        select(paper.c.n)
        .select_from(CrossJoin(rows, paper, paper.c.n == rows.c.paper))
        .order_by(*(figure.desc() for figure in figures), paper.c.position, paper.c.id)
    )
