"""Reads CSV and TSV files whose header row has a title or an abstract column."""

import csv
import io
from collections.abc import Iterator
from itertools import count, islice

from annotator.core.records import Entry
from annotator.formats.columns import Columns
from annotator.formats.csv_export import unguarded
from annotator.formats.decoding import Text
from annotator.formats.reading import Reading, Skipped, UnreadableError

_DELIMITERS = ",\t;|"
_ROWS_ABOVE_HEADER = 10
_LONGEST_NAME = 80

csv.field_size_limit(2**30)


def read(text: Text, *, named_as_table: bool) -> Reading | None:
    """None if the text is not a table. The delimiter is the one that gives the header most known names."""
    best: tuple[int, str, Columns] | None = None
    for delimiter in _DELIMITERS:
        rows = islice(csv.reader(io.StringIO(text.opening), delimiter=delimiter), _ROWS_ABOVE_HEADER)
        for above, row in enumerate(rows):
            columns = Columns.recognise(row)
            if columns.hold_papers and _is_header(row, columns, named_as_table):
                if best is None or len(columns.known) > len(best[2].known):
                    best = above, delimiter, columns
                break
    if best:
        return Reading("csv", _items(text, *best), options={"delimiter": best[1]})
    if named_as_table:
        first = text.opening.lstrip()[:2000].partition("\n")[0]
        names = next(csv.reader([first], delimiter=max(_DELIMITERS, key=first.count)))
        found = ", ".join(name.strip()[:30] for name in names[:12])
        raise UnreadableError(f"has no title or abstract column (found: {found}); name one of them so")
    return None


def _is_header(row: list[str], columns: Columns, named_as_table: bool) -> bool:
    """Prose can have the word "abstract" on a line of its own, or between commas."""
    if named_as_table:
        return True
    return len(columns.known) > 1 and all(len(name) <= _LONGEST_NAME for name in row)


def _items(text: Text, above: int, delimiter: str, columns: Columns) -> Iterator[tuple[Entry | Skipped, float]]:
    # Told to be strict, the reader notices a quotation that swallows the rows after it. It also
    # objects to `"Deep" nets`, which people do write, so that row is read again leniently.
    pending: list[str] = []

    def lines() -> Iterator[str]:
        for line in text.lines():
            pending.append(line)
            yield line

    rows = csv.reader(lines(), delimiter=delimiter, strict=True)
    for index in count():
        line = rows.line_num + 1
        pending.clear()
        try:
            row = next(rows, None)
        except csv.Error as error:
            if len(pending) > 1 or "end of data" in str(error):
                raise UnreadableError(
                    f"has a quotation mark on line {line:,} that is not closed; correct it"
                ) from error
            row = next(csv.reader(pending, delimiter=delimiter))
        if row is None:
            return
        if index > above and any(cell.strip() for cell in row):
            yield _item(row, columns, line), text.share_read


def _item(row: list[str], columns: Columns, line: int) -> Entry | Skipped:
    if any(cell.strip() for cell in row[columns.width :]):
        return Skipped(line, f"{len(row)} cells under {columns.width} column names; put text with delimiters in quotes")
    entry = columns.entry([unguarded(cell) for cell in row])
    return entry if entry.record.title or entry.record.abstract else Skipped(line, "no title and no abstract")
