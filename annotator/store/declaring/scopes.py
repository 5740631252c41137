"""The texts in which words are looked for, each with its full-text indexes."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Table, or_, select

from annotator.store.clauses import shown_text
from annotator.store.expressions import Condition, Query, Rows, Value
from annotator.store.tables.derived import paper, paper_text
from annotator.store.tables.text_indexes import TextIndexes, paper_indexes

TextTest = Callable[[Value], Condition]


@dataclass(frozen=True, eq=False)
class Scope:
    """Where to look for words.

    `numbers` is the column that numbers everything in the indexes. `passes` says whether the text of such a number
    passes a test, and `papers` turns a selection of numbers into one of papers. `within` starts an FTS5 query that
    is limited to some columns.
    """

    indexes: TextIndexes
    numbers: Value
    passes: Callable[[Value, TextTest], Condition]
    papers: Callable[[Rows], Query]
    within: str = ""

    @property
    def is_steady(self) -> bool:
        """Whether it holds only the papers' own texts, and nobody's work."""
        return self.indexes is paper_indexes

    @property
    def index_that_may_be_empty(self) -> Table | None:
        """Most projects have no minutes, and many have no notes."""
        return None if self.is_steady else self.indexes.words


def own_scope(indexes: TextIndexes, papers: Callable[[Rows], Query]) -> Scope:
    """The scope of indexes that keep their own copy of the text."""

    def passes(number: Value, test: TextTest) -> Condition:
        kept = indexes.words.alias()
        return test(select(kept.c.text).where(kept.c.rowid == number).correlate_except(kept).scalar_subquery())

    return Scope(indexes, indexes.words.c.rowid, passes, papers)


def _paper_scope(*columns: str, within: str = "") -> Scope:
    def passes(number: Value, test: TextTest) -> Condition:
        fits = or_(*(test(shown_text() if column == "text" else paper_text.c[column]) for column in columns))
        return select(paper_text.c.n).where(paper_text.c.n == number, fits).correlate_except(paper_text).exists()

    return Scope(paper_indexes, paper.c.n, passes, lambda hits: hits, within)


PAPERS = _paper_scope("text", "heading", "authors")
WITHOUT_AUTHORS = _paper_scope("text", "heading", within="{title abstract} : ")
TITLES = _paper_scope("title", within="title : ")
AUTHORS = _paper_scope("authors", within="authors : ")
