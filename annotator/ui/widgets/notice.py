"""A strip that says something without getting in the way of the keys."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from annotator.ui.widgets.controls import button, empty, label, row

Step = tuple[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._steps = row(spacing=4)
        layout = row(self._text, self._steps, margins=(16, 8, 12, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    @property
    def is_trouble(self) -> bool:
        return bool(self.property("trouble"))

    def say(self, text: str, steps: Sequence[Step] = (), *, trouble: bool = False) -> None:
        self._text.setText(text)
        empty(self._steps)
        for title, step in steps:
            self._steps.addWidget(button(title, step, "link"))
        self.setProperty("trouble", trouble)
        self.style().polish(self)
        self.show()

    def tell(self, text: str, steps: Sequence[Step] = (), *, trouble: bool = False) -> None:
        """Like `say`, with a link that dismisses it."""
        self.say(text, [*steps, ("Dismiss", self.hide)], trouble=trouble)
