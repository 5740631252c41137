"""The path of a PDF that a reviewer has linked to a paper. It means nothing on another computer."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Integer, Text, func, select

from annotator.core.changes import Effect
from annotator.core.pdfs.attachments import Attachment
from annotator.store.clauses import is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PaperPart
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import TEXT
from annotator.store.expressions import Query, Rows, json_part
from annotator.store.tables.derived import derived_table
from annotator.store.viewpoint import Viewpoint

_table = derived_table("pdf_link", {"paper": Integer, "reviewer": Text, "path": Text}, {})


def _rows() -> Query:
    facts = PDF.standing_on_stale_papers()
    return select(facts.c.paper, facts.c.reviewer, json_part(facts.c.value)).distinct()


def linked_papers() -> Rows:
    return select(PDF.visible_rows().c.paper)


def _of_wanted_papers() -> Query:
    rows = PDF.visible_rows()
    return select(rows.c.paper, rows.c.path).where(is_wanted(rows.c.paper)).order_by(func.lower(rows.c.path))


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    paths = (view.file.parent / path for _, path in rows)
    return {"linked_pdfs": tuple(Attachment("", path.name, path, is_private=True) for path in paths)}


PDF: Kind = Kind(
    name="pdf",
    about=About.RECORD,
    owned=True,
    value=TEXT,
    writer=Writer.OWNER,
    sharing=Sharing(Audience.NOBODY),
    visibility=Visibility.OWNER,
    is_work=False,
    derived=Derivation(_table, _rows),
    effects=Effect.NONE,
    search=None,
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun=OTHER_VALUE,
    history=None,
)
