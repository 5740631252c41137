"""The sidebar beside either the papers' three panes or a screen in their place. Their widths are remembered."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSplitter, QStackedWidget, QWidget

from annotator.project import settings
from annotator.ui.services.panes import Pane, Panes
from annotator.ui.widgets.controls import column, frame

_WIDTHS = [196, 320, 570, 280]  # sidebar, list, reader and panel in a window 1366 wide
_SMALLEST = QSize(640, 360)
_WIDEST_SIDEBAR_WHEN_NARROW = 220
_NARROWEST_WITH_A_FORM, _WIDEST_LIST_BESIDE_A_FORM = 390, 280


class Columns(QWidget):
    def __init__(self, panes: Panes, sidebar: QWidget, *papers: QWidget) -> None:
        super().__init__()
        self._panes = panes
        side = frame(column(sidebar), "sidebar")
        side.setMinimumWidth(150)
        self._widgets = dict(zip(Pane, (side, *papers), strict=True))
        stored = settings.get("widths", [])
        is_sound = len(stored) == len(_WIDTHS) and all(isinstance(width, int) and width > 0 for width in stored)
        self._widths = dict(zip(Pane, stored if is_sound else _WIDTHS, strict=True))
        self._papers, self._screens = _splitter(self._remember_widths, *papers), _Stack()
        self._screens.addWidget(self._papers)
        self._outer = _splitter(self._remember_widths, side, self._screens)
        layout = column(self._outer)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setMinimumSize(_SMALLEST)
        self._shown: list[Pane] = []
        panes.changed.connect(self._arrange)

    def show_screen(self, screen: QWidget) -> None:
        if self._screens.indexOf(screen) < 0:
            self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)
        self._panes.show_screen(True)

    def show_papers(self) -> None:
        self._screens.setCurrentWidget(self._papers)
        self._panes.show_screen(False)

    def save_widths(self) -> None:
        settings.put("widths", list(self._widths.values()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._panes.fit(self.width())
        self._arrange()

    def _arrange(self) -> None:
        shown, widths = self._panes.shown(), dict(self._widths)
        for pane, widget in self._widgets.items():
            # Qt would pass the focus to whichever field or button comes next.
            if pane not in shown and widget.isVisible() and widget.isAncestorOf(self.window().focusWidget() or self):
                self.setFocus()
            widget.setVisible(pane in shown)
        if self._panes.is_narrow:
            widths[Pane.SIDEBAR] = min(widths[Pane.SIDEBAR], _WIDEST_SIDEBAR_WHEN_NARROW)
        side = widths[Pane.SIDEBAR] if Pane.SIDEBAR in shown else 0
        room, papers = self.width() - side, [pane for pane in shown if pane is not Pane.SIDEBAR]
        if self._panes.has_wide_note:
            widths[Pane.PANEL] = room // 2
        elif self._panes.has_form and not self._panes.is_narrow:
            widths[Pane.PANEL] = max(widths[Pane.PANEL], _NARROWEST_WITH_A_FORM)
            widths[Pane.LIST] = min(widths[Pane.LIST], _WIDEST_LIST_BESIDE_A_FORM)
        may_grow = () if self._panes.has_table else (Pane.READER, Pane.PANEL)
        growing = next((pane for pane in may_grow if pane in papers), Pane.LIST)
        widths[growing] = room - sum(widths[pane] for pane in papers if pane is not growing)
        self._outer.setSizes([side, room])
        self._papers.setSizes([widths[pane] if pane in papers else 0 for pane in Pane if pane is not Pane.SIDEBAR])
        self._shown = shown
        self._panes.arranged.emit()

    def _remember_widths(self) -> None:
        """Only the usual arrangement says how wide somebody wants the panes."""
        if Pane.READER in self._shown and not (self._panes.has_wide_note or self._panes.has_form):
            self._widths |= {pane: self._widgets[pane].width() for pane in self._shown}


class _Stack(QStackedWidget):
    def minimumSizeHint(self) -> QSize:
        """What is out of sight asks for no room."""
        current = self.currentWidget()
        return current.minimumSizeHint() if current else QSize()


def _splitter(dragged: Callable[[], None], *parts: QWidget) -> QSplitter:
    splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
    for part in parts:
        splitter.addWidget(part)
    splitter.setStretchFactor(1, 1)
    splitter.splitterMoved.connect(dragged)
    return splitter
