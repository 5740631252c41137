"""What CSV files and workbooks share: finding the header row, and naming the cells below it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from annotator.formats.mapping import candidates
from annotator.formats.options import ReadOptions
from annotator.formats.reading import Row, Skipped
from annotator.formats.vocabulary import COMMON, folded

ROWS_SEARCHED = 30
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Header:
    """`row` counts from 1, and is 0 where there is none. `known` counts its fields, if it names papers."""

    row: int
    names: list[str]
    known: int


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> Header:
    """The first of the rows that name the most fields; failing that, the first of the widest."""
    if options.header is not None:
        if 0 < options.header <= len(rows):
            return _header(options.header, rows[options.header - 1], options)
        return _header(options.header, [""] * max(map(len, rows), default=0), options)
    headers = [_header(number, row, options) for number, row in enumerate(rows, 1)]
    if known := [header for header in headers if header.known]:
        return max(known, key=lambda header: header.known)
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    return next((h for h, cells in zip(headers, filled, strict=True) if cells * 2 > max(filled)), Header(0, [], 0))


def _header(number: int, row: Sequence[str], options: ReadOptions) -> Header:
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(row, 1):
        name = " ".join(cell[:_LONGEST_NAME].split()) or f"column {position}"
        seen[folded(name)] += 1
        names.append(name if seen[folded(name)] == 1 else f"{name} ({position})")
    # A column that is chosen by its number is in every row, and says nothing about which is the header.
    by_name = {field: column for field, column in options.columns.items() if column and not column.isdigit()}
    found = candidates(names, COMMON, by_name)
    known = sum(bool(columns) for field, columns in found.items() if field != "doi_within")
    return Header(number, names, known if found["title"] or found["abstract"] else 0)


def doubts(header: Header, options: ReadOptions) -> Iterator[str]:
    for field, (first, *others) in ((f, c) for f, c in candidates(header.names, COMMON, options.columns).items() if c):
        others += [name for name in header.names if folded(name.rpartition(" (")[0]) == folded(first) != ""]
        if others and field in ("title", "abstract") and field not in options.columns:
            yield f"the {field} was taken from the column “{first}”, but could also be in “{others[0]}”"


def named(header: Header, rows: Iterable[tuple[int, list[str]] | Skipped]) -> Iterator[Row | Skipped]:
    """Leaves out empty rows, and the header where files that were joined repeat it."""
    names, width = header.names, len(header.names)
    for item in rows:
        if isinstance(item, Skipped):
            yield item
            continue
        line, row = item
        if len(row) > width and any(cell.strip() for cell in row[width:]):
            yield Skipped(line, f"{len(row)} cells under {width} column names; put text with delimiters in quotes")
        elif any(map(str.strip, row)) and row != names:
            yield Row(line, dict(zip(names, row + [""] * (width - len(row)), strict=False)))
