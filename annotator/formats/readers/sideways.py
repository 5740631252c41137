"""Reads tables that have the names in their first column, as Embase writes with "fields by row"."""

from collections.abc import Iterable, Iterator, Sequence

from annotator.formats.columns import choosing
from annotator.formats.reading import Row, Skipped
from annotator.formats.vocabulary import COMMON

_FEWEST_FIELDS = 3


def is_sideways(first_rows: Sequence[Sequence[str]]) -> bool:
    """Whether more fields are named down the first column than along any row."""
    down = choosing.known_fields([row[0] for row in first_rows if len(row) > 1], COMMON) - {"doi_within"}
    along = max((len(choosing.known_fields(row, COMMON) - {"doi_within"}) for row in first_rows), default=0)
    return "title" in down and len(down) >= _FEWEST_FIELDS and along < 2


def rows(numbered: Iterable[tuple[int, list[str]] | Skipped]) -> Iterator[Row | Skipped]:
    """A record starts at each title. Where a row has several titles, each column is a paper."""
    start, record = 0, dict[str, list[str]]()
    title = ""
    for item in numbered:
        if isinstance(item, Skipped):
            yield item
            continue
        line, (name, *cells) = item[0], [cell.strip() for cell in item[1]] or [""]
        if name == title and title in record:
            yield from _papers(start, record, title)
            record = {}
        if not title and "title" in choosing.known_fields([name], COMMON):
            title = name
            # What came before a lone title is about the search. Before several, it is about the same papers.
            record = record if sum(map(bool, cells)) > 1 else {}
        start = line if name == title else start
        if name and (any(cells) or name == title):
            record.setdefault(name, []).extend(cells)
    yield from _papers(start, record, title)


def _papers(line: int, record: dict[str, list[str]], title: str) -> Iterator[Row]:
    titles = record.get(title, [])
    if sum(map(bool, titles)) <= 1:
        filled = {name: list(filter(None, cells)) for name, cells in record.items()}
        yield Row(line, {name: cells[0] if len(cells) == 1 else cells for name, cells in filled.items()})
        return
    for column in range(len(titles)):
        cells = {name: "".join(own[column : column + 1]) for name, own in record.items()}
        yield from [Row(line, cells)] if any(cells.values()) else []
