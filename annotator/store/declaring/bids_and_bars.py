"""The statements of the kinds that share the table of bids, declined papers and conflicts of interest."""

from sqlalchemy import func, select

from annotator.store.clauses import is_wanted
from annotator.store.declaring.kind import Kind
from annotator.store.expressions import Rows, Value, constant, json_part
from annotator.store.tables.derived import bid_or_bar, name


def rows_of(kind: Kind, *, reviewer: Value) -> Rows:
    """One row for each paper and reviewer. `reviewer` is the column of `head` that names them."""
    facts = kind.standing_on_stale_papers(reviewer)
    pair = facts.c.paper, facts.c.reviewer
    return select(*pair, constant(kind.name), func.min(json_part(facts.c.value))).group_by(*pair)


def names_on_wanted_papers(kind: Kind) -> Rows:
    rows = kind.visible_rows()
    return (
        select(rows.c.paper, name.c.name)
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .where(is_wanted(rows.c.paper))
        .order_by(name.c.folded)
    )


def bars() -> Rows:
    """Selects each paper and reviewer that must not be paired. The condition is that of the table's index."""
    return select(bid_or_bar.c.paper, bid_or_bar.c.reviewer).where(bid_or_bar.c.kind != constant("bid"))
