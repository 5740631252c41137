"""The screen that lists the steps of a reading group, a review or a committee, and shows which is next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from annotator.core.purposes import Purpose
from annotator.ui.features.purposes.steps import Step, next_step, steps_of
from annotator.ui.services.services import Services
from annotator.ui.widgets import icons
from annotator.ui.widgets.controls import button, column, empty, frame, label, row, tab_as_laid_out
from annotator.ui.widgets.flow_layout import FlowLayout
from annotator.ui.widgets.screen import Screen, centred


class StepsScreen(Screen):
    is_a_hub = True

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self.steps: Sequence[Step] = ()
        self._lines = column(spacing=0)
        self._others = {
            purpose: button(purpose.words.title, partial(services.actions.run, f"start-{purpose}"), "link")
            for purpose in Purpose
        }
        change = FlowLayout(label("Use this project instead for", "muted"), *self._others.values(), spacing=2)
        self._page = column(self._lines, 8, change, None)
        self.lay_out("", [], centred(self._page, "Steps", 820))
        services.session.overview_changed.connect(self._show)
        services.theme.changed.connect(self.open)

    def open(self) -> None:
        self.steps = ()
        self._show()

    def _show(self) -> None:
        overview = self._services.session.overview
        if not self.isVisible() or (steps := steps_of(overview)) == self.steps:
            return
        self.steps = steps
        self.title.setText(overview.purpose.words.title)
        for purpose, link in self._others.items():
            link.setVisible(purpose is not overview.purpose)
        empty(self._lines)
        for at, step in enumerate(steps):
            self._lines.addWidget(self._line(at + 1, step, is_next=at == next_step(steps)))
        tab_as_laid_out(self._page)

    def _line(self, number: int, step: Step, *, is_next: bool) -> QFrame:
        icon, colour = (
            ("check-circle-fill", "include") if step.is_done else ("circle", "accent" if is_next else "faint")
        )
        mark = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        mark.setPixmap(icons.pixmap(icon, self._services.theme[colour].name(), 22))
        mark.setAccessibleName("Done" if step.is_done else "Next" if is_next else "To do")
        title = label(f"{number}. {step.title}{' (optional)' if step.is_optional else ''}", "strong")
        words = column(title, label(step.text, "muted", wrap=True), spacing=2)
        buttons = [
            button(text, partial(self._services.actions.run, action), "primary" if is_next and not at else "")
            for at, (text, action) in enumerate(step.ways)
        ]
        line = row(mark, words, *buttons, margins=(12, 10, 12, 10), spacing=10)
        line.setStretch(1, 1)
        return frame(line, "next" if is_next else "step")
