"""The sheet on which a round's outcomes are named, ordered and given quotas."""

from functools import partial

from PySide6.QtWidgets import QFrame, QSpinBox

from annotator.core.outcomes import Outcome
from annotator.core.verdicts import Decision
from annotator.core.wording import quoted
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import (
    Field,
    button,
    column,
    frame,
    icon_button,
    label,
    row,
    scrolling,
    tab_as_laid_out,
)
from annotator.ui.widgets.dropdown import Dropdown

_SUGGESTED = Outcome("Oral", Decision.INCLUDE), Outcome("Poster", Decision.INCLUDE), Outcome("Reject", Decision.EXCLUDE)
_HINT = (
    "Going over a quota is pointed out, and allowed. A renamed outcome keeps its papers, and they follow what it "
    "counts as. If you remove one, its papers keep their decision."
)
_NO_QUOTA = -1
_WORD_WIDTH, _QUOTA_WIDTH, _BUTTONS_WIDTH, _LIST_HEIGHT = 100, 92, 62, 200


class _Line(QFrame):
    def __init__(self, sheet: "_OutcomesSheet", services: Services, outcome: Outcome) -> None:
        super().__init__()
        overview, self.id = services.session.overview, outcome.id
        self.name, self._word = Field("Outcome", "Such as Poster"), Dropdown("Counts as")
        self.name.setText(outcome.name)
        self._word.offer(overview.purpose.words.to_decide, outcome.counts_as)
        self._quota = QSpinBox(minimum=_NO_QUOTA, maximum=99_999)
        self._quota.setSpecialValueText("No limit")
        self._quota.setValue(_NO_QUOTA if outcome.quota is None else outcome.quota)
        self._quota.setAccessibleName("Quota")
        self._quota.lineEdit().textEdited.connect(self._clear_if_empty)
        self._quota.lineEdit().cursorPositionChanged.connect(self._select_no_limit)
        up = icon_button(services.theme, "arrow-up", "Move it up", partial(sheet.move_up, self))
        remove = icon_button(services.theme, "trash", "Remove the outcome", partial(sheet.remove, self))
        for control, width in ((self._word, _WORD_WIDTH), (self._quota, _QUOTA_WIDTH)):
            control.setFixedWidth(width)
        buttons = frame(row(up, remove, spacing=2))
        buttons.setFixedWidth(_BUTTONS_WIDTH)
        self.setLayout(row(self.name, self._word, self._quota, buttons))

    @property
    def outcome(self) -> Outcome:
        self._quota.interpretText()
        quota = self._quota.value()
        return Outcome(self.name.text(), self._word.value, None if quota == _NO_QUOTA else quota, self.id)

    def _select_no_limit(self) -> None:
        """A digit is then typed over those words, and not refused among them."""
        if self._quota.text() == self._quota.specialValueText() and not self._quota.lineEdit().hasSelectedText():
            self._quota.lineEdit().selectAll()

    def _clear_if_empty(self, text: str) -> None:
        if not text.strip():
            self._quota.setValue(_NO_QUOTA)
            self._quota.selectAll()


class _OutcomesSheet:
    def __init__(self, services: Services) -> None:
        self._services, dialogs, round_ = services, services.dialogs, services.session.overview.round
        self._lines: list[_Line] = []
        self._list = column(None)
        self._area = scrolling(frame(self._list), "Outcomes")
        self._area.setFixedHeight(_LIST_HEIGHT)
        titles = [label(title, "section") for title in ("Name", "Counts as", "Quota")]
        titles[1].setFixedWidth(_WORD_WIDTH)
        titles[2].setFixedWidth(_QUOTA_WIDTH + _BUTTONS_WIDTH + 8)
        add = button("Add an outcome", lambda: self._add(Outcome("", Decision.INCLUDE)).name.setFocus())
        save = button("Save", dialogs.closing(self._save), "primary", name="Save the outcomes")
        content = column(
            label(f"Outcomes of {quoted(round_.name)}", "subtitle", wrap=True),
            label(_HINT, "muted", wrap=True),
            row(*titles),
            self._area,
            row(add, None, button("Cancel", dialogs.dismiss), save),
        )
        for outcome in round_.outcomes or _SUGGESTED:
            self._add(outcome)
        dialogs.open("Outcomes", content, self._lines[0].name, default=save)
        self._order_tabs()

    def move_up(self, line: _Line) -> None:
        if at := self._lines.index(line):
            self._lines.insert(at - 1, self._lines.pop(at))
            self._list.insertWidget(at - 1, line)
            self._order_tabs()

    def remove(self, line: _Line) -> None:
        self._lines.remove(line)
        self._list.removeWidget(line)
        line.hide()
        line.deleteLater()

    def _add(self, outcome: Outcome) -> _Line:
        line = _Line(self, self._services, outcome)
        self._list.insertWidget(len(self._lines), line)
        self._lines.append(line)
        if self._area.isVisible():
            line.show()
            self._order_tabs()
            self._area.ensureWidgetVisible(line)
        return line

    def _order_tabs(self) -> None:
        tab_as_laid_out(self._list)

    def _save(self) -> None:
        """A new line that was left empty is no mistake."""
        outcomes = [line.outcome for line in self._lines if line.id or line.name.text().strip()]
        self._services.session.edit(partial(self._services.project.outcomes.set, outcomes))


def ask_outcomes(services: Services) -> None:
    if why_fixed := services.session.overview.why_round_is_fixed:
        services.notices.warn(why_fixed)
    else:
        _OutcomesSheet(services)
