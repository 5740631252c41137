"""The screen that plots what was found against what was read, and advises on stopping."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from annotator.core.learning.stopping import RECALL, Stopping
from annotator.core.wording import count
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import column, label
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.screen import Screen, centred
from annotator.ui.widgets.theme import Theme

_ASSUMED = (
    "This is advice. It assumes that the papers left are no more often relevant than those you read last, which holds "
    "in the learning order and in a random one, and that you judge them all alike. Relevant means rated above the "
    "middle of the scale, or include or maybe."
)
_MOST_POINTS = 1000
_Align = Qt.AlignmentFlag


class StoppingScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session, theme = services.session, services.theme
        self._session = session
        self._recall = Dropdown("Share to find", lambda _: self.open())
        self._recall.offer({r: f"Find {r:.0%} of the relevant papers" for r in (0.8, 0.9, 0.95, 0.99)}, RECALL)
        self._recall.setMinimumWidth(260)
        self.advice, self.figures = label(role="subtitle", wrap=True), label(wrap=True)
        self._plot = _Plot(theme)
        content = column(self.advice, self.figures, 8, self._plot, 8, label(_ASSUMED, "muted", wrap=True), None)
        self.lay_out("When to stop", [self._recall], centred(content, "When to stop", 820))
        session.overview_changed.connect(self.open)

    def open(self) -> None:
        if self.isVisible():
            self._session.reporter.run(
                partial(self._session.project.queue.stopping, self._recall.value), self._show, patience=0.1
            )

    def _show(self, stopping: Stopping) -> None:
        figures = f"{sum(stopping.read):,} relevant among {count(len(stopping.read), 'paper')} read in queue order"
        figures += f" · {stopping.unread:,} unread"
        if stopping.read:
            figures += f" · p = {stopping.p:.3f}"
        if stopping.aside:
            figures += f" · not counted: {count(stopping.aside, 'rating')} given out of order"
        self.advice.setText(stopping.advice)
        self.figures.setText(figures)
        self._plot.setAccessibleDescription(figures)
        self._plot.stopping = stopping
        self._plot.update()


class _Plot(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.stopping = Stopping((), 0)
        self.setAccessibleName("Relevant papers found against papers read")
        self.setMinimumHeight(360)

    def paintEvent(self, event: QPaintEvent) -> None:
        found = [0, *accumulate(self.stopping.read)]
        area = QRectF(self.rect()).adjusted(48, 30, -24, -46)
        across, up = _ticks(len(found) - 1), _ticks(found[-1])

        def at(read: int, relevant: int) -> QPointF:
            return area.bottomLeft() + QPointF(area.width() * read / across[-1], -area.height() * relevant / up[-1])

        with QPainter(self) as painter:
            for tick in up:
                painter.setPen(self._theme["border"])
                painter.drawLine(at(0, tick), at(across[-1], tick))
                painter.setPen(self._theme["muted"])
                painter.drawText(
                    QRectF(0, at(0, tick).y() - 10, 40, 20), _Align.AlignRight | _Align.AlignVCenter, f"{tick:,}"
                )
            for tick in across:
                painter.drawText(
                    QRectF(at(tick, 0).x() - 30, area.bottom() + 4, 60, 20), _Align.AlignCenter, f"{tick:,}"
                )
            painter.drawText(self.rect(), _Align.AlignTop, "Relevant papers found")
            painter.drawText(self.rect(), _Align.AlignBottom | _Align.AlignHCenter, "Papers read in queue order")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._theme["accent"], 2))
            every_so_many = range(0, len(found), len(found) // _MOST_POINTS + 1)
            points = [at(read, found[read]) for read in [*every_so_many, len(found) - 1]]
            painter.drawPolyline(points)
            painter.setBrush(self._theme["accent"])
            painter.drawEllipse(points[-1], 3, 3)


def _ticks(most: int) -> range:
    """Round numbers from 0 to beyond `most`."""
    step = next(size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power * 6 > most)
    return range(0, max(most + step, 4) + 1, step)
