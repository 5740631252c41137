"""Reads plain text with one abstract to a paragraph."""

import re
from collections.abc import Iterator
from itertools import groupby

from annotator.core.records import Entry, Record
from annotator.core.words import words
from annotator.formats.decoding import Text
from annotator.formats.reading import Reading, Skipped

_HEADING_WORDS = 12
_SENTENCE_END = tuple(".!?。！？…")
_UNDERLINE = re.compile(r"\n[=-]{3,}\s*\Z")


def read(text: Text) -> Reading:
    """A short first paragraph that is no sentence is the listing's heading, and not a paper."""
    paragraphs = _paragraphs(text)
    first, second = next(paragraphs), next(paragraphs, None)
    heading = _as_heading(first) if second else ""
    return Reading("text", _items(text, heading), heading)


def _paragraphs(text: Text) -> Iterator[str]:
    runs = groupby(text.lines(), key=lambda line: bool(line.strip()))
    return ("".join(lines).strip() for has_text, lines in runs if has_text)


def _as_heading(paragraph: str) -> str:
    line = _UNDERLINE.sub("", paragraph).strip()
    if "\n" in line or line.endswith(_SENTENCE_END) or len(words(line)) > _HEADING_WORDS:
        return ""
    return line.strip("#*= ").removesuffix(":")


def _items(text: Text, heading: str) -> Iterator[tuple[Entry | Skipped, float]]:
    for paragraph in _paragraphs(text):
        is_rule = not any(map(str.isalnum, paragraph))
        # Listings that were joined into one file repeat their heading.
        if not is_rule and not (heading and len(paragraph) < 400 and _as_heading(paragraph) == heading):
            yield Entry(Record(abstract=paragraph)), text.share_read
