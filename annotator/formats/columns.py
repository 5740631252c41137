"""Recognises column names, and turns a row into an entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core.records import Entry, Record, parse_authors, parse_doi, parse_year

# For each field the names it goes by, the most telling first, in lower case and without spaces.
_NAMES = {
    "title": "title papertitle articletitle documenttitle primarytitle submissiontitle itemtitle titleprimary ti",
    "abstract": "abstract abstracts abstractnote abstracttext paperabstract notesabstract ab summary description text",
    "authors": "authors author authornames authorfullnames authorsprimary creators au",
    "year": "year publicationyear pubyear yearpublished py publicationdate dateofpublication date published",
    "venue": "venue journal sourcetitle publicationtitle journalbook journalname periodicalfull booktitle conference",
    "volume": "volume vol",
    "issue": "issue",
    "pages": "pages pagerange",
    "doi": "doi",
    "url": "url link paperurl pdflink",
    "id": "id paperid recordid submissionid submission uid key pmid number #",
}


@dataclass(frozen=True, slots=True)
class Columns:
    """Which column holds each known field, and the names of the others by position."""

    known: dict[str, int]
    others: dict[int, str]
    width: int

    @classmethod
    def recognise(cls, header: Sequence[str]) -> "Columns":
        folded = [re.sub(r"[^\w#]|_", "", name).casefold() for name in header]
        known = {}
        for field, names in _NAMES.items():
            if name := next((name for name in names.split() if name in folded), None):
                known[field] = folded.index(name)
        others: dict[int, str] = {}
        for position, name in enumerate(header):
            if position not in known.values():
                label = name.strip() or f"column {position + 1}"
                others[position] = f"{label} ({position + 1})" if label in others.values() else label
        return cls(known, others, len(header))

    @property
    def hold_papers(self) -> bool:
        return "title" in self.known or "abstract" in self.known

    def entry(self, row: Sequence[str]) -> Entry:
        cells = {field: row[at].strip() if at < len(row) else "" for field, at in self.known.items()}
        source_id = cells.pop("id", "")
        authors, year, doi = cells.pop("authors", ""), cells.pop("year", ""), cells.pop("doi", "")
        record = Record(authors=parse_authors(authors), year=parse_year(year), doi=parse_doi(doi), **cells)
        extra = {name: row[at] for at, name in self.others.items() if at < len(row) and row[at].strip()}
        if year and record.year is None:
            extra["year"] = year  # "in press"
        return Entry(record, source_id, extra)
