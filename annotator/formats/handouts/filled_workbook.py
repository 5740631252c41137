"""Reads a reviewer's workbook that has come back, whichever program has saved it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from annotator.core.errors import AnnotatorError
from annotator.core.fields import values
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType
from annotator.core.wording import count, first_few, quoted
from annotator.formats.handouts import packing
from annotator.formats.handouts.signs import ORIGIN_SHEET, parts_of
from annotator.formats.handouts.workbook_columns import COMMENT, ID, RATING, READ_ONLY, REASON, Origin
from annotator.formats.readers import grid, workbook
from annotator.formats.reading import UnreadableError

# The filled cells of a row, by the id of their column. None is one that takes a value back.
Cells = Mapping[str, Value | None]

_CLEARS = "none"
_MOST_NAMED = 5
_MODIFIED = re.compile(rb"<(?:dcterms:modified|dc:date)\b[^>]*>([^<]+)<")


@dataclass(frozen=True, slots=True)
class FilledWorkbook:
    """`sent` and `now` have each paper's cells as they went out and as they came back. `saved` is a time in UTC.

    `unread` counts the rows that were left out.
    """

    origin: Origin
    saved: str
    sent: Mapping[str, Cells]
    now: Mapping[str, Cells]
    unread: int


def read(data: bytes, remark: Callable[[str], object]) -> FilledWorkbook:
    """A row or a column that was deleted says nothing, and neither does a row that cannot be used."""
    sheets = workbook.sheets(data)
    if ORIGIN_SHEET not in sheets:
        raise UnreadableError(
            f"is no reviewer’s workbook, or has lost its hidden sheet “{ORIGIN_SHEET}”; "
            "paste its cells into the workbook that was sent, or import it as a table of reviews"
        )
    packed = "".join(row[0] for row in list(sheets[ORIGIN_SHEET])[1:] if row)
    origin = packing.unpack(
        packed, Origin, f"has a hidden sheet “{ORIGIN_SHEET}” that was altered; paste its cells into a new workbook"
    )
    sent = {id_: _values(origin.columns, row.cells) for id_, row in origin.rows.items()}
    now: dict[str, Cells] = {}
    faults = {}
    for line, paper, texts in _rows(sheets, origin, remark):
        try:
            if paper not in origin.rows:
                raise AnnotatorError("It is the row of no paper; move its cells to the paper’s own row.")
            open_cells = origin.rows[paper].cells
            for column in origin.columns:
                if texts.get(column.id) and column.id not in open_cells:
                    remark(f"Left out {quoted(column.name)} in row {line:,}, where it is not asked.")
            cells = _values(origin.columns, {id_: texts.get(id_, before) for id_, before in open_cells.items()})
            if now.setdefault(paper, cells) != cells:
                raise AnnotatorError("An earlier row says otherwise of the same paper; keep one of them.")
        except AnnotatorError as error:
            faults[line] = paper, f"Left out row {line:,}. {error}"
    for paper, fault in faults.values():
        now.pop(paper, None)
        remark(fault)
    if waiting := [
        origin.rows[id_].number for id_, cells in now.items() if cells != sent[id_] and _lacks_rating(cells)
    ]:
        remark(f"A comment is kept but not shown until it has a rating: no. {first_few(waiting, _MOST_NAMED)}.")
    return FilledWorkbook(origin, _time_saved(data) or origin.made, sent, now, len(faults))


def _lacks_rating(cells: Cells) -> bool:
    return bool(cells.get(COMMENT)) and cells.get(RATING) is None and not cells.get(REASON)


def _rows(
    sheets: grid.Sheets, origin: Origin, remark: Callable[[str], object]
) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each row's number, the id of its paper, and its texts by the id of their column."""
    by_name = {folded(column.name): column.id for column in origin.columns}
    tables = [table for sheet in sheets.values() if (table := _table(list(sheet)))]
    if not tables:
        raise UnreadableError(f"has lost the hidden column “{ID}” of its papers; paste its cells into a new workbook")
    for header, rows in tables:
        names = [folded(name) for name in header]
        places = {by_name[name]: at for at, name in reversed(list(enumerate(names))) if name in by_name}
        known = {*places.values(), *(at for at, name in enumerate(names) if name in map(folded, READ_ONLY))}
        if unread := [name for at, name in enumerate(header) if at not in known and any(row[at] for _, row in rows)]:
            named = first_few([quoted(name) if name else "one without a name" for name in unread], _MOST_NAMED)
            remark(f"Left out {count(len(unread), 'column')} that the workbook does not ask: {named}.")
        for line, row in rows:
            paper, texts = row[names.index(ID)].strip(), {id_: row[at].strip() for id_, at in places.items()}
            if paper in origin.rows or (any(texts.values()) and not grid.is_total(row)):
                yield line, paper, texts


def _table(sheet: Sequence[list[str]]) -> tuple[list[str], list[tuple[int, list[str]]]] | None:
    """The header of the papers and the numbered rows below it, if the sheet has them."""
    for at, row in enumerate(islice(sheet, grid.ROWS_SEARCHED)):
        if len(row) > 1 and ID in map(folded, row) and "reviewer" in map(folded, row):
            return row, list(enumerate(sheet[at + 1 :], at + 2))
    return None


def _values(columns: Sequence[FieldDefinition], texts: Mapping[str, str]) -> Cells:
    found: dict[str, Value | None] = {}
    for column in columns:
        if text := texts.get(column.id, "").replace("_x000D_", "").strip():
            found[column.id] = None if _takes_back(column, text) else values.read(column, text)
    return found


def _takes_back(column: FieldDefinition, text: str) -> bool:
    """To a question, "none" may be the answer."""
    may_be_the_answer = bool(column.round) and column.type is ValueType.TEXT
    return (
        folded(text) == _CLEARS
        and not may_be_the_answer
        and _CLEARS not in map(folded, (*column.choices, *column.labels.values()))
    )


def _time_saved(data: bytes) -> str:
    """From its properties. Some programs write none, and then the dates inside the archive tell."""
    with suppress(ValueError, OverflowError, zipfile.BadZipFile):
        stated = [
            found[1].decode()
            for part in parts_of(data, "docProps/core.xml", "meta.xml")
            if (found := _MODIFIED.search(part))
        ]
        if stated:
            time = datetime.fromisoformat(stated[0])
        else:
            time = datetime(*max(part.date_time for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        return (
            time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
        )
    return ""
