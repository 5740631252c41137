"""The cells of the table. Its rows are those of the list, and are fetched as they come into sight."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from annotator.core import paper_values
from annotator.core.fields import definitions, values
from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.core.papers import Absence, Answer, FieldValue, Paper
from annotator.core.short_ids import SIGN
from annotator.ui.services.numbering import shows_numbers
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import tooltip
from annotator.ui.widgets.indexes import ROOT, Index

_LONGEST_SHOWN, _LONGEST_TIP = 200, 1000
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_FLAGS = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable


class Cell(NamedTuple):
    """`aside` has the scores that a mean is made of, or says why there is no value."""

    text: str
    aside: str = ""


class TableModel(QAbstractTableModel):
    def __init__(self, services: Services, parent: QObject) -> None:
        super().__init__(parent)
        self._services = services
        self._papers = services.selection.model
        self.fields: Sequence[FieldDefinition] = ()
        self._rows = 0

    def replace(self, fields: Sequence[FieldDefinition], rows: int) -> None:
        self.beginResetModel()
        self.fields, self._rows = fields, rows
        self.endResetModel()

    def fetch(self, rows: range) -> None:
        self._papers.fetch(rows)

    def cell(self, row: int, column: int) -> Cell:
        if (paper := self._papers.paper(row)) is None:
            return Cell("")
        field = self.fields[column]
        if field.id == definitions.DECISION.id and paper.decision:
            return Cell(paper.outcome or self._services.session.overview.purpose.words.decided[paper.decision])
        text = paper_values.text_of(paper, field)[:_LONGEST_SHOWN].replace("\n", " ")
        if field.id == definitions.HEADING.id and shows_numbers(self._services.session.overview):
            text = f"{SIGN}{paper.short_id}  {text}"
        return Cell(text, _aside(paper, field))

    def typed_text(self, index: Index) -> str:
        """What editing a cell starts from: for a question, your own answer."""
        paper, field = self._papers.paper(index.row()), self.fields[index.column()]
        versions = paper_values.your_versions(paper, field) if paper else ()
        return " / ".join(values.spell(version.value) for version in versions)

    def is_editable(self, column: int) -> bool:
        field, services = self.fields[column], self._services
        if field.origin is Origin.FORM:
            return field in services.session.overview.fields.form and not services.project.read_only
        return field.origin is Origin.OWN and not (services.project.read_only or services.session.overview.made_for)

    def is_yours_to_review(self, row: int) -> bool:
        """At a meeting, a slip of the hand must not add a review to somebody else's paper."""
        paper, overview = self._papers.paper(row), self._services.session.overview
        if paper is None:
            return False
        is_assigned = any(own.current and own.reviewer == overview.you.name for own in paper.assignments)
        return is_assigned or not overview.has_assignments or any(answer.yours for answer in paper.answers)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        """The view decides which cells may be edited, since this is asked for every cell that is selected."""
        return _FLAGS | _Flag.ItemIsEditable if index.isValid() else _Flag.NoItemFlags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        """For screen readers and tooltips. The view paints from `cell`."""
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        if role == _Role.DisplayRole:
            return "  ".join(filter(None, self.cell(index.row(), index.column())))
        paper, field = self._papers.paper(index.row()), self.fields[index.column()]
        if paper is None:
            return None
        given = [f"{own.reviewer}: {values.spell(own.value)}" for own in paper_values.answers_to(paper, field)]
        return tooltip(("\n".join(given) or paper_values.text_of(paper, field))[:_LONGEST_TIP])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.fields):
            return None
        field, order = self.fields[section], self._services.listing.field_order
        if role == _Role.ToolTipRole:
            editing = "Typing in a cell gives your own answer." if field.round else "Type in a cell to change it."
            return tooltip("\n".join([field.title, "Click to sort.", *[editing] * self.is_editable(section)]))
        arrow = ("↓ " if order.reverse else "↑ ") if order and order.field == field.id else ""
        return arrow + field.title if role == _Role.DisplayRole else None


def _aside(paper: Paper, field: FieldDefinition) -> str:
    if field.id == definitions.MEAN_RATING.id:
        scores: Sequence[object] = paper.points
    elif field.round and field.type.is_numeric:
        scores = [answer.value for answer in paper_values.answers_to(paper, field)]
    else:
        scores = ()
    given: list[Answer | FieldValue] = [*paper.answers, *paper.own_values, *paper.final_values]
    has_stray = any(own.field.id == field.id and own.absence in (Absence.CONFLICT, Absence.CHANGED) for own in given)
    return " ".join([*[f"({', '.join(map(str, scores))})"] * (len(scores) > 1), *["to check"] * has_stray])
