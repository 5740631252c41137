"""Takes a table to a spreadsheet, as a file or through the clipboard, and pastes a range back."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from annotator.core import paper_values
from annotator.core.cells import Cell
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.fields.literals import read_number
from annotator.core.ids import tidy
from annotator.core.papers import Paper
from annotator.core.wording import count, quoted
from annotator.formats.writers import delimited
from annotator.project.fields.answers import Answers
from annotator.project.library.export_tables import Table
from annotator.project.library.exports import Exports
from annotator.project.library.papers import Papers


class Tables:
    """On the clipboard, tabs divide the cells."""

    def __init__(self, papers: Papers, answers: Answers, exports: Exports) -> None:
        self._papers = papers
        self._answers = answers
        self._exports = exports

    def save(self, path: str | Path, papers: Sequence[int], fields: Sequence[FieldDefinition]) -> int:
        """Writes a .csv, .tsv or .xlsx file with each paper's id and these columns, and counts its rows."""
        return self._exports.save_table(
            path, Table(["id", *(own.title for own in fields)], partial(_row, fields)), papers
        )

    def copy(self, papers: Sequence[int], fields: Sequence[FieldDefinition], *, titled: bool = False) -> str:
        stream = io.StringIO(newline="")
        delimited.write(stream, [[field.title for field in fields]] * titled, "\t")
        delimited.write(stream, ([_cell(paper, own) for own in fields] for paper in self._papers.each(papers)), "\t")
        return stream.getvalue().removesuffix("\r\n")

    def paste(
        self, text: str, papers: Sequence[int], fields: Sequence[FieldDefinition], *, selected: tuple[int, int]
    ) -> Changed:
        """`papers` and `fields` run from the first selected cell to the table's ends.

        A single value fills the `selected` rows and columns. Anything larger is laid down as it is, except for a row
        of the columns' names and the cells that say what the table says already.
        """
        rows = [row or [""] for row in csv.reader(io.StringIO(text, newline=""), delimiter="\t")]
        if len(rows) == 1 and len(rows[0]) == 1:
            rows = [rows[0] * selected[1]] * selected[0]
        elif rows and rows[0] == [field.title for field in fields[: len(rows[0])]]:
            del rows[0]
        width = max(map(len, rows), default=0)
        if len(rows) > len(papers) or width > len(fields):
            size = f"{count(len(rows), 'row')} and {count(width, 'column')}"
            raise AnnotatorError(f"What was copied has {size}, which do not fit; start higher or further left.")
        changes = []
        for paper, row in zip(self._papers.each(papers[: len(rows)]), rows, strict=True):
            for field, cell in zip(fields, map(delimited.unguarded, row), strict=False):
                if _says_the_same(paper, field, cell):
                    continue
                if not field.is_editable:
                    said = f"{quoted(cell)} is not the {quoted(field.title)} of {quoted(paper.heading)}"
                    raise AnnotatorError(
                        f"{said}, and that cannot be changed here; paste the rows in the table’s order."
                    )
                changes.append((paper.number, field.id, cell))
        return self._answers.set_each(changes)


def _row(fields: Sequence[FieldDefinition], paper: Paper) -> Iterator[Sequence[Cell]]:
    yield [paper.id, *(_cell(paper, field) for field in fields)]


def _cell(paper: Paper, field: FieldDefinition) -> str | int | float:
    """A negative number must not be guarded as a formula is."""
    text = paper_values.text_of(paper, field)
    number = read_number(text) if field.type.is_numeric else None
    return text if number is None else number


def _says_the_same(paper: Paper, field: FieldDefinition, cell: str) -> bool:
    shown = _cell(paper, field)
    return tidy(cell) == tidy(shown) if isinstance(shown, str) else read_number(cell) == shown
