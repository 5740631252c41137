"""The full-text indexes, which are FTS5 tables.

Each text has two: stems for whole words, and unstemmed words for prefixes, because "optimizat" is no prefix of the
stem "optim". Notes and tags are indexed apart from abstracts, so that tagging a paper never indexes it again.
"""

from typing import NamedTuple

from sqlalchemy import Column, Connection, Integer, Table, Text

from annotator.store.expressions import ddl
from annotator.store.tables import Sort, metadata

STEMS = "tokenize = 'porter unicode61 remove_diacritics 2'"
WORDS = "tokenize = 'unicode61 remove_diacritics 2'"


class TextIndexes(NamedTuple):
    stems: Table
    words: Table


def text_indexes(name: str, *columns: str) -> TextIndexes:
    """Declares both indexes of a text that they keep a copy of. A column may be marked UNINDEXED."""
    return TextIndexes(_text_index(f"{name}_stems", columns, STEMS), _text_index(f"{name}_words", columns, WORDS))


def _text_index(name: str, columns: tuple[str, ...], *options: str) -> Table:
    """FTS5 adds three hidden columns. The one that has the table's name takes searches and commands."""
    return Table(
        name,
        metadata,
        Column("rowid", Integer, system=True),
        *(Column(column.removesuffix(" UNINDEXED"), Text) for column in columns),
        Column(name, Text, system=True, key="whole"),
        Column("rank", Integer, system=True),
        info={"sort": Sort.DERIVED, "fts5": ", ".join([*columns, *options])},
    )


def is_text_index(table: Table) -> bool:
    return "fts5" in table.info


def create_text_index(connection: Connection, table: Table) -> None:
    connection.execute(ddl("CREATE VIRTUAL TABLE %(table)s USING fts5(%(fts5)s)", table, fts5=table.info["fts5"]))


PAPER_COLUMNS = ("title", "abstract", "authors")
# These two keep no copy of the texts, which are most of the file.
paper_indexes = TextIndexes(
    _text_index("paper_stems", PAPER_COLUMNS, "content = ''", STEMS),
    _text_index(
        "paper_words", PAPER_COLUMNS, "content = ''", "detail = column", "columnsize = 0", "prefix = '2 3'", WORDS
    ),
)
