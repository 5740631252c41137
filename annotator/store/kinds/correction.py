"""The value that a paper shows in place of the imported one. The key is the field."""

from typing import Literal

from sqlalchemy import or_

from annotator.core.changes import Effect
from annotator.core.records import FIELDS
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PastFact
from annotator.store.declaring.sharing import Audience, Recipient, Sharing, Writer
from annotator.store.declaring.values import TEXT, TEXTS, Shape, Whole
from annotator.store.expressions import Condition

# An empty year is a year that was cleared.
_FIELD_VALUES = {**dict.fromkeys(FIELDS, TEXT), "authors": TEXTS, "year": Shape(Whole | Literal[""])}


def names_no_hidden_author(to: Recipient) -> Condition:
    return or_(to.fact.c.key != "authors", to.has_authors_of(to.fact.c.subject))


def _tell(past: PastFact) -> str:
    return f"Restored the imported {past.key}" if past.value is None else f"Corrected the {past.key}"


CORRECTION: Kind = Kind(
    name="correction",
    about=About.RECORD,
    owned=False,
    value=_FIELD_VALUES,
    writer=Writer.TEAM,
    sharing=Sharing(Audience.PAPER_REVIEWERS, only_if=names_no_hidden_author),
    visibility=Visibility.EVERYONE,
    is_work=True,
    derived=Feeds.FIELDS,
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun="correction",
    history=_tell,
)
