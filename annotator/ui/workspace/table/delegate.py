"""Edits a cell of the table in place."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QObject, Signal
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from annotator.core.fields import values
from annotator.core.fields.definitions import ValueType
from annotator.ui.widgets.completing import complete_in_line
from annotator.ui.widgets.controls import Field
from annotator.ui.widgets.indexes import Index
from annotator.ui.workspace.table.model import TableModel


class CellEditor(Field):
    """It knows its paper, since the rows may change while it is open."""

    def __init__(self, parent: QWidget, name: str, paper: int, field_id: str) -> None:
        super().__init__(name)
        self.setParent(parent)
        self.setObjectName("cell")
        self.paper, self.field_id, self.first_text = paper, field_id, ""


class CellDelegate(QStyledItemDelegate):
    # A paper's number, a field's id, and the text that was typed for it.
    typed = Signal(int, str, str)

    def __init__(self, model: TableModel, listed: Callable[[], list[int]], parent: QObject) -> None:
        super().__init__(parent)
        self._model, self._listed = model, listed

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = self._model.fields[index.column()]
        editor = CellEditor(parent, field.title, self._listed()[index.row()], field.id)
        editor.first_text = self._model.typed_text(index)
        editor.setText(editor.first_text)
        if choices := [values.YES, values.NO] if field.type is ValueType.YES_NO else field.choices:
            complete_in_line(editor, choices)
            editor.setPlaceholderText(", ".join(choices))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """It has its text from the start, and a change that arrives meanwhile must not replace the typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellEditor) and editor.text() != editor.first_text:
            editor.first_text = editor.text()
            self.typed.emit(editor.paper, editor.field_id, editor.text())
