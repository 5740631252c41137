"""Writes, clears, copies and pastes the selected cells of the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QApplication

from annotator.core.fields.definitions import FieldDefinition
from annotator.core.wording import count
from annotator.ui.services.services import Services


@dataclass(frozen=True, slots=True)
class CellRange:
    """The selected `papers` and `fields`, and all from the first of them to the table's ends."""

    papers: Sequence[int]
    fields: Sequence[FieldDefinition]
    papers_onward: Sequence[int]
    fields_onward: Sequence[FieldDefinition]


def write(services: Services, paper: int, field_id: str, text: str) -> None:
    services.session.edit(partial(services.project.answers.set, paper, field_id, text))


def clear(services: Services, cells: CellRange) -> None:
    emptied = [(paper, field.id, None) for field in cells.fields for paper in cells.papers]
    services.session.edit(partial(services.project.answers.set_each, emptied))


def copy(services: Services, cells: CellRange, *, titled: bool) -> None:
    def put_on_clipboard(text: str) -> None:
        QApplication.clipboard().setText(text)
        size = f"{count(len(cells.papers), 'row')} of {count(len(cells.fields), 'column')}"
        services.notices.show_status(f"Copied {size}, ready for a spreadsheet.")

    compose = partial(services.project.tables.copy, cells.papers, cells.fields, titled=titled)
    services.session.writer.run(compose, put_on_clipboard)


def paste(services: Services, cells: CellRange) -> None:
    text, selected = QApplication.clipboard().text(), (len(cells.papers), len(cells.fields))
    lay_down = partial(services.project.tables.paste, text, cells.papers_onward, cells.fields_onward, selected=selected)
    services.session.edit(lay_down)
