"""Shows the flow diagram in the theme's colours. A click on a box asks for its papers."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from annotator.core.report.boxes import Box
from annotator.core.report.diagram import Diagram
from annotator.core.report.shapes import Fill
from annotator.ui.features.reporting.pictures import area_of, paint
from annotator.ui.widgets.theme import Theme

_FILLS = {
    Fill.BOX: "surface",
    Fill.OPEN_BOX: "warning",
    Fill.MAIN_TITLE: "hit",
    Fill.SIDE_TITLE: "hover",
    Fill.PHASE: "selection",
}


class DiagramView(QWidget):
    """It shrinks to fit a narrow window, and is centred in a wide one."""

    clicked = Signal(Box)

    def __init__(self, theme: Theme) -> None:
        super().__init__(mouseTracking=True)
        self._theme = theme
        self.diagram: Diagram | None = None
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Flow of records")

    def show_diagram(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.setAccessibleDescription(diagram.description)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self.diagram.width, self.diagram.height) if self.diagram else QSize()

    def heightForWidth(self, width: int) -> int:
        return round(self.diagram.height * min(width / self.diagram.width, 1)) if self.diagram else 0

    def placing(self) -> QTransform:
        """Takes a point of the diagram to where it is shown."""
        width = self.diagram.width if self.diagram else self.width()
        scale = min(self.width() / width, 1)
        return QTransform().translate((self.width() - width * scale) // 2, 0).scale(scale, scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.diagram is not None:
            theme = self._theme
            with QPainter(self) as painter:
                painter.setTransform(self.placing())
                paint(painter, self.diagram, theme["text"], theme["muted"], {f: theme[c] for f, c in _FILLS.items()})

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._box_at(event) else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if box := self._box_at(event):
            self.clicked.emit(box)

    def _box_at(self, event: QMouseEvent) -> Box | None:
        """A box without papers leads nowhere."""
        placing, boxes = self.placing(), self.diagram.boxes if self.diagram else ()
        at = (box for rectangle, box in boxes if placing.mapRect(area_of(rectangle)).contains(event.position()))
        return next((box for box in at if box.papers), None)
