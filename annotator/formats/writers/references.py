"""What the exports for reference managers say of a paper, beyond its own fields."""

import re
from dataclasses import replace
from typing import NamedTuple

from annotator.core import cells
from annotator.core.papers import Paper
from annotator.core.records import Record
from annotator.formats.remarks import Remarks
from annotator.formats.vocabulary import folded


class Kind(NamedTuple):
    """A kind of publication as each format names it, and the field in which BibTeX has its venue."""

    ris: str
    bibtex: str
    csl: str
    bibtex_venue: str = "journal"


_ARTICLE = Kind("JOUR", "article", "article-journal")
_PREPRINT = Kind("JOUR", "misc", "article")
_KINDS = [
    (re.compile(names, re.IGNORECASE), kind)
    for names, kind in {
        r"chap(?:ter)?|incollection|inbook|book[ ,-]*(?:section|chapter)": Kind(
            "CHAP", "incollection", "chapter", "booktitle"
        ),
        r"book(?:, whole)?": Kind("BOOK", "book", "book"),
        r"conf|cpaper|inproceedings|paper-conference|conference ?(?:paper|proceedings)": Kind(
            "CONF", "inproceedings", "paper-conference", "booktitle"
        ),
        r"thes(?:is)?|phdthesis|dissertation(?:/thesis)?": Kind("THES", "phdthesis", "thesis"),
        r"rprt|report|techreport": Kind("RPRT", "techreport", "report"),
    }.items()
]
_TYPE_COLUMNS = ("type", "entrytype", "itemtype", "reftype", "referencetype", "documenttype", "contenttype")


def filled(paper: Paper) -> Record:
    """An entry without a title is useless there, so it gets its heading, and its listing as the venue."""
    fields = paper.fields
    return replace(
        fields, title=fields.title or paper.heading, venue=fields.venue or cells.listing(paper), year=cells.year(paper)
    )


def remarks(paper: Paper, *, with_tags: bool = False) -> str:
    """The decision, and which of the values are filled in."""
    fields = paper.fields
    return str(
        Remarks(
            decision=paper.decision or "",
            reason=paper.reason,
            tags="; ".join(paper.tags) if with_tags else "",
            derived_title="" if fields.title else paper.heading,
            listing=cells.listing(paper),
            listing_year="" if fields.year else str(cells.year(paper) or ""),
        )
    )


def kind(paper: Paper) -> Kind:
    """What its file called it, in the words of RIS, BibTeX, CSL, EndNote or Zotero. Most papers are articles."""
    said = _column(paper, _TYPE_COLUMNS)
    article = _ARTICLE if paper.fields.venue or cells.listing(paper) else _PREPRINT
    return next((kind for pattern, kind in _KINDS if pattern.fullmatch(said)), article)


def publisher(paper: Paper) -> str:
    return _column(paper, ("publisher",))


def _column(paper: Paper, names: tuple[str, ...]) -> str:
    values = (value for seen in paper.sightings for name, value in seen.extra.items() if folded(name) in names)
    return " ".join(next(values, "").split())
