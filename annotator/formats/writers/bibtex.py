"""Writes BibTeX in UTF-8, with tags in `keywords` and notes in `annote`, where Zotero and JabRef look for them."""

import re
from collections.abc import Iterable
from typing import TextIO

from annotator.core import cells
from annotator.core.names import family_first, is_institution
from annotator.core.papers import Paper
from annotator.core.pdfs.attachments import Attachment
from annotator.formats import remarks
from annotator.formats.bibtex_text import encoded, encoded_prose
from annotator.formats.writers import references

# Tolerant readers take a line that starts with @ for the next entry.
_AT_LINE_START = re.compile(r"\s*\n\s*@")


def write(stream: TextIO, papers: Iterable[Paper]) -> None:
    for paper in papers:
        lines = (f"  {name} = {{{value}}},\n" for name, value in _fields(paper).items() if value)
        stream.write(f"@{references.kind(paper).bibtex}{{{paper.id},\n{''.join(lines)}}}\n\n")


def _fields(paper: Paper) -> dict[str, str]:
    fields = references.filled(paper)
    return {
        "title": _line(fields.title),
        "author": " and ".join(map(_author, fields.authors)),
        "year": str(fields.year or ""),
        references.kind(paper).bibtex_venue: _line(fields.venue),
        "publisher": _line(references.publisher(paper)),
        "volume": _line(fields.volume),
        "number": _line(fields.issue),
        "pages": re.sub(r"(?<=\d)-(?=\d)", "--", _line(fields.pages)),
        "doi": _address(fields.doi),
        "url": _address(fields.url),
        "file": ";".join(map(_file, paper.pdfs)),
        "abstract": _prose(fields.abstract),
        "keywords": ", ".join(_whole(tag, r"[,;]|\Aothers\Z") for tag in paper.tags),
        "annote": _prose(cells.notes(paper)),
        "comment": _prose(references.remarks(paper)),
        "decision": paper.decision or "",
        "reason": _prose(paper.reason),
        "authorsasspelled": _prose(remarks.spelled_authors(fields.authors)),
    }


def _author(name: str) -> str:
    """Without braces, the last word of an institution would be taken for a family name."""
    if is_institution(name):
        return f"{{{_line(name)}}}"
    return _whole(family_first(name), r"(?:\A|\s)and(?:\s|\Z)|\Aothers\Z|,.*,.*,")


def _file(pdf: Attachment) -> str:
    """As Zotero and JabRef spell a file: its title, its path and its type."""
    title, path = re.sub(r"[{}]", "", pdf.name.removesuffix(".pdf")), pdf.path.as_posix()
    return ":".join(
        re.sub(r"[\\:;{}$]", r"\\\g<0>", " ".join(part.splitlines())) for part in (title, path, "application/pdf")
    )


def _line(text: str) -> str:
    return encoded(" ".join(text.split()))


def _whole(item: str, dividers: str) -> str:
    """Braces keep an item of a list from being divided."""
    return f"{{{_line(item)}}}" if re.search(dividers, item, re.IGNORECASE) else _line(item)


def _address(text: str) -> str:
    """Read verbatim, so what BibTeX cannot hold is spelled as in any web address."""
    return re.sub(r"[{}\\]", lambda sign: f"%{ord(sign[0]):X}", " ".join(text.split()))


def _prose(text: str) -> str:
    return encoded_prose(_AT_LINE_START.sub(" @", re.sub(r"\r\n?", "\n", text).strip()))
