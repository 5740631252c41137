"""A passage that a reviewer has marked in an abstract. The key is a hash of the passage."""

from typing import NotRequired, TypedDict

from annotator.core.changes import Effect
from annotator.core.wording import quoted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Mark, Shape


class _Passage(TypedDict):
    """`before` and `after` are the text on either side, by which the quote is found again. `tags` are ids."""

    quote: str
    before: str
    after: str
    colour: NotRequired[str]
    comment: NotRequired[str]
    tags: NotRequired[list[str]]
    decides: NotRequired[Mark]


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
    derived=Feeds.NOTHING,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
