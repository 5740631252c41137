"""Lays out fields one below another, under the titles of their sections."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from annotator.core.fields.definitions import FieldDefinition
from annotator.ui.features.fields.filling.question_box import QuestionBox
from annotator.ui.widgets.controls import column, empty, label

_AROUND_THE_FOCUS = 40


class FormView(QFrame):
    box_added = Signal(QuestionBox)
    # Enter was pressed in the last field.
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[QuestionBox] = []
        self._lines = column(spacing=8)
        self.setLayout(self._lines)

    @property
    def focused(self) -> QuestionBox | None:
        return next((box for box in self.boxes if box.editor.hasFocus()), None)

    def show_fields(self, fields: Sequence[FieldDefinition], after: QWidget | None = None) -> None:
        """Tab reaches the first of them `after` that widget."""
        if list(fields) == [box.field for box in self.boxes]:
            return
        self.save()
        focused = self.focused
        empty(self._lines)
        self.boxes, section = [QuestionBox(field) for field in fields], ""
        for at, box in enumerate(self.boxes):
            if box.field.section not in ("", section):
                title = label(box.field.section.upper(), "section", wrap=True)
                title.setContentsMargins(0, 8 * bool(at), 0, 0)
                self._lines.addWidget(title)
            section = box.field.section
            self._lines.addWidget(box)
            box.editor.stepped.connect(partial(self._step, at))
            box.editor.installEventFilter(self)
            self.box_added.emit(box)
            if focused is not None and focused.field.id == box.field.id:
                box.editor.begin()
        for earlier, later in pairwise([*filter(None, [after]), *(box.editor for box in self.boxes)]):
            self.setTabOrder(earlier, later)

    def save(self) -> None:
        for box in self.boxes:
            box.save()

    def scroll_to(self, widget: QWidget) -> None:
        """Once the layout has caught up."""
        QTimer.singleShot(0, widget, partial(_bring_into_sight, widget))

    def scroll_to_top(self) -> None:
        if area := _area_of(self):
            area.verticalScrollBar().setValue(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.Resize) and (box := self.focused):
            self.scroll_to(box if box.height() < self.window().height() // 2 else box.editor)
        return False

    def _step(self, at: int, step: int) -> None:
        """A mistake keeps the focus, so that it is seen."""
        self.boxes[at].save()
        if self.boxes[at].is_mistaken:
            return
        if at + step == len(self.boxes):
            self.finished.emit()
        else:
            self.boxes[max(at + step, 0)].editor.begin()


def _area_of(widget: QWidget) -> QScrollArea | None:
    area = widget.parentWidget()
    while area is not None and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area


def _bring_into_sight(widget: QWidget) -> None:
    if area := _area_of(widget):
        area.ensureWidgetVisible(widget, 0, _AROUND_THE_FOCUS)
