"""Writes RIS, with tags as keywords and notes as notes, where Zotero and EndNote look for them."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from annotator.core import cells
from annotator.core.names import family_first
from annotator.core.papers import Paper
from annotator.formats import remarks
from annotator.formats.writers import references

_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
# RIS has no escapes, so a line that a reader could take for a tag or a banner joins the line before it.
_MISLEADING = re.compile(
    r"\n\s*+(?=[A-Z][A-Z0-9]{1,4}[^\S\n]*+(?:-|$)|<?\d+[.>]\s*$|Record #?\d|Provider: |Link to |[-=_*]{4})",
    re.MULTILINE,
)


def write(stream: TextIO, papers: Iterable[Paper]) -> None:
    for paper in papers:
        lines = (f"{tag}  - {_value(value)}\n" for tag, value in _fields(paper) if value.strip())
        stream.write(("".join(lines) + "ER  - \n\n").replace("\n", "\r\n"))


def _value(text: str) -> str:
    return _MISLEADING.sub(" ", _LINE_BREAK.sub("\n", text).strip())


def _note(text: str) -> str:
    """Zotero takes a note for HTML if anything in it looks like a tag, so such a note is written as HTML."""
    if not re.search("<[^>]+>", text):
        return text
    return "<p>" + html.escape(_LINE_BREAK.sub("\n", text).strip(), quote=False).replace("\n", "<br/>") + "</p>"


def _fields(paper: Paper) -> Iterator[tuple[str, str]]:
    fields = references.filled(paper)
    pages = re.fullmatch(r"(\d+)-(\d+)", fields.pages)
    first, last = pages.groups() if pages and pages[1] != pages[2] else (fields.pages, "")
    yield from (("TY", references.kind(paper).ris), ("ID", paper.id), ("TI", " ".join(fields.title.split())))
    yield from (("AU", " ".join(family_first(author).split())) for author in fields.authors)
    yield from (("PY", str(fields.year or "")), ("T2", fields.venue), ("VL", fields.volume), ("IS", fields.issue))
    yield from (("SP", first), ("EP", last), ("DO", fields.doi), ("UR", fields.url), ("AB", fields.abstract))
    yield "PB", references.publisher(paper)
    yield from (("L1", str(pdf.path)) for pdf in paper.pdfs)
    yield from (("KW", tag) for tag in paper.tags)
    yield from (("N1", _note(cells.notes(paper))), ("N1", _note(references.remarks(paper))))
    if spelled := remarks.spelled_authors(fields.authors):
        yield "U2", remarks.SPELLED_PREFIX + " ".join(spelled.split())
    if paper.decision:
        yield "U1", f"decision: {paper.decision}" + (f"; reason: {paper.reason}" if paper.reason else "")
