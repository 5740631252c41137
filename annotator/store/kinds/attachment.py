"""That a reviewer has given a paper a PDF. The key is the file's digest. Anyone may take a PDF off a paper."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict

from sqlalchemy import Index, Integer, Text, and_, bindparam, func, select, union

from annotator.core.changes import Effect
from annotator.core.pdfs.attachments import Attachment, file_in, folder_of, is_digest
from annotator.core.query import tree as query
from annotator.store.clauses import is_wanted
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Derivation
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import PaperPart, PastFact
from annotator.store.declaring.searching import Search, Selection
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import Mark, Shape, Whole
from annotator.store.expressions import Query, Rows, among, json_list, json_part
from annotator.store.kinds import pdf
from annotator.store.kinds.file_name import FILE_NAME
from annotator.store.tables.derived import derived_table
from annotator.store.viewpoint import Viewpoint

_table = derived_table(
    "attachment",
    {"paper": Integer, "digest": Text, "reviewer": Text},
    {"size": Integer, "pages": Integer, "is_scan": Integer},
    Index("attachment_digest", "digest"),
)


class _File(TypedDict):
    """A `scan` has no text."""

    size: Whole
    pages: Whole
    scan: NotRequired[Mark]


def _rows() -> Query:
    facts = ATTACHMENT.standing_on_stale_papers()
    slot = facts.c.paper, facts.c.key, facts.c.reviewer
    return select(*slot, *(func.max(json_part(facts.c.value, part)) for part in ("size", "pages", "scan"))).group_by(
        *slot
    )


@cache
def with_pdf() -> Query:
    """Selects the papers that have one, counting those that the reader has only linked."""
    return union(select(ATTACHMENT.visible_rows().c.paper), pdf.linked_papers())


@cache
def _with_digest() -> Rows:
    rows = ATTACHMENT.visible_rows()
    return select(rows.c.paper).where(among(rows.c.digest, bindparam("digests")))


def _search(value: query.Text) -> list[Selection]:
    """The text of PDFs is not in the project, so the finder has put the digests of the hits in place of the words."""
    if value == query.ANY_TEXT:
        return [Selection(with_pdf())]
    return [Selection(_with_digest(), {"digests": json_list(value.text.split())})]


def _of_wanted_papers() -> Query:
    """The longest comes first, since an article is usually longer than its erratum."""
    rows, named = ATTACHMENT.visible_rows(), FILE_NAME.visible_rows()
    is_its_name = and_(named.c.paper == rows.c.paper, named.c.digest == rows.c.digest)
    details = rows.c.size, rows.c.pages, rows.c.is_scan, named.c.name, named.c.title
    return (
        select(rows.c.paper, rows.c.digest, *map(func.min, details))
        .select_from(rows.outerjoin(named, is_its_name))
        .where(is_wanted(rows.c.paper))
        .group_by(rows.c.paper, rows.c.digest)
        .order_by(func.min(named.c.title) == "", func.min(rows.c.pages).desc(), rows.c.digest)
    )


def _read(view: Viewpoint, rows: Sequence[Any]) -> dict[str, Any]:
    folder = folder_of(view.file)
    attachments: list[Attachment] = []
    for _, digest, size, pages, is_scan, name, title in rows:
        if is_digest(digest):
            if view.hides_authors or not name:
                name, title = f"PDF {len(attachments) + 1}.pdf", ""
            attachments.append(Attachment(digest, name, file_in(folder, digest), size, pages, title, bool(is_scan)))
    return {"attachments": tuple(attachments)}


def _tell(past: PastFact) -> str:
    return "Attached a PDF" if past.value else "Removed a PDF"


ATTACHMENT: Kind = Kind(
    name="attachment",
    about=About.RECORD,
    owned=True,
    value=Shape(_File),
    writer=Writer.OWNER,
    sharing=Sharing(Audience.PAPER_REVIEWERS),
    visibility=Visibility.EVERYONE,
    # Or an export that came with its PDFs could never be taken away again.
    is_work=False,
    derived=Derivation(_table, _rows),
    effects=Effect.NONE,
    search=Search(fields={"pdf": _search}),
    paper_part=PaperPart(_of_wanted_papers, _read),
    export_columns={},
    noun="PDF",
    history=_tell,
)
