"""Turns a row of named cells into an entry: known names into fields, and the rest into the user's own columns."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from annotator.core.markup.html import without_html
from annotator.core.records import Entry, Record
from annotator.core.spellings import find_doi, is_short_date, parse_authors, parse_year
from annotator.formats import limits, work
from annotator.formats.options import ReadOptions
from annotator.formats.reading import Cells, Row, Skipped
from annotator.formats.vocabulary import Vocabulary, folded

_PLANS_KEPT = 5000
_MOST_NAMES = 1000
# What R and pandas write for a missing value.
_MISSING = frozenset({"NA", "N/A", "NaN", "nan"})
_PUBMED = re.compile(r"(\d{1,9})(?:\.0)?"), "https://pubmed.ncbi.nlm.nih.gov/{}/"
_ARXIV = re.compile(r"(?:arXiv:)?(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(?:v\d+)?"), "https://arxiv.org/abs/{}"
_ADDRESSES = dict.fromkeys(["pmid", "pubmedid", "medlinepmid"], _PUBMED) | dict.fromkeys(
    ["arxiv", "arxivid", "eprint"], _ARXIV
)
_ASKS_FOR_ABSTRACT = re.compile(
    r"(?:your |paper |talk )?abstract(?:\s*[(\[]| of\b| in\b|\W+(?:max|up to))", re.IGNORECASE
)
_HONORIFICS = frozenset({"Dr", "Prof", "Mr", "Ms", "Mrs", "Mx"})
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")


@dataclass(frozen=True, slots=True)
class _Plan:
    """For one set of names: the column of each field, where else to look, and what the others are kept as."""

    known: dict[str, str]
    spare: dict[str, list[str]]
    others: list[tuple[str, str]]


def candidates(names: Iterable[str], vocabulary: Vocabulary, chosen: Mapping[str, str]) -> dict[str, list[str]]:
    """For each field the columns that could hold it. A person's choice is the only one for its field."""
    names = list(names)
    present = {folded(name): name for name in reversed(names)}
    found = vocabulary.candidates(present)
    if not found["title"] and found["abstract"] and "name" in present:  # conference sites' word for a title
        found["title"] = [present["name"]]
    if not found["abstract"]:  # as a form words it
        found["abstract"] = [name for name in names if _ASKS_FOR_ABSTRACT.match(name)]
    picked = {field: _picked(column, names, present) for field, column in chosen.items()}
    taken = {name for columns in picked.values() for name in columns}
    return {field: [name for name in columns if name not in taken] for field, columns in found.items()} | picked


def _picked(column: str, names: list[str], present: Mapping[str, str]) -> list[str]:
    if column in names:
        return [column]
    if column and folded(column) in present:
        return [present[folded(column)]]
    return names[int(column) - 1 : int(column)] if re.fullmatch("[1-9][0-9]{0,4}", column) else []


