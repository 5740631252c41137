"""An imported entry and its identity."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields

from annotator.core.ids import content_id, tidy

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_NAME_SUFFIX = re.compile(r"(?:[A-Z]\.?[ -]?){1,3}|[JS]r\.?")


@dataclass(frozen=True, slots=True)
class Record:
    """The bibliographic fields of one entry, as the file gave them. Unknown is empty."""

    title: str = ""
    abstract: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    url: str = ""

    @property
    def id(self) -> str:
        """A hash of the fields that have a value, so that a new field changes no existing id."""
        lines = ["record 1"]
        for name in FIELDS:
            value = getattr(self, name)
            parts = value if isinstance(value, tuple) else (str(value or ""),)
            lines += [f"{name}={text}" for text in map(tidy, parts) if text]
        return content_id("p", "\n".join(lines).encode())


FIELDS = tuple(f.name for f in fields(Record))


@dataclass(frozen=True, slots=True)
class Entry:
    """A record where it was met: with the file's own id for it, and the columns we do not know."""

    record: Record
    source_id: str = ""
    extra: Mapping[str, str] = field(default_factory=dict)


def most_complete(records: Iterable[Record]) -> Record:
    """For each field the longest value among the records; of equals, the first."""
    candidates = list(records)
    return Record(**{name: max((getattr(r, name) for r in candidates), key=_size) for name in FIELDS})


def _size(value: object) -> int:
    return len(tidy(str(value))) if value else 0


def parse_year(text: str) -> int | None:
    """The year in "2025", "2025.0" or "3 May 2025"."""
    found = _YEAR.search(text)
    return int(found[1]) if found else None


def parse_doi(text: str) -> str:
    """The bare DOI in "https://doi.org/10.1000/x"; other text is kept as it is."""
    found = _DOI.search(text)
    return found[0] if found else text.strip()


def parse_authors(text: str) -> tuple[str, ...]:
    """The names in one string, divided by the first of `;`, `|`, "and" or commas that fits.

    "Lee, A. and Roy, B." and "Ann Lee, Bo Roy" are two names each; "Lee, Ann" is one.
    """
    text = " ".join(text.split())
    for separator in (";", "|"):
        if separator in text:
            return _names(text.split(separator))
    return _names(name for part in re.split(r",? (?:and|&) ", text) for name in _split_commas(part))


def _split_commas(text: str) -> list[str]:
    names: list[str] = []
    for piece in _names(text.split(",")):
        follows_surname = bool(names) and "," not in names[-1] and " " not in names[-1]
        if follows_surname or (names and _NAME_SUFFIX.fullmatch(piece)):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _names(parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in map(str.strip, parts) if name)
