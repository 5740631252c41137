"""The note in which an export says what reference managers have no field for, and how our import reads it back.

Zotero drops the tags and fields that it does not know, and keeps every note. So the note is written for people.
"""

import html
import re
from dataclasses import dataclass, replace

from annotator.core import cells
from annotator.core.names import family_first, joined_authors, parse_authors
from annotator.core.records import Record
from annotator.core.words import words
from annotator.formats.reading import Cells

# The folded names of the columns in which the note, or the names as they were spelled, may come back.
_SPELLED = ("authorsasspelled", "u2")
COLUMNS = frozenset({"notes", "note", "comment", "annote", "extra", *_SPELLED})
SPELLED_PREFIX = "authors as spelled: "

_SIGNATURE = "Exported from Annotator."
_LABELS = {
    "decision": "Decision",
    "reason": "Reason",
    "tags": "Tags",
    "derived_title": "Title derived from the abstract",
    "listing": "Venue taken from the listing",
    "listing_year": "Year taken from the listing",
}
_ANY_LABEL = f"({'|'.join(_LABELS.values())}): "


@dataclass(frozen=True, slots=True)
class Remarks:
    """The last three are values that were filled in for the reference manager, and are not the paper's own."""

    decision: str = ""
    reason: str = ""
    tags: str = ""
    derived_title: str = ""
    listing: str = ""
    listing_year: str = ""

    def __str__(self) -> str:
        said = ((label, " ".join(getattr(self, name).split())) for name, label in _LABELS.items())
        lines = [f"{label}: {value}" for label, value in said if value]
        return "\n".join([*lines, _SIGNATURE]) if lines else ""


def divided(note: str) -> tuple[str, Remarks | None]:
    """A note without our remarks at its end, and those."""
    note = plain_note(note)
    if not note.endswith(_SIGNATURE):
        return note, None
    own, _, block = note.removesuffix(_SIGNATURE).rstrip().rpartition("\n\n")
    # Zotero makes one line of a note from BibTeX.
    before, *parts = re.split(rf"(?:\A|\n){_ANY_LABEL}" if "\n" in block else rf"(?:\A| ){_ANY_LABEL}", block)
    if before or not parts:
        return note, None
    said = dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
    return own, Remarks(**{name: said.get(label, "") for name, label in _LABELS.items()})


def plain_note(note: str) -> str:
    """Zotero's notes are HTML."""
    note = note.strip()
    if not (note.startswith(("<p", "<div", "<h1")) and note.endswith(">")):
        return note
    paragraphs = re.sub(r"(?:</p>; |</div>; )\s*+", "\n\n", note)
    lines = re.sub(r"(?:</(?:p|h\d|li|div)>|<br ?/?>)[^\S\n]*+\n?", "\n", paragraphs)
    return html.unescape(re.sub(r"<[^<>]*>", "", lines)).strip()


def spelled_authors(names: tuple[str, ...]) -> str:
    """The names as they are, if `family_first` changes any."""
    return joined_authors(names) if tuple(map(family_first, names)) != names else ""


def restored(record: Record, columns: Cells, extra: dict[str, str]) -> Record:
    """The record as it was before we exported it. A value that somebody has changed since then stays."""
    for name, cell in columns.items():
        texts = [cell] if isinstance(cell, str) else cell
        if "".join(words(name)) in _SPELLED:
            names = parse_authors("".join(texts).removeprefix(SPELLED_PREFIX))
            if tuple(map(family_first, names)) == record.authors:
                record = replace(record, authors=names)
                extra.pop(name, None)
        elif any(_SIGNATURE in text for text in texts):
            for remarks in filter(None, (divided(text)[1] for text in texts)):
                record = _without_fillings(record, remarks, extra)
    return record


def _without_fillings(record: Record, remarks: Remarks, extra: dict[str, str]) -> Record:
    if remarks.derived_title and record.abstract and _letters(remarks.derived_title) == _letters(record.title):
        record = replace(record, title="")
    if remarks.listing and _letters(remarks.listing) == _letters(record.venue):
        record, extra[cells.LISTING_COLUMN] = replace(record, venue=""), remarks.listing
    return replace(record, year=None) if remarks.listing_year == str(record.year) else record


def _letters(text: str) -> str:
    """What is left of a text after a reference manager has taken out tags and braces."""
    return "".join(words(re.sub(r"</?\w+>", "", html.unescape(text))))
