"""Writes an XLSX workbook in which every text is text."""

import io
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from annotator.core.cells import Cell
from annotator.core.errors import AnnotatorError

# Excel's limits. It counts a cell in UTF-16 units.
_LONGEST_CELL, _MOST_ROWS, _MOST_COLUMNS = 32_767, 1_048_576, 16_384
_CUT = " […cut: too long for a spreadsheet cell]"
_NARROWEST, _WIDEST = 8, 60


def write(path: Path, headers: Mapping[str, Sequence[str]], rows: Iterable[tuple[str, Sequence[Cell]]]) -> None:
    """`headers` has a sheet's name and columns, and each row names its sheet. Rows are never all in memory."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # XlsxWriter leaves its archive open when the disk is full, and Python would print a traceback for that later.
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, ExitStack() as closing:
        book = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        bold = book.add_format({"bold": True, "bottom": 1})
        sheets = {name: _Sheet(book.add_worksheet(name), header, bold) for name, header in headers.items()}
        for page in book.worksheets():
            closing.callback(_close_rows, page)
        for name, row in rows:
            sheets[name].add(row)
        for sheet in sheets.values():
            sheet.finish()
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error
    path.write_bytes(packed.getbuffer())


def _close_rows(page: Any) -> None:
    page.row_data_fh.close()  # which XlsxWriter may have opened anew meanwhile


class _Sheet:
    def __init__(self, page: Any, header: Sequence[str], style: object) -> None:
        self._page = page
        self._rows = 0
        self._widths = [len(name) + 3 for name in header]  # with room for the filter's arrow
        self.add(header, style)

    def add(self, row: Sequence[Cell], style: object = None) -> None:
        if self._rows == _MOST_ROWS or len(row) > _MOST_COLUMNS:
            raise AnnotatorError(f"The sheet “{self._page.name}” would be larger than Excel allows; export as CSV.")
        for column, cell in enumerate(row):
            if isinstance(cell, int | float):
                self._page.write_number(self._rows, column, cell)
            elif cell:
                self._page.write_string(self._rows, column, fitted(cell), style)
                self._widths[column] = max(self._widths[column], len(cell))
        self._rows += 1

    def finish(self) -> None:
        self._page.freeze_panes(1, 0)
        self._page.autofilter(0, 0, self._rows - 1, len(self._widths) - 1)
        for column, width in enumerate(self._widths):
            self._page.set_column(column, column, min(max(width + 2, _NARROWEST), _WIDEST))


def fitted(text: str) -> str:
    """As a cell can hold it."""
    if text.startswith("<r>") and text.endswith("</r>"):
        text += " "  # XlsxWriter would take it for rich text of its own, and write it unescaped
    if len(text) * 2 <= _LONGEST_CELL or len(units := text.encode("utf-16-le")) <= _LONGEST_CELL * 2:
        return text
    return units[: (_LONGEST_CELL - len(_CUT)) * 2].decode("utf-16-le", "ignore") + _CUT
