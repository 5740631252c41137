"""Reads which PDFs are attached, and finds the papers that a PDF may belong to."""

from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import Connection, bindparam, func, select

from annotator.core.pdfs.attachments import is_digest
from annotator.store.clauses import ABSENT, LIBRARY, looked_up_in_library
from annotator.store.declaring.text_search import phrase
from annotator.store.expressions import Rows, among
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.file_name import FILE_NAME
from annotator.store.reads import orders, queue
from annotator.store.tables.derived import paper, paper_text
from annotator.store.viewpoint import Viewpoint

_BEST_HITS = 6
_MOST_TITLE_WORDS = 30


def papers_by_digest(connection: Connection) -> dict[str, int]:
    """Every PDF of a paper that is in the library or the trash. Of several papers that have one, it gives the first."""
    rows = ATTACHMENT.visible_rows()
    attached = select(rows.c.digest, paper.c.n).join_from(rows, paper, paper.c.n == rows.c.paper)
    first_last = attached.where(paper.c.state != ABSENT).order_by(paper.c.state.desc(), paper.c.position.desc())
    return {digest: number for digest, number in connection.execute(first_last).all() if is_digest(digest)}


def has_any(connection: Connection) -> bool:
    return connection.scalar(select(ATTACHMENT.visible_rows().c.paper).limit(1)) is not None


def extent(connection: Connection) -> tuple[int, int]:
    rows = ATTACHMENT.visible_rows()
    files = select(rows.c.digest, rows.c.size).distinct().where(looked_up_in_library(rows.c.paper)).subquery()
    number, size = connection.execute(select(func.count(), func.total(files.c.size))).one()
    return number, int(size)


def of_papers_asked(connection: Connection, view: Viewpoint) -> set[str]:
    """The PDFs of the papers that the reader is asked to rate in this round."""
    rows, asked = ATTACHMENT.visible_rows(), queue.asked(queue.has_assignments(connection, view))
    return set(connection.scalars(select(rows.c.digest).where(rows.c.paper.in_(asked)), view.parameters).all())


def attached_by_you(connection: Connection, view: Viewpoint) -> set[str]:
    rows = ATTACHMENT.visible_rows()
    return set(connection.scalars(select(rows.c.digest).where(rows.c.reviewer == view.you.id)).all())


def untitled_with_named_pdf(connection: Connection) -> Sequence[int]:
    rows = FILE_NAME.visible_rows()
    named = select(rows.c.paper).distinct().join_from(rows, paper_text, paper_text.c.n == rows.c.paper)
    return connection.scalars(
        named.where(rows.c.title != "", paper_text.c.title == "", looked_up_in_library(rows.c.paper))
    ).all()


def papers_by_doi(connection: Connection, dois: Iterable[str]) -> dict[str, list[int]]:
    """The DOIs are in lower case."""
    found: dict[str, list[int]] = {}
    if wanted := set(dois):
        doi = func.lower(paper_text.c.doi)
        rows = select(doi, paper.c.n).join_from(paper_text, paper, paper.c.n == paper_text.c.n)
        for own, number in connection.execute(rows.where(among(doi, wanted), paper.c.state == LIBRARY)).all():
            found.setdefault(own, []).append(number)
    return found


def most_alike(connection: Connection, phrases: Sequence[str], title_words: Sequence[str]) -> list[int]:
    """The papers that have most of the phrases, and those whose titles have most of the words."""
    titles = " OR ".join(map(phrase, title_words[:_MOST_TITLE_WORDS]))
    matches = filter(None, (" OR ".join(map(phrase, phrases)), titles and f"title : ({titles})"))
    return [number for match in matches for number in connection.scalars(_best_hits(), {"match": match}).all()]


@cache
def _best_hits() -> Rows:
    """The trash is left out afterwards, since looking up every hit would take longer than scoring it."""
    hits = orders.by_relevance().limit(bindparam("most", 5 * _BEST_HITS)).subquery()
    return select(hits.c.rowid).where(looked_up_in_library(hits.c.rowid)).limit(_BEST_HITS)
