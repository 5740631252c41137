"""Makes a field's value of what a cell says."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from annotator.core.markup.html import without_html
from annotator.core.names import names_on_line, parse_authors, without_remarks
from annotator.core.records import Record
from annotator.formats.readers.text_pieces import is_one_name
from annotator.formats.vocabulary import folded

# What R, pandas and databases write for a missing value, and what stands for a missing number.
MISSING = frozenset({"NA", "N/A", "NaN", "nan", "#N/A", "n/a", "NULL", "null", "None"})
_NOBODY = frozenset({"none", "n/a", "-", "...", "…"})
_NUMBERED_AFFILIATIONS = re.compile(r"(?<=[^\W\d] \d) 1 (?=[A-Z])")
_NO_NUMBER = re.compile(r"0+(?:[.,]0+)?(?:-0+)?|[-–—]+|n\.d\.|undefined")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_PUBMED = re.compile(r"(\d{1,9})(?:\.0)?"), "https://pubmed.ncbi.nlm.nih.gov/{}/"
_ARXIV = re.compile(r"(?:arXiv:)?(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(?:v\d+)?"), "https://arxiv.org/abs/{}"
_TRIAL = re.compile(r"(NCT\d{8})"), "https://clinicaltrials.gov/study/{}"
_ADDRESSES = {
    **dict.fromkeys(["pmid", "pubmedid", "medlinepmid", "pubmed"], _PUBMED),
    **dict.fromkeys(["arxiv", "arxivid", "eprint"], _ARXIV),
    **dict.fromkeys(["nctid", "nctnumber"], _TRIAL),
}
# Embase's "Bird Notes (2024) 3:2 (10-19). Date of Publication: 1 Mar 2024".
_EMBASE_SOURCE = re.compile(
    r"(?P<venue>.{1,300}?) \((?P<year>\d{4})\)(?: (?P<volume>[^\s:(]+)(?::(?P<issue>[^(.]+?))?)?(?: [^(.]+?)?"
    r"(?: \((?P<pages>[^()]+)\))?[^()]*\. Date of Publication: .*"
)


def authors(cell: str | list[str]) -> tuple[str, ...]:
    """A list is the file's own division into names."""
    if isinstance(cell, str):
        lines = [line for line in map(str.strip, cell.split("\n")) if line]
        is_list = len(lines) > 1 and all(map(is_one_name, lines)) and not any("," in line for line in lines)
        names = parse_authors(_bare("; ".join(lines) if is_list else cell))
    else:
        names = tuple(name for line in cell for name in names_on_line(_bare(line)))
    return tuple(name for name in names if name.lower() not in _NOBODY)


def _bare(names: str) -> str:
    """ProQuest numbers the names, and then lists the affiliations of those numbers."""
    names = without_html(names)
    if found := _NUMBERED_AFFILIATIONS.search(names):
        names = re.sub(r" \d{1,2}\b", "", names[: found.start()])
    return without_remarks(names)


def is_no_number(text: str) -> bool:
    return _NO_NUMBER.fullmatch(text) is not None


def own_id(text: str) -> str:
    """A spreadsheet makes 15.0 of 15."""
    found = _WHOLE_NUMBER.fullmatch(text) if text.endswith("0") else None
    return found[1] if found else " ".join(text.split())


def number(text: str) -> str:
    """A volume, an issue or a page. There is none that is 0."""
    return "" if not text or is_no_number(text) else own_id(text)


def pages(first: str, last: str) -> str:
    first, last = number(first), number(last)
    if not first or not last:
        return first or last
    return first if last == first or "-" in first else last if last.startswith(f"{first}-") else f"{first}-{last}"


def address(text: str) -> str:
    return text.split()[0].rstrip(";") if text.startswith(("http://", "https://")) else " ".join(text.split())


def stands_for_address(name: str) -> bool:
    return _leaf(name) in _ADDRESSES


def known_address(names: Iterable[str], texts: Mapping[str, str]) -> str:
    """The id that PubMed, arXiv or ClinicalTrials.gov gave stands for a link, which tells copies of a paper."""
    for name in names:
        pattern, link = _ADDRESSES[_leaf(name)]
        if found := pattern.fullmatch(texts[name].strip()):
            return link.format(found[1])
    return ""


def with_citation_divided(record: Record, venues: Iterable[str]) -> Record:
    """Where a column for the venue has a whole citation, its parts fill the fields that have no value."""
    citation = next((" ".join(text.split()) for text in venues if "Date of Publication" in text), "")
    if (found := _EMBASE_SOURCE.fullmatch(citation[:1000])) is None:
        return record
    parts: dict[str, Any] = {name: getattr(record, name) or found[name] or "" for name in ("volume", "issue", "pages")}
    venue = found["venue"] if "Date of Publication" in record.venue else record.venue or found["venue"]
    return replace(record, venue=venue, year=record.year or int(found["year"]), **parts)


def _leaf(name: str) -> str:
    return folded(name.rpartition(".")[2])
