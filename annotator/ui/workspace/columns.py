"""The sidebar beside either the papers' three columns or a screen in their place. Their widths are remembered."""

from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from annotator.project import settings
from annotator.ui.widgets.controls import column, frame

_WIDTHS = [184, 326, 587, 266]  # sidebar, list, reader and panel in a window 1366 wide


class Columns(QSplitter):
    def __init__(self, sidebar: QWidget, *papers: QWidget) -> None:
        super().__init__()
        side, self._papers, self._screens = frame(column(sidebar), "sidebar"), QSplitter(), QStackedWidget()
        side.setMinimumWidth(150)
        self._screens.addWidget(self._papers)
        widths = settings.get("widths", [])
        if len(widths) != len(_WIDTHS) or not all(isinstance(width, int) for width in widths):
            widths = _WIDTHS
        _fill(self._papers, papers, widths[1:])
        _fill(self, (side, self._screens), [widths[0], sum(widths[1:])])

    def show_screen(self, screen: QWidget) -> None:
        if self._screens.indexOf(screen) < 0:
            self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)

    def show_papers(self) -> None:
        self._screens.setCurrentWidget(self._papers)

    def save_widths(self) -> None:
        widths = [self.sizes()[0], *self._papers.sizes()]
        if self._screens.currentWidget() is self._papers and all(widths):
            settings.put("widths", widths)


def _fill(splitter: QSplitter, parts: tuple[QWidget, ...], widths: list[int]) -> None:
    """The second part takes the room that a larger window gives."""
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(1)
    for part in parts:
        splitter.addWidget(part)
    splitter.setStretchFactor(1, 1)
    splitter.setSizes(widths)
