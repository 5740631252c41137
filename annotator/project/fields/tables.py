"""Copies a range of a table to a spreadsheet, and pastes one back."""

import csv
import io
from collections.abc import Sequence

from annotator.core import paper_values
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.fields.literals import read_number
from annotator.core.papers import Paper
from annotator.core.wording import count
from annotator.formats.writers import delimited
from annotator.project.fields.answers import Answers
from annotator.project.library.papers import Papers


class Tables:
    """Both ways, the text has tabs between its cells."""

    def __init__(self, papers: Papers, answers: Answers) -> None:
        self._papers = papers
        self._answers = answers

    def copy(self, papers: Sequence[int], fields: Sequence[FieldDefinition], *, titled: bool = False) -> str:
        stream = io.StringIO(newline="")
        delimited.write(stream, [[field.title for field in fields]] * titled, "\t")
        delimited.write(
            stream, ([_cell(paper, field) for field in fields] for paper in self._papers.each(papers)), "\t"
        )
        return stream.getvalue().removesuffix("\r\n")

    def paste(
        self, text: str, papers: Sequence[int], fields: Sequence[FieldDefinition], *, selected: tuple[int, int]
    ) -> Changed:
        """`papers` and `fields` run from the first selected cell to the table's ends.

        A single value fills the `selected` rows and columns. Anything larger is laid down as it is.
        """
        rows = [row or [""] for row in csv.reader(io.StringIO(text, newline=""), delimiter="\t")]
        if len(rows) == 1 and len(rows[0]) == 1:
            rows = [rows[0] * selected[1]] * selected[0]
        width = max(map(len, rows), default=0)
        if len(rows) > len(papers) or width > len(fields):
            size = f"{count(len(rows), 'row')} and {count(width, 'column')}"
            raise AnnotatorError(
                f"What was copied has {size}, which do not fit from here; start higher or further left."
            )
        return self._answers.set_each(
            [
                (paper, field.id, delimited.unguarded(cell))
                for paper, row in zip(papers, rows, strict=False)
                for field, cell in zip(fields, row, strict=False)
            ]
        )


def _cell(paper: Paper, field: FieldDefinition) -> str | int | float:
    """A negative number must not be guarded as a formula is."""
    text = paper_values.text_of(paper, field)
    number = read_number(text) if field.type.is_numeric else None
    return text if number is None else number
