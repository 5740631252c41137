"""What an attached PDF was called, and the title on its first page. The key is the file's digest.

Both may name the authors. They are apart from the attachment, so that a reviewer's file can go without them.
"""

from typing import NotRequired, TypedDict

from sqlalchemy import Integer, Text, func, select

from annotator.core.changes import Effect
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import NOT_COUNTED
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Shape
from annotator.store.expressions import Query, json_part
from annotator.store.tables.derived import derived_table

_table = derived_table("file_name", {"paper": Integer, "digest": Text, "reviewer": Text}, {"name": Text, "title": Text})


class _Names(TypedDict):
    name: str
    title: NotRequired[str]


def _rows() -> Query:
    facts = FILE_NAME.standing_on_stale_papers()
    slot = facts.c.paper, facts.c.key, facts.c.reviewer
    name, title = (func.min(json_part(facts.c.value, part)) for part in ("name", "title"))
    return select(*slot, name, func.coalesce(title, "")).group_by(*slot)


FILE_NAME: Kind = Kind(
    name="file_name",
    about=About.RECORD,
    owned=True,
    value=Shape(_Names),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.PAPER_REVIEWERS, only_if=lambda to: to.has_authors_of(to.fact.c.subject)),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Derivation(_table, _rows),
    effects=Effect.NONE,
    search=None,
    paper_part=None,
    export_columns={},
    noun=NOT_COUNTED,
    history=None,
)
