"""Reads the sheets of an XLSX, XLS or ODS workbook that have a title or an abstract column."""

import io
import re
import zipfile

from annotator.formats import archives, limits
from annotator.formats.decoding import storable
from annotator.formats.options import ReadOptions
from annotator.formats.readers import grid
from annotator.formats.reading import Table, UnreadableError

SIGNATURES = (archives.SIGNATURE, b"\xd0\xcf\x11\xe0")
_DAMAGED = "is damaged, protected by a password, or no workbook; save it as XLSX, DOCX, CSV or plain text"
_CELL = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,10})["']""")
_STEP = 2**22


def read(data: bytes, options: ReadOptions) -> Table:
    return grid.of_sheets(sheets(data), options)


def sheets(data: bytes) -> grid.Sheets:
    from python_calamine import CalamineWorkbook

    with archives.refusing_damage(_DAMAGED):
        if data.startswith(archives.SIGNATURE):
            _check_archive(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            name: [[_text(cell) for cell in row] for row in book.get_sheet_by_name(name).to_python(False)]
            for name in book.sheet_names
        }


def _check_archive(archive: zipfile.ZipFile) -> None:
    """calamine keeps a sheet as a full rectangle, and aborts the program if that does not fit."""
    if archives.is_of_files(archive):
        raise UnreadableError("is a zip archive; unpack it first")
    archives.require_fitting(archive)
    for part in archive.infolist():
        columns = rows = 0
        with archive.open(part) as stream:  # reading also proves the declared size
            tail = b""
            while step := stream.read(_STEP):
                if cells := _CELL.findall(tail + step):
                    columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
                    rows = max(rows, *map(int, {number for _, number in cells}))
                tail = step[-30:]
        if columns * rows > limits.MOST_CELLS:
            raise UnreadableError(f"has a sheet of {rows:,} rows by {columns:,} columns; clear the cells far from A1")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return storable(str(cell))
