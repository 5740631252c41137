"""Reads papers from JSON of any shape: CSL, the answers of search services, conference sites and submission systems."""

import re
from collections.abc import Iterator

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import json_values, nested_cells
from annotator.formats.readers.nested_papers import Finder, Rank
from annotator.formats.reading import Row, Skipped, Table
from annotator.formats.vocabulary import COMMON

SIGN = re.compile(r'\A(?:\s*+(?://|#).*\n)*+\s*+(?:\[\s*+(?:\]\s*+\Z|[\[{"])|\{\s*+(?:\}|"[^"\n]*+"\s*+:))')


def read(text: Text, options: ReadOptions) -> Table:
    return Table(_rows(text, Finder(options.columns)), COMMON)


def _rows(text: Text, finder: Finder) -> Iterator[Row | Skipped]:
    best = Rank.NOTHING
    for parsed in json_values.values(text):
        if isinstance(parsed, Skipped):
            yield parsed
            continue
        rank, found = finder.papers(parsed.value, listed=parsed.salvaged)
        best = max(best, rank)
        # Among the pieces of a broken document, whatever has only a text was part of something else.
        is_scrap = parsed.salvaged and (not rank or rank is Rank.TEXT < best)
        for item in () if is_scrap else found:
            if isinstance(item, dict):
                yield Row(parsed.line_of(item), nested_cells.cells(item))
            else:
                yield Skipped(parsed.line, "an entry of the list is no object")
