"""The screen where a round is chosen, started and set up. What is typed is stored on leaving its field."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QWidget

from annotator.core.changes import Changed
from annotator.core.purposes import Purpose
from annotator.core.query import field_query
from annotator.core.rounds import Round
from annotator.core.wording import count
from annotator.ui.features.reviewing.rounds.starting import FULL_TEXTS, SCALES, ask_new_round
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, TextBox, button, column, empty, label, row, without_mnemonics
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.screen import Screen, centred

_MOST_LABELS = 12
_HIDING = "From everyone in this round, also in searches and exports, and with them the columns not shown on rows."
_FULL_TEXTS = "Lists the papers without a PDF, takes “not retrieved” as an answer, and requires one reason to exclude."
_BLIND = (
    "Nobody sees another’s ratings, answers, comments, tags or notes. Disputes can still be settled, paper by paper."
)


class RoundScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        session = services.session
        self._session = session
        self._rounds = rounds = session.project.rounds
        self._shown: Round | None = None
        self._which = Dropdown("Current round", session.use_round)
        self._which.setMinimumWidth(220)
        self.name = Field("Name of the round")
        self._papers = button("", self._show_papers, "link", name="The round’s papers")
        self._scale = Dropdown("Scale", lambda scale: self._change(partial(rounds.change, scale=scale)))
        self._notices = services.notices
        self._labels: dict[int, Field] = {}
        self._label_grid = QGridLayout()
        self._label_grid.setSpacing(8)
        self.criteria = TextBox("Criteria", "What to look for. Markdown works, and it is shown beside every paper.", 8)
        self.reasons = TextBox("Reasons for exclusion", "One to a line. Each becomes a button beside the paper.", 5)
        self._blind, self._masked = QCheckBox("Blind"), QCheckBox("Hide the authors")
        self._blind.clicked.connect(lambda on: self._change(partial(rounds.change, blind=on)))
        self._masked.clicked.connect(lambda on: self._change(partial(rounds.change, hides_authors=on)))
        self._full_text = QCheckBox(FULL_TEXTS)
        self._full_text.clicked.connect(lambda on: self._change(partial(rounds.change, full_text=on)))
        for box in (self._blind, self._masked, self._full_text):
            box.setAccessibleName(box.text())
        self._rows = form = QFormLayout(horizontalSpacing=16, verticalSpacing=8)
        form.addRow(label("Name"), self.name)
        form.addRow(label("Papers"), row(self._papers, None))
        form.addRow(label("Criteria"), self.criteria)
        form.addRow(label("Scale"), self._scale)
        form.addRow(label(""), self._label_grid)
        self._form = button("", partial(services.actions.run, "go-form"), "link", name="The round’s form")
        form.addRow(label("Form"), row(self._form, None))
        self._outcomes = button("", partial(services.actions.run, "outcomes"), "link", name="The round’s outcomes")
        self._outcomes_row = row(self._outcomes, None)
        form.addRow(label("Outcomes"), self._outcomes_row)
        self.deadline = Field("Deadline", "For the reviews, such as 2027-03-04")
        form.addRow(label("Deadline"), self.deadline)
        form.addRow(label("Reasons for\nexclusion"), self.reasons)
        form.addRow(self._full_text, label(_FULL_TEXTS, "muted", wrap=True))
        form.addRow(self._blind, label(_BLIND, "muted", wrap=True))
        form.addRow(self._masked, label(_HIDING, "muted", wrap=True))
        controls = [self._which, button("New round…", partial(ask_new_round, services))]
        self.why_fixed = label(role="warning", wrap=True)
        self.lay_out("Criteria", [*controls], centred(column(self.why_fixed, form, None), "Settings of the round", 780))
        for field in (self.name, self.criteria, self.deadline, self.reasons):
            field.editingFinished.connect(self.save_typing)
        session.overview_changed.connect(self._show)

    def open(self) -> None:
        self._shown = None
        self._show()
        self.criteria.setFocus()

    def save_typing(self) -> None:
        if self._shown is None:
            return
        edit, change = self._session.edit, self._rounds.change
        if self.name.isModified():
            self.name.setModified(False)
            edit(partial(self._rounds.rename, self.name.text()))
        if self.deadline.isModified():
            self.deadline.setModified(False)
            edit(partial(change, deadline=self.deadline.text()))
        if (criteria := self.criteria.take_change()) is not None:
            edit(partial(change, criteria=criteria))
        if (reasons := self.reasons.take_change()) is not None:
            edit(partial(change, reasons=reasons.splitlines()))
        if any(field.isModified() for field in self._labels.values()):
            for field in self._labels.values():
                field.setModified(False)
            edit(partial(change, labels={point: field.text() for point, field in self._labels.items()}))

    def _change(self, change: Callable[[], Changed]) -> None:
        """If it is refused, the controls go back to what is stored."""
        self.save_typing()
        self._session.edit(change, self._warn_of_files, lambda _: self._show_switches(self._session.overview.round))

    def _warn_of_files(self, _: Changed) -> None:
        if files_out := self._rounds.files_out():
            self._notices.warn(files_out)
        else:
            self._notices.dismiss()

    def _show_papers(self) -> None:
        self.papers_wanted.emit(field_query("round", self._session.overview.round.name))

    def _show(self) -> None:
        overview = self._session.overview
        if not self.isVisible():
            return
        round_, before = overview.round, self._shown
        self._which.offer({other.name: other.name for other in overview.rounds}, round_.name)
        self._which.setVisible(len(overview.rounds) > 1)
        size = count(overview.totals.in_round, "paper")
        if round_.follows_inclusions:
            size += ", and any that are included later"
        self._papers.setText(f"All {size}, and any that come later" if round_.whole else size)
        questions = len(overview.fields.form)
        self._form.setText(count(questions, "question") if questions else "Ask for more than a rating…")
        named = ", ".join(outcome.name for outcome in round_.outcomes)
        self._outcomes.setText(
            without_mnemonics(shorten(named, 70, placeholder="…")) or "Name outcomes such as Oral and Poster…"
        )
        self._rows.setRowVisible(self._outcomes_row, overview.purpose is Purpose.COMMITTEE or bool(round_.outcomes))
        self._rows.setRowVisible(self.deadline, overview.purpose.has_reviewers or bool(round_.deadline))
        self._shown = round_
        self._show_switches(round_)
        if before is None or before.scale != round_.scale:
            self._offer_labels(round_)
        texts: dict[Field | TextBox, str] = {self.name: round_.name, self.criteria: round_.criteria}
        texts |= {self.reasons: "\n".join(round_.reasons), self.deadline: round_.deadline}
        texts.update({field: round_.labels.get(point, "") for point, field in self._labels.items()})
        for field, text in texts.items():
            if not field.isModified() and field.text() != text:
                field.setText(text)
            field.setReadOnly(bool(overview.why_round_is_fixed))
        for switch in (self._scale, self._blind, self._masked, self._full_text):
            switch.setEnabled(not overview.why_round_is_fixed)
        self.why_fixed.setText(overview.why_round_is_fixed)
        self.why_fixed.setVisible(bool(overview.why_round_is_fixed))

    def _show_switches(self, round_: Round) -> None:
        self._scale.offer(SCALES, str(round_.scale))
        self._blind.setChecked(round_.blind)
        self._masked.setChecked(round_.hides_authors)
        self._full_text.setChecked(round_.full_text)
        self._rows.setRowVisible(self._full_text, round_.is_stage)

    def _offer_labels(self, round_: Round) -> None:
        self._labels, scale = {}, round_.scale
        empty(self._label_grid)
        previous: QWidget = self._scale
        for at, point in enumerate(() if scale.three_way or len(scale.points) > _MOST_LABELS else scale.points):
            self._labels[point] = field = Field(f"Label for {point}", f"What {point} means")
            field.editingFinished.connect(self.save_typing)
            line, side = divmod(at, 2)
            self._label_grid.addWidget(label(str(point), "strong"), line, 2 * side)
            self._label_grid.addWidget(field, line, 2 * side + 1)
            self.setTabOrder(previous, field)
            previous = field