class Mapper:
    """Also keeps the `names` that it has met, the first column `used` for each field, and its `doubts`."""

    def __init__(self, vocabulary: Vocabulary, options: ReadOptions) -> None:
        self._vocabulary = vocabulary
        self._options = options
        self._plans: dict[tuple[str, ...], _Plan] = {}
        self.names: dict[str, None] = {}
        self.used: dict[str, str] = {}
        self.doubts: dict[str, str] = {}

    def entry(self, row: Row) -> Entry | Skipped:
        cells = row.cells
        plan = self._plans.get(names := tuple(cells)) or self._plan(names)
        texts = {name: cell if isinstance(cell, str) else "; ".join(cell) for name, cell in cells.items()}
        if max(map(len, texts.values()), default=0) > limits.LARGEST_FIELD // 4:
            for name, text in texts.items():
                if limits.is_too_long(text):
                    return Skipped(row.line, f"its {name[:40]} is longer than the limit of 1 MB for a field")
        extra = {label: texts[name] for name, label in plan.others if texts[name].strip()}
        values = {field: self._value(field, name, cells[name], extra) for field, name in plan.known.items()}
        value = values.get
        title, abstract = without_html(value("title", "")), value("abstract", "")
        if not title and not abstract:
            return Skipped(row.line, "no title and no abstract")
        if len(title) < 6 and title.rstrip(".") in _HONORIFICS:
            self.doubts.setdefault(
                "title", f"“{title}” on line {row.line:,} is no paper’s title; choose another column"
            )
        record = Record(
            title,
            abstract,
            _authors(cells[plan.known["authors"]]) if value("authors") else (),
            self._year(value("year", ""), plan, texts, extra, row.line),
            without_html(value("venue", "")),
            _number(value("volume", "")),
            _number(value("issue", "")),
            _pages(_number(value("pages", "")), _number(value("last_page", ""))),
            self._doi(value("doi", ""), plan, texts, extra),
            _address(value("url", "")) or _known_address(plan.spare["url"], texts),
        )
        source_id = _number(value("id", ""))
        if not self._options.bring:
            return Entry(record, source_id, extra)
        labelled: Cells = {label: cells[name] for name, label in plan.others}
        return Entry(record, source_id, extra, work.found_in(labelled, source_id, self._options.bring))

    def _plan(self, names: tuple[str, ...]) -> _Plan:
        found = candidates(names, self._vocabulary, self._options.columns)
        known: dict[str, str] = {}
        for field, columns in found.items():
            free = [name for name in columns if name not in known.values() or field in self._options.columns]
            if free and field != "doi_within":
                known[field] = free[0]
                self.used.setdefault(field, free[0])
        others = [(name, self._label(name)) for name in names if name not in known.values()]
        if len(self.names) < _MOST_NAMES:
            self.names |= dict.fromkeys(names)
        if len(self._plans) > _PLANS_KEPT:
            self._plans.clear()
        spare = {"year": found.get("year", []), "doi": [*found.get("doi", []), *found.get("doi_within", [])]}
        spare["url"] = [name for name in names if folded(name) in _ADDRESSES]
        plan = self._plans[names] = _Plan(known, spare, others)
        return plan

    def _label(self, name: str) -> str:
        return self._vocabulary.labels.get(name, name)

    def _value(self, field: str, name: str, cell: str | list[str], extra: dict[str, str]) -> str:
        """Of several values an abstract has all, and most other fields the first, with the rest in `extra`."""
        if isinstance(cell, str):
            text = cell.strip()
        elif field in ("abstract", "authors"):
            text = "\n\n".join(dict.fromkeys(cell))
        else:
            text = cell[0] if cell else ""
            if len(cell) > 1:
                extra[self._label(name)] = "; ".join(cell[1:])
        return "" if text in _MISSING and field != "title" else text

    def _year(self, text: str, plan: _Plan, texts: Mapping[str, str], extra: dict[str, str], line: int) -> int | None:
        if len(text) == 4 and (year := parse_year(text)):
            return year
        for candidate in (text, *(texts[name] for name in plan.spare["year"])):
            if year := parse_year(candidate):
                if is_short_date(candidate):
                    self.doubts.setdefault("year", f"“{candidate[:30]}” on line {line:,} was read as the year {year}")
                return year
        if text:
            extra[plan.known["year"]] = text  # "in press"
            self.doubts.setdefault("no year", f"“{text[:30]}” on line {line:,} is no year, and was kept as a column")
        return None

    def _doi(self, text: str, plan: _Plan, texts: Mapping[str, str], extra: dict[str, str]) -> str:
        if doi := find_doi(text):
            return doi
        if text:
            extra[plan.known["doi"]] = text
        return next((doi for name in plan.spare["doi"] if (doi := find_doi(texts[name], plainly=True))), "")


def _authors(cell: str | list[str]) -> tuple[str, ...]:
    if isinstance(cell, str):
        return parse_authors(without_html(cell))
    names = (name.strip() for line in cell for name in without_html(line).split(";"))
    return tuple(name.removesuffix(",") or name for name in names if name)


def _number(text: str) -> str:
    """A spreadsheet makes 15.0 of 15."""
    found = _WHOLE_NUMBER.fullmatch(text) if text.endswith("0") else None
    return found[1] if found else " ".join(text.split())


def _pages(first: str, last: str) -> str:
    if not first or not last:
        return first or last
    return first if last == first or "-" in first else last if last.startswith(f"{first}-") else f"{first}-{last}"


def _known_address(names: list[str], texts: Mapping[str, str]) -> str:
    """A PubMed or arXiv id stands for a link, and in that form tells copies of a paper."""
    for name in names:
        pattern, address = _ADDRESSES[folded(name)]
        if found := pattern.fullmatch(texts[name].strip()):
            return address.format(found[1])
    return ""


def _address(text: str) -> str:
    return text.split()[0].rstrip(";") if text.startswith(("http://", "https://")) else " ".join(text.split())
