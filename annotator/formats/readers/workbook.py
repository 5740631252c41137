"""Reads the sheets of an XLSX, XLS or ODS workbook that have a title or an abstract column."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from annotator.formats import limits
from annotator.formats.decoding import storable
from annotator.formats.options import ReadOptions
from annotator.formats.readers import grid
from annotator.formats.reading import Table, UnreadableError
from annotator.formats.vocabulary import COMMON

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CELL = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,10})["']""")
# calamine keeps a sheet as a full rectangle of 32 bytes a cell, and aborts the program if that does not fit.
_MOST_CELLS = limits.LARGEST_FILE // 32
_STEP = 2**22


def read(data: bytes, options: ReadOptions) -> Table:
    from python_calamine import CalamineWorkbook

    with _refusing_damage():
        if data.startswith(SIGNATURES[0]):
            _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        if options.sheet and options.sheet not in names:
            raise UnreadableError(f"has no sheet “{options.sheet}”; choose from {', '.join(names)}")
        sheets = {
            name: [[_text(cell) for cell in row] for row in book.get_sheet_by_name(name).to_python(False)]
            for name in ([options.sheet] if options.sheet else names)
        }
    headers = {name: grid.find_header(rows[: grid.ROWS_SEARCHED], options) for name, rows in sheets.items() if rows}
    if not headers:
        raise UnreadableError("is empty; choose a file that has abstracts in it")
    chosen = [name for name, header in headers.items() if header.known] or list(headers)[:1]
    doubts = [doubt for name in chosen for doubt in grid.doubts(headers[name], options)]
    if len(chosen) > 1:
        doubts.append(f"several sheets have papers, and all were read: {', '.join(chosen)}")
    rows = chain.from_iterable(
        grid.named(headers[name], enumerate(sheets[name][headers[name].row :], headers[name].row + 1))
        for name in chosen
    )
    choices = {"sheet": ", ".join(chosen), "header": str(headers[chosen[0]].row)}
    return Table(rows, COMMON, choices=choices, doubts=doubts, sheets=names)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (UnreadableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise UnreadableError(
            "is damaged, protected by a password, or no workbook; save the abstracts as XLSX, CSV or plain text"
        ) from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.startswith("xl/") or part.filename == "content.xml" for part in parts):
        is_word = any(part.filename.startswith("word/") for part in parts)
        raise UnreadableError(
            "is a Word document; paste its text instead" if is_word else "is a zip archive; unpack it first"
        )
    if sum(part.file_size for part in parts) > limits.LARGEST_FILE:
        raise UnreadableError(limits.FILE_TOO_LARGE.format(" once unpacked"))
    for part in parts:
        columns = rows = 0
        with archive.open(part) as stream:  # reading also proves the declared size
            tail = b""
            while step := stream.read(_STEP):
                if cells := _CELL.findall(tail + step):
                    columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
                    rows = max(rows, *map(int, {number for _, number in cells}))
                tail = step[-30:]
        if columns * rows > _MOST_CELLS:
            raise UnreadableError(f"has a sheet of {rows:,} rows by {columns:,} columns; clear the cells far from A1")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return storable(str(cell))
