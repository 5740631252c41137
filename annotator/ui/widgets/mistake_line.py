"""Says under the search field what is unknown in a query, and offers the nearest that is known."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from annotator.core.query.mistakes import Mistake
from annotator.core.wording import quoted
from annotator.ui.widgets.controls import button, column, label, row, without_mnemonics


class MistakeLine(QFrame):
    # The `Suggestion` that was clicked.
    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setProperty("trouble", True)
        self._mistake: Mistake | None = None
        self.message = label(wrap=True)
        self.message.setContentsMargins(7, 0, 7, 2)
        self._correct = button("", self._send_correction, "link")
        self.setLayout(column(self.message, row(self._correct, None), margins=(2, 6, 2, 4), spacing=0))
        # A long name must not widen the list.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()

    def say(self, mistake: Mistake | None) -> None:
        self._mistake = mistake
        correction = mistake.correction if mistake else None
        self.message.setText(mistake.message if mistake else "")
        if correction:
            text = f"Use {quoted(correction.label, 30)}"
            self._correct.setText(without_mnemonics(text))
            self._correct.setAccessibleName(text)
        self._correct.setVisible(correction is not None)
        self.setVisible(mistake is not None)

    def _send_correction(self) -> None:
        if self._mistake and self._mistake.correction:
            self.corrected.emit(self._mistake.correction)
