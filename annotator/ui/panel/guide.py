"""What a round asks of its reviewers: its criteria, the meaning of its points, and its reasons for exclusion."""

from PySide6.QtWidgets import QFrame

from annotator.core.rounds import Round
from annotator.ui.parts.controls import column, label


class Guide(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._round: Round | None = None
        self.criteria, self.keys = label(wrap=True), label(role="muted", wrap=True)
        for text in (self.criteria, self.keys):
            text.setMinimumWidth(1)
        self.setLayout(column(label("Criteria", "section"), self.criteria, self.keys, margins=(0, 0, 0, 8), spacing=4))

    def show_round(self, round_: Round) -> None:
        if round_ == self._round:
            return
        self._round = round_
        points = " · ".join(f"{point}\xa0{text}" for point, text in sorted(round_.labels.items()))
        reasons = " · ".join(f"Alt+{key}\xa0{reason}" for key, reason in enumerate(round_.reasons[:9], 1))
        keys = "\n".join(filter(None, (points, reasons and f"Exclude: {reasons}")))
        for widget, text in ((self.criteria, round_.criteria), (self.keys, keys)):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.setVisible(bool(round_.criteria or keys))
