"""A passage that a reviewer has marked in an abstract or a PDF. The key is a hash of the passage."""

from typing import Annotated, NotRequired, TypedDict

import msgspec
from sqlalchemy import Index, Integer, Text, select

from annotator.core.changes import Effect
from annotator.core.pdfs.attachments import MOST_PAGES
from annotator.core.wording import quoted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PastFact
from annotator.store.declaring.searched_texts import words_in
from annotator.store.declaring.searching import Search
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Mark, Shape, Whole
from annotator.store.expressions import Query, json_part
from annotator.store.tables.derived import derived_table
from annotator.store.tables.text_indexes import text_indexes

# The comments are kept here to be searched. `n` is the number of the highlight's fact.
_comments = derived_table(
    "highlight_comment",
    {"n": Integer},
    {"paper": Integer, "reviewer": Text, "text": Text},
    Index("highlight_comment_paper", "paper"),
)
_indexes = text_indexes("highlight_comment", "text")


class _Page(TypedDict):
    """`pdf` is the file's digest, and `index` counts from 0."""

    pdf: str
    index: Annotated[int, msgspec.Meta(ge=0, le=MOST_PAGES)]
    label: NotRequired[str]
    offset: NotRequired[Whole]


class _Passage(TypedDict):
    """`before` and `after` are the text on either side, by which the quote is found again. `tags` are ids.

    So are the `questions` for whose answers it is the evidence.
    """

    quote: str
    before: str
    after: str
    page: NotRequired[_Page]
    colour: NotRequired[str]
    comment: NotRequired[str]
    tags: NotRequired[list[str]]
    decides: NotRequired[Mark]
    questions: NotRequired[list[str]]


def _rows() -> Query:
    facts = HIGHLIGHT.standing_on_stale_papers()
    comment = json_part(facts.c.value, "comment")
    return select(facts.c.fact, facts.c.paper, facts.c.reviewer, comment).where(comment != "")


def _tell(past: PastFact) -> str:
    return f"Highlighted {quoted(past.value['quote'])}" if past.value else "Removed a highlight"


HIGHLIGHT: Kind = Kind(
    name="highlight",
    about=About.RECORD,
    owned=True,
    value=Shape(_Passage),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.OWNER),
    visibility=Visibility.UNLESS_BLIND,
    is_work=True,
    derived=Derivation(_comments, _rows, text_indexes=_indexes),
    effects=Effect.NONE,
    search=Search(words=words_in(_indexes, lambda: HIGHLIGHT.visible_rows())),
    paper_part=None,
    export_columns={},
    noun="highlight",
    history=_tell,
)
