"""Paints the cells of the table, and edits one in place."""

from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QObject, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCompleter, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from annotator.core.fields import values
from annotator.core.fields.definitions import ValueType
from annotator.ui.widgets.controls import Field
from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.theme import Theme
from annotator.ui.workspace.table.model import TableModel

_PADDING = 7
_ON_THE_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_State = QStyle.StateFlag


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

    def __init__(self, model: TableModel, listed: Callable[[], list[int]], theme: Theme, parent: QObject) -> None:
        super().__init__(parent)
        self._model, self._listed, self._theme = model, listed, theme
        self.current_row = -1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box, row, state = self._theme, option.rect, index.row(), option.state
        if state & _State.State_Selected:
            painter.fillRect(box, theme["selection"])
        elif row == self.current_row:
            painter.fillRect(box, theme["hover"])
        if state & _State.State_HasFocus:
            painter.setPen(theme["accent"])
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        text, aside = self._model.cell(row, index.column())
        line, metrics = box.adjusted(_PADDING, 0, -_PADDING // 2, 0), option.fontMetrics
        for words, colour in ((text, "text"), (aside, "muted")):
            if words and line.width() > 0:
                painter.setPen(theme[colour])
                shown = metrics.elidedText(words[: line.width() // 3 + 2], Qt.TextElideMode.ElideRight, line.width())
                painter.drawText(line, _ON_THE_LEFT, shown)
                line.setLeft(line.left() + (metrics.horizontalAdvance(shown) + _PADDING if aside else 0))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = self._model.fields[index.column()]
        editor = CellEditor(parent, field.title, self._listed()[index.row()], field.id)
        editor.first_text = self._model.typed_text(index)
        editor.setText(editor.first_text)
        if choices := [values.YES, values.NO] if field.type is ValueType.YES_NO else field.choices:
            completer = QCompleter(choices, editor)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            editor.setCompleter(completer)
            editor.setPlaceholderText(", ".join(choices))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """It has its text from the start, and a change that arrives meanwhile must not replace the typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellEditor) and editor.text() != editor.first_text:
            editor.first_text = editor.text()
            self.typed.emit(editor.paper, editor.field_id, editor.text())
