"""A field in which a few typed letters pick one line of a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableView

from annotator.ui.widgets.controls import ENTER, Field, column, label

_LINES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Line:
    """`aside` is shown at the right; `also` is searched but not shown."""

    title: str
    run: Callable[[], object]
    aside: str = ""
    also: str = ""


class Picker(Field):
    """`content` lays out the field with its list."""

    picked = Signal(Line)

    def __init__(self, name: str, prompt: str, lines: Sequence[Line]) -> None:
        super().__init__(name, prompt)
        self._lines = lines
        self.fitting: list[Line] = []
        self._model = QStandardItemModel(0, 2, self)
        self._view = view = QTableView(showGrid=False)
        view.setObjectName("commands")
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setAccessibleName(f"{name}: choices")
        view.setModel(self._model)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        view.setWordWrap(False)
        view.horizontalHeader().hide()
        view.verticalHeader().hide()
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        view.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        view.clicked.connect(self._pick)
        self._none = label("Nothing matches.", "muted")
        self.content = column(self, view, self._none)
        self.textChanged.connect(self._filter)
        self._filter("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()), 0)
        if step and self.fitting:
            self._view.selectRow((self._view.currentIndex().row() + step) % len(self.fitting))
        elif event.key() in ENTER:
            self._pick(self._view.currentIndex())
        else:
            super().keyPressEvent(event)

    def _filter(self, text: str) -> None:
        typed = text.casefold().strip()
        fitting = [
            line
            for line in self._lines
            if all(word in f"{line.title} {line.also}".casefold() for word in typed.split())
        ]
        self.fitting = sorted(fitting, key=lambda line: _distance(line.title.casefold(), typed))
        self._model.setRowCount(0)
        for line in self.fitting:
            aside = QStandardItem(line.aside)
            aside.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            aside.setForeground(self.palette().placeholderText())
            self._model.appendRow([QStandardItem(line.title), aside])
        self._view.setFixedHeight(min(len(fitting), _LINES_SHOWN) * self._view.verticalHeader().defaultSectionSize())
        self._view.selectRow(0)
        if fitting or self._none.parentWidget():  # shown without a parent, it would be a window
            self._none.setHidden(bool(fitting))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.fitting[index.row()])


def _distance(title: str, typed: str) -> tuple[bool, ...]:
    """What was typed best starts the title, else one of its words."""
    return not title.startswith(typed), f" {typed}" not in f" {title}", typed not in title
