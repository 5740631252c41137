"""Finds the rows of the small tables that a chair keeps, in a CSV file or a workbook, under our names for columns."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from annotator.formats.decoding import Text
from annotator.formats.readers import grid, markup_tables, workbook
from annotator.formats.reading import UnreadableError
from annotator.formats.vocabulary import folded

Cells = dict[str, str]
Numbered = Iterator[tuple[int, list[str]]]

DELIMITERS = ",;\t|"
_NAMES = {
    "name": "name fullname reviewer reviewername member membername pcmember pcname voter",
    "first": "first firstname givenname reviewerfirstname",
    "last": "last lastname familyname surname reviewerlastname",
    "email": "email emailaddress mail revieweremail memberemail pcemail",
    "capacity": "capacity maxpapers load quota maxload maxreviews",
    "keywords": "keywords expertise topics",
    "paper": "paper paperid id pid submission submission# submissionid submissionnumber paper# papernumber",
    "bid": "bid preference pref",
    "conflict": "conflict conflicted conflictofinterest coi",
    "conflict type": "conflicttype",
    "action": "action",
    "roles": "roles",
    "rating": "rating vote score",
    "ballot": "ballot",
    "time": "time",
}
_FOLDED = {key: [folded(name) for name in names.split()] for key, names in _NAMES.items()}
# What will do in place of a column that is needed.
_STAND_INS = {"name": {"last", "email"}, "bid": {"conflict"}}
# "Total" may stand in one of these columns, whatever the others hold.
_NAMING = ("name", "first", "last", "email", "paper")


def known(row: Mapping[str, Any]) -> dict[str, Any]:
    """The cells by our names for them. Of two columns of one name, the first that has a value counts."""
    found: dict[str, Any] = {}
    for name, value in row.items():
        if (key := _key(name)) and found.get(key) in (None, ""):
            found[key] = value
    return found


def columns(header: Sequence[str]) -> dict[str, int]:
    """Where each column that we know is. One with a likelier name comes before one further left."""
    places = {folded(name): place for place, name in reversed(list(enumerate(header)))}
    places = {
        folded(name.removeprefix("# ").partition("(")[0]): place for place, name in reversed(list(enumerate(header)))
    } | places
    return {key: places[name] for key, names in _FOLDED.items() for name in reversed(names) if name in places}


def has_all(header: Sequence[str], needed: Iterable[str]) -> bool:
    """A row with an address in it is a person's, also where their role is "PC member"."""
    found = columns(header if not any("@" in name for name in header) else ()).keys()
    return all(name in found or not found.isdisjoint(_STAND_INS.get(name, ())) for name in needed)


def no_header(needed: Sequence[str], first: Sequence[str]) -> UnreadableError:
    wanted = ", ".join("reviewer" if name == "name" and len(needed) > 1 else name for name in needed)
    return UnreadableError(f"has no header that names {wanted} (found: {', '.join(first)[:100]}); add one")


def text_of(data: bytes, holding: str, remark: Callable[[str], object]) -> Text | None:
    """None for a workbook."""
    if data.startswith(workbook.SIGNATURES):
        return None
    text = Text(data, holding=holding)
    if text.legacy_encoding:
        remark(f"It was read as {text.legacy_encoding}. If names look wrong, undo this and save it as UTF-8.")
    return None if markup_tables.is_one(text.opening) else text


def rows(
    data: bytes, text: Text | None, needed: Sequence[str], remark: Callable[[str], object]
) -> Iterator[tuple[int, Cells]]:
    """Each row's line and cells, without repeated headers and totals."""
    first: list[str] = []
    for table in tables(data, text).values():
        for _, header in islice(table, grid.ROWS_SEARCHED):
            first = first or list(filter(None, header))
            if has_all(header, needed) and (len(header) > 1 or text is None or _is_one_column(header[0])):
                yield from _below(header, table, remark)
                return
    raise no_header(needed, first)


def tables(data: bytes, text: Text | None) -> dict[str, Numbered]:
    """Each sheet of a workbook by its name, or a text as each delimiter divides it."""
    if text is not None:
        return {delimiter: _numbered_rows(text, delimiter) for delimiter in DELIMITERS}
    sheets = workbook.sheets(data) if data.startswith(workbook.SIGNATURES) else markup_tables.sheets(Text(data))
    return {name: enumerate(sheet, 1) for name, sheet in sheets.items()}


def why_left_out(row: Sequence[str], naming: Sequence[str]) -> str:
    """What a row is if it is no part of the table, as in "a total". `naming` are the cells that say whose it is."""
    filled = [cell.strip() for cell in row if cell.strip()]
    if grid.is_total(row) or grid.is_total(naming):
        return "a total"
    return f"a note: “{filled[0][:40]}”" if len(filled) == 1 and _is_note(filled[0]) else ""


def too_many_cells(row: Sequence[str], header: Sequence[str], line: int) -> UnreadableError:
    return UnreadableError(f"has {len(row)} cells under {len(header)} names on line {line:,}; put quotes around text")


def _key(name: str) -> str:
    return next(iter(columns([name])), "")


def _is_one_column(name: str) -> bool:
    return not any(sign in name for sign in DELIMITERS)


def _numbered_rows(text: Text, delimiter: str) -> Numbered:
    reader = csv.reader(text.lines(), delimiter=delimiter, skipinitialspace=True)
    yield from ((reader.line_num, row) for row in reader)


def _below(header: list[str], table: Numbered, remark: Callable[[str], object]) -> Iterator[tuple[int, Cells]]:
    places = columns(header)
    for line, row in table:
        filled = [cell.strip() for cell in row if cell.strip()]
        if not filled or row == header:
            continue
        if any("\n" in row[place].strip() for key, place in places.items() if key != "keywords" and place < len(row)):
            raise UnreadableError(f"has a cell of several lines up to line {line:,}; close its quotation marks")
        naming = [row[places[key]] for key in _NAMING if places.get(key, len(row)) < len(row)]
        if left_out := why_left_out(row, naming):
            remark(f"Left out line {line:,}, which is {left_out}.")
        elif any(cell.strip() for cell in row[len(header) :]) and len(header) > 1:
            raise too_many_cells(row, header, line)
        else:
            cells = [", ".join(filled)] if len(header) == 1 else row  # a single column needs no quotes
            yield line, {key: cells[place].strip() if place < len(cells) else "" for key, place in places.items()}


def _is_note(text: str) -> bool:
    """Whether a cell that stands alone in its row is plainly no name, as "Exported on 3 May" is."""
    if "@" in text or " " not in text:
        return False
    return text.startswith(("#", "*", "(")) or ":" in text or text.count(" ") > 5 or sum(map(str.isdigit, text)) > 3
