"""Writes CSV (RFC 4180) in which a spreadsheet finds no formulas."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from annotator.formats.writers.cells import Cell

# Text that already starts with apostrophes gets one more, so that reading takes off exactly ours.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def write(stream: TextIO, rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> int:
    """Writes the rows to a stream opened with `newline=""`, and counts them.

    Where cells are divided by semicolons, numbers have a decimal comma.
    """
    writer = csv.writer(stream, delimiter=delimiter)
    written = 0
    for row in rows:
        if delimiter == ";":
            row = [str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in row]
        writer.writerow(["'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row])
        written += 1
    return written


def unguarded(cell: str) -> str:
    """The cell without the apostrophe that `write` put before a formula sign."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
