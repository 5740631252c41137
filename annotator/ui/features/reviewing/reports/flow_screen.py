"""The screen that shows the flow diagram, and saves it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from annotator.core.flow import Flow
from annotator.project.library.exports import PICTURES
from annotator.project.reviewing.statistics import Report
from annotator.ui.features.reviewing.reports.diagram import PRINTED, WIDTH, Diagram
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label
from annotator.ui.widgets.screen import Screen, centred
from annotator.ui.widgets.theme import Theme


class FlowScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._services = services
        self._session = session
        self.view = _View(theme)
        hint = label(
            "A paper is included once the last stage includes it. Click a box to list its papers.", "muted", wrap=True
        )
        saves = [button(f"Save as {suffix[1:].upper()}…", partial(self._ask, suffix)) for suffix in PICTURES]
        self.lay_out("Flow diagram", [*saves], centred(column(self.view, hint, None), "Flow diagram", WIDTH))
        self.view.clicked.connect(self.papers_wanted)
        session.overview_changed.connect(self.open)

    def open(self) -> None:
        if self.isVisible():
            self._session.reporter.run(self._session.project.statistics.report, self._take, patience=0.1)

    def _take(self, report: Report) -> None:
        self.view.show_flow(report.flow)

    def _ask(self, suffix: str) -> None:
        name = f"{self._session.project.path.stem} flow{suffix}"
        self._services.dialogs.files.ask_new_file("Save the flow diagram", name, suffix[1:].upper(), suffix, self._save)

    def _save(self, path: Path) -> None:
        session, data = self._session, self.view.diagram.render(path.suffix.lower())
        save = partial(session.project.exports.save_bytes, path, data, PICTURES)
        session.writer.run(save, lambda _: self._services.notices.show_status(f"Saved {path}."))


class _View(QWidget):
    clicked = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__(mouseTracking=True)
        self._theme = theme
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("Flow of records")
        self.show_flow(Flow((), 0, 0, (), 0, 0, 0))

    def show_flow(self, flow: Flow) -> None:
        self.diagram = Diagram(flow)
        self.updateGeometry()
        self.setAccessibleDescription("; ".join(f"{t}: {n:,}" for box in self.diagram.boxes for t, n in box.lines))
        self.update()

    def sizeHint(self) -> QSize:
        return self.diagram.size

    def heightForWidth(self, width: int) -> int:
        return round(self.diagram.size.height() * width / WIDTH)

    def paintEvent(self, event: QPaintEvent) -> None:
        """It shrinks to fit a narrow window."""
        with QPainter(self) as painter:
            painter.scale(self.width() / WIDTH, self.width() / WIDTH)
            self.diagram.paint(painter, {name: self._theme[name] for name in PRINTED})

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.ArrowCursor if self._query(event) is None else Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (query := self._query(event)) is not None:
            self.clicked.emit(query)

    def _query(self, event: QMouseEvent) -> str | None:
        point = event.position() * (WIDTH / self.width())
        return next((box.query for box in self.diagram.boxes if box.rect.contains(point)), None)
