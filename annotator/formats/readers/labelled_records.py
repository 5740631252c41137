"""Reads text in which each field starts with its name: "Title: …", "{Title}: …", or "TITLE" on a line of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from annotator.core.words import words
from annotator.formats.columns import choosing, headers, values
from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers.text_pieces import RULE, ends_sentence
from annotator.formats.reading import Row, Table
from annotator.formats.vocabulary import COMMON

# What databases put between their records.
_SEPARATOR = re.compile(r"\s*+(?:RECORD \d+|(?:Record|Document) #?\d+ of \d+|<\d+>|\d{1,6}\.)\s*+", re.IGNORECASE)
# A label with one of these words is a heading inside an abstract.
_SECTION_WORDS = frozenset(
    words(
        """background objective objectives aim aims purpose introduction method methods methodology design setting
        settings participants patients intervention interventions measures measurements outcome outcomes result results
        findings conclusion conclusions discussion limitations implications importance interpretation context rationale
        significance motivation relevance originality"""
    )
)
_LONG_FIELDS = frozenset({"full text", "notes", "note", "references", "bio", "biography", "comments", "copyright"})


@dataclass(frozen=True, slots=True)
class Style:
    """`label` matches a name and what divides it from its value. If it `is_plain`, a line of prose can match too."""

    label: re.Pattern[str]
    sign: re.Pattern[str] | None = None
    is_plain: bool = False

    def read(self, text: Text, _: ReadOptions) -> Table:
        return Table(_Records(self, self.survey(text.opening)).of(text.lines()), COMMON)

    def survey(self, opening: str) -> "Survey":
        survey = Survey()
        for line in opening.split("\n"):
            if found := self.label.match(line):
                survey.labels[name := found[1].strip()] += 1
                value = line[found.end() :].strip()
                survey.sentences[name] += len(value) > 15 and not value.startswith("http") and ends_sentence(value)
            elif is_separator(line):
                survey.separators += 1
            else:
                survey.other_lines += bool(line[:1].strip())
        return survey


@dataclass
class Survey:
    """How often each label comes in the opening of a text, and how often with a sentence after it."""

    labels: Counter[str] = field(default_factory=Counter)
    sentences: Counter[str] = field(default_factory=Counter)
    separators: int = 0
    other_lines: int = 0

    @cached_property
    def main_label(self) -> str:
        """The label that each record has once: that of its title, else of its abstract, else the first."""
        found = choosing.candidates([name for name, _ in self.labels.most_common()], COMMON, {})
        return next(iter([*found["title"], *found["abstract"], *self.labels]), "")

    def is_part_of_prose(self, name: str, after_gap: bool, stands_apart: bool) -> bool:
        """Whether a label that comes in an abstract belongs to it: "Results:", or a wrapped line with a colon."""
        if not after_gap and not self.is_usual(name) and not (stands_apart and self.is_well_formed(name)):
            return True
        if fields_of(name) or name.lower() in _LONG_FIELDS:
            return False
        is_chance = not after_gap and not self.is_usual(name) and self.labels[self.main_label] > 1
        return is_chance or is_section(name) or self.sentences[name] * 2 > self.labels[name]

    def is_usual(self, name: str) -> bool:
        """Whether at least half of the records have it, and more than one."""
        return self.labels[name] >= max(2, self.labels[self.main_label] / 2)

    def is_well_formed(self, name: str) -> bool:
        return name.count(" ") < 3 and (not name[0].islower() or self.main_label[0].islower())


@lru_cache(maxsize=4096)
def fields_of(name: str) -> frozenset[str]:
    return frozenset(choosing.known_fields([name], COMMON) | headers.fields_named(name))


def is_section(name: str) -> bool:
    return not _SECTION_WORDS.isdisjoint(words(name))


def _is_named_value(name: str, value: str) -> bool:
    """Whether the value is plainly what its label says, as in "Year: 2024"."""
    return any(values.look_like(field, [value]) for field in fields_of(name) & {"year", "doi", "url"})


def is_separator(line: str) -> bool:
    return bool(RULE.fullmatch(line) or _SEPARATOR.fullmatch(line))


@dataclass(slots=True)
class _Field:
    """A field without a name is text that no label came before."""

    name: str
    line: int
    after_gap: bool
    lines: list[str]

    @property
    def text(self) -> str:
        paragraphs = re.split(r"\n\s*\n", "\n".join(self.lines).strip())
        return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


class _Records:
    def __init__(self, style: Style, survey: Survey) -> None:
        self._style = style
        self._survey = survey
        self._main = survey.main_label
        self._first = next(iter(survey.labels), "")
        # A first label that is repeated within a record, as an author's is, cannot show where one starts.
        self._first_starts = survey.labels[self._first] <= survey.labels[self._main] + 1
        self._is_separated = survey.separators >= max(survey.labels[self._main] - 1, 1)

    def of(self, lines: Iterable[str]) -> Iterator[Row]:
        record: list[_Field] = []
        for own in self._fields(lines):
            start = len(record) if own is None else self._start_of_next(record, own)
            if start:
                yield from self._row(record[:start])
                del record[:start]
            record += [own] if own else []
        yield from self._row(record)

    def _fields(self, lines: Iterable[str]) -> Iterator[_Field | None]:
        """None stands for a separator. A field is given when it starts, and grows while the lines are read."""
        current, after_gap = None, True
        for number, line in enumerate(lines, 1):
            if self._is_separated and is_separator(line):
                current = None
                yield None
            elif (found := self._style.label.match(line)) and not self._is_prose(current, found, after_gap):
                yield (current := _Field(found[1].strip(), number, after_gap, [line[found.end() :].strip()]))
            elif current and not (after_gap and line.strip() and self._ends_with_paragraph(current)):
                starts_section = found is not None and is_section(found[1]) and not found[1][0].islower()
                current.lines += ["", line.strip()] if starts_section else [line.strip()]
            elif line.strip():
                yield (current := _Field("", number, after_gap, [line.strip()]))
            after_gap = not line.strip()

    def _is_prose(self, current: _Field | None, label: re.Match[str], after_gap: bool) -> bool:
        """Whether what looks like a label is part of a text: of an abstract, or of a bare title with a colon in it."""
        if not self._style.is_plain:
            return False
        name = label[1].strip()
        if current is None:
            return self._is_separated and self._survey.labels[name] <= 1 and not fields_of(name)
        if not _is_long(current.name):
            return False
        stands_apart = ends_sentence(current.lines[-1]) or _is_named_value(name, label.string[label.end() :].strip())
        return self._survey.is_part_of_prose(name, after_gap, stands_apart)

    def _ends_with_paragraph(self, current: _Field) -> bool:
        return any(current.lines) and not _is_long(current.name)

    def _start_of_next(self, record: list[_Field], own: _Field) -> int:
        """How many of the fields so far belong to an earlier record than this one does."""
        starts = (self._main, self._first) if self._first_starts and not self._is_separated else (self._main,)
        earlier = [at for at, other in enumerate(record) if other.name == own.name] if own.name in starts else []
        if not earlier:
            return 0
        if own.after_gap or own.name == self._first:
            return len(record)
        gaps = (at for at in range(len(record) - 1, earlier[0], -1) if record[at].after_gap and record[at].name)
        return next(gaps, len(record))

    def _row(self, record: list[_Field]) -> Iterator[Row]:
        """What has neither a title nor an abstract is a database's banner, unless it has other fields of a paper."""
        cells: dict[str, list[str]] = {}
        has = {own for labelled in record if labelled.name for own in fields_of(labelled.name)}
        for at, own in enumerate(record):
            name, text = own.name, own.text
            if not name:
                name = _name_of_loose_text(text, has, is_first=at == 0)
            elif self._style.is_plain and is_section(name) and "abstract" not in has and not fields_of(name):
                name, text = "Abstract", f"{name}: {text}"
            if text and name:
                cells.setdefault(name, []).append(text)
        if any(own.name == self._main for own in record) or len(has - {"year", "doi_within", "id"}) > 1:
            yield Row(record[0].line, {name: own if len(own) > 1 else own[0] for name, own in cells.items()})


def _is_long(name: str) -> bool:
    return "abstract" in fields_of(name) or name.lower() in _LONG_FIELDS


def _name_of_loose_text(text: str, has: set[str], *, is_first: bool) -> str:
    """ProQuest starts a record with its bare title, whether or not a label repeats it."""
    if is_first:
        return "" if "title" in has else "Title"
    return "Abstract" if "abstract" not in has and ends_sentence(text) and " " in text else "other text"
