"""Turns a row of named cells into an entry: some columns into fields, and the rest into the user's own columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from annotator.core.markup.html import without_html
from annotator.core.names import without_remarks
from annotator.core.records import Entry, Record
from annotator.core.spellings import find_doi, is_short_date, parse_year
from annotator.core.wording import quoted
from annotator.formats import field_values, limits, remarks, work
from annotator.formats.columns import choosing
from annotator.formats.columns.values import is_form_of_address
from annotator.formats.options import ReadOptions
from annotator.formats.reading import Cells, Row, Skipped
from annotator.formats.vocabulary import Vocabulary, folded

_PLANS_KEPT = 5000
_MOST_NAMES = 1000
_SAMPLED_VALUES = 20
_SAMPLED_CHARACTERS = 600
_BRACKETS = frozenset("([<（")
_NOT_A_FIELD = ("doi_within", "coauthors")
_SUSPECTED = {"title": "titles", "abstract": "abstracts", "authors": "authors", "doi": "DOIs"}
# By the column, the values with which a submission system marks an entry that is out of the running.
_WITHDRAWN = {
    **dict.fromkeys(["deleted", "withdrawn"], frozenset({"yes", "true", "1"})),
    **dict.fromkeys(["decision", "status"], frozenset({"withdrawn", "deleted", "deskreject", "deskrejected"})),
}

Texts = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class _Plan:
    """For one set of names: the column of each field, where else to look, and what the others are kept as.

    `suspects` are columns that seem to hold a field, and are not used for it.
    """

    known: dict[str, str]
    spare: dict[str, list[str]]
    others: list[tuple[str, str]]
    suspects: dict[str, list[str]]


class Mapper:
    """Also keeps the `names` that it has met, the first column `used` for each field, and its `doubts`.

    The values of the `first_rows` help to tell what a column holds.
    """

    def __init__(self, vocabulary: Vocabulary, options: ReadOptions, first_rows: Iterable[Row] = ()) -> None:
        self._vocabulary = vocabulary
        self._options = options
        self._plans: dict[tuple[str, ...], _Plan] = {}
        self._sample: dict[str, list[str]] = {}
        self.names: dict[str, None] = {}
        self.used: dict[str, str] = {}
        self.doubts: dict[str, str] = {}
        for row in first_rows if vocabulary.is_open else ():
            self._add_to_sample(_texts(row.cells))

    def entry(self, row: Row) -> Entry | Skipped:
        cells, texts = row.cells, _texts(row.cells)
        if max(map(len, texts.values()), default=0) > limits.LARGEST_FIELD // 4:
            for name, text in texts.items():
                if limits.is_too_long(text):
                    return Skipped(row.line, f"its {name[:40]} is longer than the limit of 1 MB for a field")
        plan = self._plans.get(tuple(cells)) or self._plan(texts)
        extra = {label: texts[name] for name, label in plan.others if texts[name].strip()}
        values = {field: self._value(field, name, cells[name], extra) for field, name in plan.known.items()}
        value = values.get
        record = Record(
            without_html(value("title", "")),
            value("abstract", ""),
            self._authors(bool(value("authors")), plan, cells, extra),
            self._year(value("year", ""), plan, texts, extra, row.line),
            without_html(value("venue", "")),
            field_values.number(value("volume", "")),
            field_values.number(value("issue", "")),
            field_values.pages(value("pages", ""), value("last_page", "")),
            self._doi(value("doi", ""), plan, texts, extra),
            field_values.address(value("url", "")) or field_values.known_address(plan.spare["url"], texts),
        )
        self._note_doubts(record, plan, row, texts)
        if not record.title and not record.abstract:
            return Skipped(row.line, "no title and no abstract")
        record = field_values.with_citation_divided(record, (texts[name] for name in plan.spare["venue"]))
        if plan.spare["remarks"]:
            record = remarks.restored(record, {self._label(name): cells[name] for name in plan.spare["remarks"]}, extra)
        source_id = field_values.own_id(value("id", ""))
        if not self._options.bring:
            return Entry(record, source_id, extra)
        labelled: Cells = {label: cells[name] for name, label in plan.others}
        return Entry(record, source_id, extra, work.found_in(labelled, source_id, self._options.bring))

    def _add_to_sample(self, texts: Texts) -> None:
        for name, text in texts.items():
            text = text.strip()[:_SAMPLED_CHARACTERS]
            if text and text not in field_values.MISSING and len(self._sample.get(name, ())) < _SAMPLED_VALUES:
                self._sample.setdefault(name, []).append(text)

    def _plan(self, texts: Texts) -> _Plan:
        names, chosen = list(texts), self._options.columns
        if self._vocabulary.is_open:
            self._add_to_sample({name: text for name, text in texts.items() if name not in self._sample})
        found = choosing.candidates(names, self._vocabulary, chosen, self._sample)
        known: dict[str, str] = {}
        for field, columns in found.items():
            free = [name for name in columns if name not in known.values() or field in chosen]
            if free and field not in _NOT_A_FIELD:
                known[field] = free[0]
                self.used.setdefault(field, free[0])
        unused = [name for name in names if name not in known.values()]
        if len(self.names) < _MOST_NAMES:
            self.names |= dict.fromkeys(names)
        if len(self._plans) > _PLANS_KEPT:
            self._plans.clear()
        spare = {
            "year": found.get("year", []),
            "venue": found.get("venue", []),
            "doi": [*found.get("doi", []), *found.get("doi_within", [])],
            "url": list(filter(field_values.stands_for_address, names)),
            "authors": found.get("coauthors", []),
            "withdrawn": [name for name in unused if folded(name) in _WITHDRAWN],
            "remarks": [name for name in unused if folded(self._label(name)) in remarks.COLUMNS],
        }
        others = [(name, self._label(name)) for name in unused]
        plan = self._plans[tuple(names)] = _Plan(known, spare, others, self._suspects(names, unused, found))
        return plan

    def _suspects(self, names: list[str], unused: list[str], found: choosing.Candidates) -> choosing.Candidates:
        if not self._vocabulary.is_open or choosing.is_our_export(names):
            return {}
        for field in ("title", "abstract"):
            if other := choosing.rival(field, found, self._vocabulary, self._sample):
                taken = f"the {field} was taken from the column {quoted(found[field][0])}"
                unused = [name for name in unused if name != other]
                self.doubts.setdefault(f"another {field}", f"{taken}, but could also be in {quoted(other)}")
        unused = [name for name in unused if name not in found.get("coauthors", ())]
        suspects = choosing.suspects(unused, found, self._sample)
        return {field: columns for field, columns in suspects.items() if columns and field not in self._options.columns}

    def _note_doubts(self, record: Record, plan: _Plan, row: Row, texts: Texts) -> None:
        if len(record.title) < 12 and is_form_of_address(record.title):
            said = f"“{record.title}” on line {row.line:,} is no paper’s title; choose another column"
            self.doubts.setdefault("title", said)
        for field, columns in plan.suspects.items():
            unread = () if getattr(record, field) else (name for name in columns if texts[name].strip())
            if name := next(iter(unread), ""):
                said = f"the column {quoted(name)} seems to hold {_SUSPECTED[field]}, as on line {row.line:,}"
                self.doubts.setdefault(f"unused {field}", f"{said}, but was not used; if so, choose it for “{field}”")
        for name in plan.spare["withdrawn"]:
            if folded(texts[name]) in _WITHDRAWN[folded(name)]:
                said = f"the column {quoted(name)} says {quoted(texts[name])} on line {row.line:,}"
                advice = "such entries are imported like the rest, so filter by that column to put them in the trash"
                self.doubts.setdefault(f"withdrawn by {name}", f"{said}; {advice}")
        titles, years = (row.cells.get(plan.known.get(field, ""), "") for field in ("title", "year"))
        if isinstance(titles, list) and isinstance(years, list) and len(set(titles)) > 1 and len(years) > 1:
            said = (
                f"the record on line {row.line:,} has {len(titles):,} titles, and may be several that nothing divides"
            )
            self.doubts.setdefault("several", said)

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
        return "" if text in field_values.MISSING and field != "title" else text

    def _authors(self, has_any: bool, plan: _Plan, cells: Cells, extra: dict[str, str]) -> tuple[str, ...]:
        """Names that came with addresses or affiliations are also kept as they came."""
        names: tuple[str, ...] = ()
        if has_any:
            cell = cells[plan.known["authors"]]
            names, text = field_values.authors(cell), cell if isinstance(cell, str) else "; ".join(cell)
            if not _BRACKETS.isdisjoint(text) and without_remarks(text) != text:
                extra.setdefault("authors in full", text)
        for column in plan.spare["authors"]:
            more = field_values.authors(cells[column])
            names += tuple(name for name in more if name not in names and name not in field_values.MISSING)
        return names

    def _year(self, text: str, plan: _Plan, texts: Texts, extra: dict[str, str], line: int) -> int | None:
        if len(text) == 4 and (year := parse_year(text)):
            return year
        for candidate in (text, *(texts[name] for name in plan.spare["year"])):
            if year := parse_year(candidate):
                if is_short_date(candidate):
                    self.doubts.setdefault("year", f"“{candidate[:30]}” on line {line:,} was read as the year {year}")
                return year
        if text and not field_values.is_no_number(text):
            extra[plan.known["year"]] = text  # "in press"
            self.doubts.setdefault("no year", f"“{text[:30]}” on line {line:,} is no year, and was kept as a column")
        return None

    def _doi(self, text: str, plan: _Plan, texts: Texts, extra: dict[str, str]) -> str:
        if doi := find_doi(text):
            return doi
        if text:
            extra[plan.known["doi"]] = text
        parts = (part for name in plan.spare["doi"] for part in texts[name].split("; "))
        return next((doi for part in parts if (doi := find_doi(part, plainly=True))), "")


def _texts(cells: Cells) -> Texts:
    return {name: cell if isinstance(cell, str) else "; ".join(cell) for name, cell in cells.items()}
