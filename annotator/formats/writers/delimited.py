"""Writes CSV (RFC 4180) in which a spreadsheet finds no formulas."""

import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from annotator.core.cells import Cell

# Text that already starts with apostrophes gets one more, so that reading takes off exactly ours.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write(stream: TextIO, rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> int:
    """Writes the rows to a stream opened with `newline=""`, and counts them.

    Where cells are divided by semicolons, numbers have a decimal comma.
    """
    written = 0
    for row in rows:
        stream.write(
            delimiter.join([_spelled(cell, delimiter) if cell not in (None, "") else "" for cell in row]) + "\r\n"
        )
        written += 1
    return written


def _spelled(cell: Cell, delimiter: str) -> str:
    """Several times quicker on abstracts than the csv module, which looks at every character in turn."""
    if not isinstance(cell, str):
        return str(cell).replace(".", ",") if delimiter == ";" else str(cell)
    if cell[0] in "'=+-@\t\r" and _FORMULA.match(cell):
        cell = "'" + cell
    if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell:
        return '"' + cell.replace('"', '""') + '"'
    return cell


def unguarded(cell: str) -> str:
    """The cell without the apostrophe that `write` put before a formula sign."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
