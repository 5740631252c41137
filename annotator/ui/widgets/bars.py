"""A bar chart whose labels can be clicked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QProgressBar

from annotator.ui.widgets.controls import button, empty, label, show_progress

_MOST = 40


@dataclass(frozen=True, slots=True)
class Bar:
    title: str
    share: float
    figure: str
    clicked: Callable[[], object] | None = None


class Bars(QFrame):
    def __init__(self, empty_text: str = "", title_width: int = 0, figure_width: int = 0) -> None:
        super().__init__()
        self.empty_text = empty_text
        self.bars: Sequence[Bar] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnMinimumWidth(0, title_width)
        self._grid.setColumnMinimumWidth(2, figure_width)
        self._grid.setColumnStretch(1, 1)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        empty(self._grid)
        for line, bar in enumerate(bars[:_MOST]):
            title = self.fontMetrics().elidedText(bar.title, Qt.TextElideMode.ElideRight, 170)
            name = button(title, bar.clicked, "link", name=bar.title) if bar.clicked else label(title)
            drawn = QProgressBar(textVisible=False)
            drawn.setObjectName("bar")
            drawn.setAccessibleName(f"{bar.title}: {bar.figure}")
            drawn.setMinimumWidth(50)
            show_progress(drawn, round(1000 * max(0, min(bar.share, 1))), 1000)
            self._grid.addWidget(name, line, 0, Qt.AlignmentFlag.AlignLeft)
            self._grid.addWidget(drawn, line, 1)
            self._grid.addWidget(label(bar.figure, "muted"), line, 2)
        if not bars:
            remark = self.empty_text
        elif len(bars) > _MOST:
            remark = f"and {len(bars) - _MOST:,} more"
        else:
            remark = ""
        if remark:
            self._grid.addWidget(label(remark, "muted", wrap=True), _MOST, 0, 1, 3)
