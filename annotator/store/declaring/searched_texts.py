"""Lets the words of a query be found in a text that a kind of fact has on a paper."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Subquery, select

from annotator.core.query import Text
from annotator.store.declaring import text_search
from annotator.store.declaring.scopes import own_scope
from annotator.store.declaring.searching import Selection
from annotator.store.expressions import Rows
from annotator.store.tables.text_indexes import TextIndexes


def words_in(indexes: TextIndexes, visible_rows: Callable[[], Subquery]) -> Callable[[Text], list[Selection]]:
    """Searches the `text_indexes` of a `Derivation`, and keeps the hits in rows that the reader may see."""

    def papers_of_hits(hits: Rows) -> Rows:
        rows = visible_rows()
        return select(rows.c.paper).where(rows.c.n.in_(hits))

    return partial(text_search.search, own_scope(indexes, papers_of_hits))
