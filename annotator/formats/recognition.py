"""Chooses the reader for a file."""

import re
from dataclasses import replace

from annotator.formats import delimited, paragraphs
from annotator.formats.decoding import Text
from annotator.formats.reading import Reading, UnreadableError

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
# Read as paragraphs, these would become papers full of field tags.
_OTHER_FORMATS = (
    ("RIS", re.compile(r"^TY {1,2}- ", re.MULTILINE)),
    ("PubMed", re.compile(r"^PMID- ", re.MULTILINE)),
    ("BibTeX", re.compile(r"^\s*@[A-Za-z]+\s*\{[^\s,]*,", re.MULTILINE)),
    ("EndNote", re.compile(r"^%[0T] ", re.MULTILINE)),
    ("Web of Science", re.compile(r"\A\s*FN .*\nVR ")),
    ("XML or HTML", re.compile(r"\A\s*<(?:\?xml|!DOCTYPE|html|xml|feed|Pubmed)", re.IGNORECASE)),
    ("JSON", re.compile(r'\A\s*(?:\[\s*(?:\]|\{\s*")|\{\s*(?:\}|"[^"\n]*"\s*:))')),
)


def read(data: bytes, name: str) -> Reading:
    """Starts reading a file. Its name only settles whether a doubtful file is a table."""
    text = Text(data)
    for kind, pattern in _OTHER_FORMATS:
        if pattern.search(text.opening[:4096]):
            raise UnreadableError(f"is in {kind} format, which this version cannot read; export it as CSV")
    reading = delimited.read(text, named_as_table=name.lower().endswith(_TABLE_SUFFIXES)) or paragraphs.read(text)
    return replace(reading, options={**reading.options, "encoding": text.encoding})
