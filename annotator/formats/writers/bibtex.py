"""Writes BibTeX in UTF-8, with tags in `keywords` and notes in `annote`, where Zotero and JabRef look for them."""

import re
from collections.abc import Iterable
from typing import TextIO

from annotator.core import cells
from annotator.core.papers import Paper
from annotator.formats.bibtex_text import encoded, encoded_prose

# Tolerant readers take a line that starts with @ for the next entry.
_AT_LINE_START = re.compile(r"\s*\n\s*@")


def write(stream: TextIO, papers: Iterable[Paper]) -> None:
    for paper in papers:
        lines = (f"  {name} = {{{value}}},\n" for name, value in _fields(paper).items() if value)
        stream.write(f"@{'article' if paper.fields.venue else 'misc'}{{{paper.id},\n{''.join(lines)}}}\n\n")


def _fields(paper: Paper) -> dict[str, str]:
    fields = paper.fields
    return {
        "title": _line(fields.title),
        "author": " and ".join(_whole(name, r"(?:\A|\s)and(?:\s|\Z)|\Aothers\Z|,.*,.*,") for name in fields.authors),
        "year": str(fields.year or ""),
        "journal": _line(fields.venue),
        "volume": _line(fields.volume),
        "number": _line(fields.issue),
        "pages": re.sub(r"(?<=\d)-(?=\d)", "--", _line(fields.pages)),
        "doi": _address(fields.doi),
        "url": _address(fields.url),
        "abstract": _prose(fields.abstract),
        "keywords": ", ".join(_whole(tag, r"[,;]|\Aothers\Z") for tag in paper.tags),
        "annote": _prose(cells.notes(paper)),
        "decision": paper.decision or "",
        "reason": _prose(paper.reason),
    }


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
