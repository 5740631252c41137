"""The base of the screens that take the place of the papers."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from annotator.core.verdicts import Decision
from annotator.ui.widgets.controls import Item, button, column, frame, label, row, scrolling
from annotator.ui.widgets.flow_layout import FlowLayout


class Rows(Protocol):
    @property
    def row(self) -> int: ...

    def go_to(self, row: int, /) -> None: ...


class Screen(QFrame):
    # Whether the screens that are opened from it lead back to it.
    is_a_hub = False

    left = Signal()
    closed = Signal()
    # What the actions may do here has changed.
    moved = Signal()
    # A query to list, or the id of a paper to go to.
    papers_wanted = Signal(str)
    paper_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        # The list or table that the next and previous keys move through.
        self._stepped: Rows | None = None
        self._leading = row()

    def open(self) -> None:
        """It has just been brought to the front."""

    def save_typing(self) -> None:
        """Stores whatever is being typed."""

    def begin_search(self) -> bool:
        """Returns False if it has no search of its own."""
        return False

    @property
    def has_rows(self) -> bool:
        return self._stepped is not None and self._stepped.row >= 0

    def step(self, rows: int) -> None:
        """It is called only while the screen `has_rows`."""
        if self._stepped is not None:
            self._stepped.go_to(self._stepped.row + rows)

    @property
    def can_decide(self) -> bool:
        return False

    def decide(self, decision: Decision | None, reason: str | None = None) -> None:
        """It is called only while the screen `can_decide`."""

    @property
    def has_leading_button(self) -> bool:
        return bool(self._leading.count())

    def add_leading_button(self, leading: QWidget) -> None:
        self._leading.addWidget(leading)

    def lay_out(self, title: str, controls: Sequence[QWidget], *content: Item) -> None:
        """Puts the content under a toolbar with the title, the controls and the way back."""
        self.title = label(title, "subtitle")
        back = button("Close", self.closed.emit, name="Close this screen")
        top = row(self._leading, self.title, 8, FlowLayout(*controls), back, margins=(14, 8, 12, 8))
        top.setStretch(3, 1)
        layout = column(frame(top, "toolbar"), *content, spacing=0)
        layout.setStretch(layout.count() - 1, 1)
        self.setLayout(layout)


def centred(content: QLayout, name: str, width: int) -> QFrame:
    """A scrolling column of at most this width."""
    inner = frame(content)
    inner.setMaximumWidth(width)
    around = row(None, inner, None, margins=20)
    around.setStretch(1, 100)
    return scrolling(frame(around, "page"), name)
