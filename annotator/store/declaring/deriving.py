"""How the facts of a kind become rows that reads can use."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import FromClause, Table

from annotator.store.expressions import Query, Rows
from annotator.store.tables.text_indexes import TextIndexes


class Feeds(Enum):
    """The part of `store/derived` that takes in a kind which has no rows of its own."""

    NOTHING = auto()  # its values are read from `head`
    NAMES = auto()
    SOURCES = auto()
    LINKS = auto()  # which records are one paper
    FIELDS = auto()  # what a paper shows
    TRASH = auto()
    DEFINITIONS = auto()  # your own fields and the questions of forms
    COLUMNS = auto()  # how imported columns are read


@dataclass(frozen=True)
class Derivation:
    """A table with rows for each paper, and how it is filled.

    The table has the column `paper`, and `reviewer` if the kind has owners. Blinding also heeds the columns `round`
    and `private`. A table that several kinds share tells their rows apart by the column `kind`.

    `rows` selects the rows of the stale papers, usually from `Kind.standing_on_stale_papers`. They are derived again
    after a change to this kind, or to a kind that `depends_on` names. `conflicts` selects, from such rows, the papers
    that have two values in one slot. `text_indexes` index the column `text` under the number in the column `n`.

    Where a paper may have many rows, `key_column` names the column that has the present id of the facts' key. A change
    then derives only the rows of the keys that it wrote.
    """

    table: Table
    rows: Callable[[], Query]
    depends_on: tuple[str, ...] = ()
    conflicts: Callable[[FromClause], Rows] | None = None
    text_indexes: TextIndexes | None = None
    key_column: str | None = None
