"""Reads CSV and TSV, and Web of Science's tab-delimited files."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from annotator.formats.decoding import Text
from annotator.formats.options import ReadOptions
from annotator.formats.readers import dialects, grid, sideways
from annotator.formats.readers.grid import Header
from annotator.formats.reading import Skipped, Table, UnreadableError
from annotator.formats.vocabulary import COMMON
from annotator.formats.writers.delimited import unguarded

_DELIMITERS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n])"?[,;\t]*\n', re.IGNORECASE)
_LONGEST_NAME = 80
# After a stray quotation mark lines are read again. Beyond this many times over, time would not stay linear.
_MOST_REREADING = 20


def read(text: Text, options: ReadOptions) -> Table:
    delimiter, header = _shape(text.opening, options)
    is_wos = delimiter == "\t" and {"PT", "TI", "UT"} <= {*header.names}
    doubts: list[str] = []
    if options.header is None and sideways.is_sideways(_first_rows(text.opening, delimiter)):
        rows = sideways.rows(_Rows(text, delimiter, Header(0, [], 0), doubts, quoted=True))
        return Table(rows, COMMON, choices={"delimiter": delimiter})
    cells = _Rows(text, delimiter, header, doubts, quoted=not is_wos)
    vocabulary = dialects.WOS.vocabulary if is_wos else COMMON
    choices = {"delimiter": delimiter, "header": str(header.row)}
    return Table(grid.named(header, cells, doubts), vocabulary, choices=choices, doubts=doubts)


def header_line(opening: str, options: ReadOptions) -> int | None:
    """Where a text plainly has a header. Prose can have "abstract" on a line of its own, or between commas."""
    delimiter, header = _shape(opening, options)
    rows = _first_rows(opening, delimiter)
    if sideways.is_sideways(rows):
        return 0
    is_even = all(len(row) in (0, len(header.names)) for row in rows[header.row : -1] or rows[header.row :])
    short = sum(len(name.split()) <= 4 for name in header.names) * 4 >= len(header.names) * 3
    # A form's questions are long, and then only the rows below them show that it is a table.
    is_plain = (is_even and len(rows) > header.row) if header.guessed or not short else True
    return header.row - 1 if header.known > 1 and is_plain and not header.names[-1].endswith(".") else None


def is_regular(opening: str) -> bool:
    """Whether a text starts with short names, and has as many cells in each of its next rows."""
    for delimiter in _DELIMITERS:
        rows = _first_rows(opening.strip(), delimiter)[:10]
        if len(rows) > 1 and len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows):
            return all(len(name) < _LONGEST_NAME and len(name.split()) < 4 and name[-1:] != "." for name in rows[0])
    return _SEPARATOR_LINE.match(opening) is not None


def _first_rows(opening: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(opening), delimiter=delimiter, skipinitialspace=True)
    return list(islice(reader, grid.ROWS_SEARCHED))


def _shape(opening: str, options: ReadOptions) -> tuple[str, Header]:
    """The delimiter is the one that gives the header most known names, else most names."""
    stated = _SEPARATOR_LINE.match(opening)
    delimiters = options.delimiter or (stated[1] if stated else [d for d in _DELIMITERS if d in opening] or ",")
    if options.delimiter and (len(options.delimiter) > 1 or options.delimiter in '"\r\n '):
        raise UnreadableError(f"cannot be divided at “{options.delimiter}”; give one sign, such as ; or a tab")
    shapes = []
    for delimiter in delimiters:
        rows = _first_rows("\n" + opening[stated.end() :] if stated else opening, delimiter)
        header = grid.find_header(rows, options)
        fitting = sum(len(row) == len(header.names) > 1 for row in rows)
        shapes.append(((header.known, fitting, len(header.names)), delimiter, header))
    _, delimiter, header = max(shapes, key=lambda shape: shape[0])
    return delimiter, header


class _Rows:
    """The rows below the header. A quotation that is never closed costs its own row, not those after it."""

    def __init__(self, text: Text, delimiter: str, header: Header, doubts: list[str], *, quoted: bool) -> None:
        self._source = text.lines()
        self._delimiter = delimiter
        self._header = header
        self._doubts = doubts
        self._quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        self._again: deque[str] = deque()
        self._taken: list[str] = []
        self._reread = 0

    def __iter__(self) -> Iterator[tuple[int, list[str]] | Skipped]:
        width, in_broken_row, is_even = len(self._header.names), False, True
        for line, row in islice(self._parsed(), self._header.row, None):
            if row is None:
                in_broken_row = True
                yield Skipped(line, "a quotation mark is not closed")
            elif not in_broken_row or len(row) >= width:
                in_broken_row = False
                if is_even and 0 < len(row) * 2 <= width and any(map(str.strip, row)):
                    is_even = False
                    self._doubts.append(f"line {line:,} has {len(row)} of {width} cells, and may be part of a row")
                yield line, [unguarded(cell) if cell[:1] == "'" else cell for cell in row]

    def _lines(self) -> Iterator[str]:
        while (line := self._again.popleft() if self._again else next(self._source, None)) is not None:
            self._taken.append(line)
            yield line

    def _parsed(self) -> Iterator[tuple[int, list[str] | None]]:
        line = 1
        while True:
            reader = csv.reader(
                self._lines(), delimiter=self._delimiter, quoting=self._quoting, skipinitialspace=True, strict=True
            )
            try:
                for row in reader:
                    is_cut = len(self._header.names) == 1 and any(row[1:]) and len(self._taken) == 1
                    yield line, [self._taken[0]] if is_cut else row  # a single column needs no quotes
                    line += len(self._taken)
                    self._taken.clear()
                return
            except csv.Error:
                yield line, self._recovered(line)
                line += 1

    def _recovered(self, line: int) -> list[str] | None:
        """The first line of a faulty row by itself: people do write `"Deep" nets`, and TSV needs no quotes."""
        first, *rest = self._taken
        self._taken.clear()
        self._again.extendleft(reversed(rest))
        self._reread += len(rest)
        if self._reread > _MOST_REREADING * (line + len(self._again)):
            raise UnreadableError(f"has too many stray quotation marks, as on line {line:,}; correct them")
        cells, width = first.rstrip("\n").split(self._delimiter), len(self._header.names)
        if len(cells) == width and (self._delimiter == "\t" or first.count('"') == 2):
            return cells
        row = next(csv.reader([first], delimiter=self._delimiter, skipinitialspace=True))
        return None if first.count('"') % 2 or row[-1].endswith("\n") else row
