"""A reviewer's note on a paper. The key is empty, or "private" for the note that never leaves its copy."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import FromClause, Index, Integer, Text, func, select

from annotator.core import cells
from annotator.core.changes import Effect
from annotator.core.notes.links import without_links
from annotator.core.papers import Note
from annotator.core.wording import quoted
from annotator.store.clauses import is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searched_texts import words_in
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT
from annotator.store.expressions import Query, Rows, json_part, one_of
from annotator.store.tables.derived import derived_table, name
from annotator.store.tables.text_indexes import text_indexes
from annotator.store.viewpoint import YOU, Viewpoint

PRIVATE = "private"

# `n` is the number of the note's fact.
_table = derived_table(
    "note",
    {"n": Integer},
    {"paper": Integer, "reviewer": Text, "text": Text, "private": Integer},
    Index("note_paper", "paper"),
)
note_indexes = text_indexes("note", "text")


def _rows() -> Query:
    facts = NOTE.standing_on_stale_papers()
    return (
        select(func.min(facts.c.fact), facts.c.paper, facts.c.reviewer, json_part(facts.c.value), facts.c.key != "")
        .where(one_of(facts.c.key, ["", PRIVATE]))
        .group_by(facts.c.paper, facts.c.reviewer, facts.c.key, facts.c.value)
    )


def _conflicts(rows: FromClause) -> Rows:
    return select(rows.c.paper).group_by(rows.c.paper, rows.c.reviewer, rows.c.private).having(func.count() > 1)


@cache
def _noted() -> Rows:
    return select(NOTE.visible_rows().c.paper)


_search_words = words_in(note_indexes, lambda: NOTE.visible_rows())


def _of_wanted_papers() -> Query:
    rows = NOTE.visible_rows()
    return (
        select(rows.c.paper, name.c.name, rows.c.text, rows.c.reviewer == YOU, rows.c.private)
        .join_from(rows, name, name.c.id == rows.c.reviewer)
        .where(is_wanted(rows.c.paper))
        .order_by(name.c.folded, rows.c.private, rows.c.text)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    return {"notes": tuple([Note(author, text, yours, bool(private)) for _, author, text, yours, private in rows])}


def _tell(past: PastFact) -> str:
    return f"Wrote the note {quoted(without_links(past.value), 200)}" if past.value else "Deleted the note"


NOTE: Kind = Kind(
    name="note",
    about=About.RECORD,
    owned=True,
    value=TEXT,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER, private_key=PRIVATE),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_table, _rows, conflicts=_conflicts, text_indexes=note_indexes),
    effects=Effect.NONE,
    search=Search(fields={"note": _search_words}, states={"noted": _noted}, words=_search_words),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={"notes": cells.notes},
    noun="note",
    history=_tell,
)
