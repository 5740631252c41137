"""The screen in which the round's form is built beside a preview. Changes are saved together, as one step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSplitter, QStackedWidget

from annotator.core import wording
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Origin
from annotator.project.fields.forms import Form
from annotator.ui.features.fields.defining.definition_editor import DefinitionEditor, type_title
from annotator.ui.features.fields.filling.form_view import FormView
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import button, column, frame, label, row, scrolling
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.screen import Screen

_NARROWEST_WITH_A_PREVIEW = 900
_DRAFT_DELAY_MS = 400
_IN_USE = "Renaming keeps them. Another scale, or removing their option, sets them aside, also in files that are out."
_NO_FORM = "A form asks each reviewer for more than a rating: scores with labels, choices, numbers, dates and prose."


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str


class FormScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._session = services, services.session
        self._stored, self._questions = Form(), list[FieldDefinition]()
        self._round, self._is_edited, self._is_listing = "", False, False
        self._answers_given: dict[str, int] = {}
        self._in_use = label(role="warning", wrap=True)
        self.list: LineList[_Line] = LineList("Questions", services.theme)
        self.editor, self.preview = DefinitionEditor(services.theme), FormView()
        self._rated, self._why_fixed = QCheckBox("Also ask for a rating"), label(role="warning", wrap=True)
        self._rated.setAccessibleName(self._rated.text())
        self._save = button("Save", self.save_typing, "primary")
        self._discard = button("Discard changes", self._discard_changes)
        self._adding = [button("Add a question", self._add), button("From a template…", self._ask_template)]
        self._blank, self._stack = Blank(services.theme), QStackedWidget()
        self._blank.advise(
            Advice("list-dashes", "This round has no form", _NO_FORM, "Start from a template…", self._ask_template)
        )
        self._stack.addWidget(self._create_panes())
        self._stack.addWidget(self._blank)
        self._stepped = self.list
        self._draft = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._draft.timeout.connect(self._keep_draft)
        self.lay_out("Form", [*self._adding, self._rated, self._discard, self._save], self._why_fixed, self._stack)
        self.list.selectionModel().currentChanged.connect(self._show_question)
        self.editor.edited.connect(self._take_edit)
        self._rated.clicked.connect(lambda: self._change(self._questions, self.list.row))
        self._session.overview_changed.connect(self._follow_project)

    def open(self) -> None:
        self._answers_given = self._services.project.forms.answers_given()
        self._follow_project()
        if not self._is_edited and (draft := self._services.project.forms.draft()):
            self._rated.setChecked(draft.asks_rating)
            self._change(draft.questions, 0)
            self._services.notices.show_status("These changes were not saved the last time.")
        self.list.setFocus()

    def save_typing(self) -> None:
        """A form that is refused stays as it was typed, to be corrected."""
        if not self._is_edited or self._round != self._session.overview.round.name:
            return
        form, kept = Form(tuple(self._questions), self._rated.isChecked()), {own.id for own in self._questions}
        removed = [question.id for question in self._stored.questions if question.id not in kept]
        self._is_edited = False

        def keep_editing(_: Exception) -> None:
            self._change(form.questions, self.list.row)

        self._session.edit(
            partial(self._services.project.forms.save, form, removed), lambda _: self._revert(), keep_editing
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._preview_pane.setVisible(self.width() >= _NARROWEST_WITH_A_PREVIEW)

    def _create_panes(self) -> QSplitter:
        moves = [button("Move up", partial(self._move, -1)), button("Move down", partial(self._move, 1))]
        remove = button("Remove", self._remove, name="Remove the question")
        self._settings = frame(
            column(self._in_use, self.editor, 8, row(*moves, None, remove), None, margins=16), "page"
        )
        previewed = frame(
            column(label("As reviewers will see it", "muted"), self.preview, None, margins=16), "scrolled"
        )
        self._preview_pane = frame(column(scrolling(previewed, "Preview")), "panel")
        panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        for pane in (self.list, scrolling(self._settings, "Settings of the question"), self._preview_pane):
            panes.addWidget(pane)
        panes.setSizes([240, 480, 440])
        return panes

    def _follow_project(self) -> None:
        """What is being edited stays, until the round is another."""
        overview = self._session.overview
        is_other = Form(tuple(overview.fields.form), overview.round.asks_rating) != self._stored
        if self.isVisible() and (overview.round.name != self._round or (is_other and not self._is_edited)):
            self._revert()
        self._show_controls()

    def _keep_draft(self) -> None:
        form = Form(tuple(self._questions), self._rated.isChecked())
        if self._is_edited and not (self._session.writer.backlog_size or self._services.project.read_only):
            self._session.writer.run(partial(self._services.project.forms.keep_draft, form))

    def _discard_changes(self) -> None:
        self._revert()
        self._session.writer.run(partial(self._services.project.forms.keep_draft, None))

    def _revert(self) -> None:
        overview = self._session.overview
        self._round, self._is_edited = overview.round.name, False
        self._stored = Form(tuple(overview.fields.form), overview.round.asks_rating)
        self._rated.setChecked(self._stored.asks_rating)
        self._questions = list(self._stored.questions)
        self._show_all(self.list.row)
        self._show_question()

    def _change(self, questions: Sequence[FieldDefinition], row: int) -> None:
        self._questions, self._is_edited = list(questions), True
        self._show_all(row)
        self._show_question()

    def _take_edit(self) -> None:
        self._questions[self.list.row], self._is_edited = self.editor.field, True
        self._show_all(self.list.row)

    def _show_all(self, row: int) -> None:
        self._is_listing = True
        self.list.show_lines([_line(question) for question in self._questions], row)
        self._is_listing = False
        self.preview.show_fields(self._questions)
        self._stack.setCurrentIndex(0 if self._questions else 1)
        if self._is_edited and not self._draft.isActive():
            self._draft.start()
        self._show_controls()
        self.moved.emit()

    def _show_controls(self) -> None:
        overview = self._session.overview
        self.title.setText(f"Form of {overview.round.name}" if len(overview.rounds) > 1 else "Form")
        self._why_fixed.setText(overview.why_round_is_fixed)
        self._why_fixed.setVisible(bool(overview.why_round_is_fixed))
        for control in (*self._adding, self._rated, self._settings, self._blank):
            control.setEnabled(not overview.why_round_is_fixed)
        self._rated.setVisible(bool(self._questions))
        for control in (self._save, self._discard):
            control.setVisible(self._is_edited)

    def _show_question(self) -> None:
        if self.has_rows and not self._is_listing:
            question = self._questions[self.list.row]
            given = self._answers_given.get(question.id, 0)
            self._in_use.setText(f"It has {wording.count(given, 'answer')}. {_IN_USE}")
            self._in_use.setVisible(bool(given))
            self.editor.show_field(question)
            self.preview.scroll_to(self.preview.boxes[self.list.row])

    def _add(self) -> None:
        """It follows the current question, in the same section."""
        at, taken = self.list.row + 1, {folded(question.name) for question in self._questions}
        name = next(own for own in (f"Question {n}" for n in count(len(taken) + 1)) if folded(own) not in taken)
        added = FieldDefinition(name, origin=Origin.FORM, section=self._questions[at - 1].section if at else "")
        self._change([*self._questions[:at], added, *self._questions[at:]], at)
        self.editor.name.setFocus()
        self.editor.name.selectAll()

    def _remove(self) -> None:
        at = self.list.row
        self._change([*self._questions[:at], *self._questions[at + 1 :]], at)

    def _move(self, step: int) -> None:
        questions, to = list(self._questions), max(0, min(self.list.row + step, len(self._questions) - 1))
        questions.insert(to, questions.pop(self.list.row))
        self._change(questions, to)

    def _ask_template(self) -> None:
        templates = self._services.project.forms.templates()
        lines = [
            Line(title, partial(self._take, form), f"{len(form.questions)} questions")
            for title, form in templates.items()
        ]
        self._services.dialogs.pick("Templates", "Add the questions of which form", lines)

    def _take(self, template: Form) -> None:
        """Its questions are added to those that are there, unless one has the same name."""
        if not self._questions:
            self._rated.setChecked(template.asks_rating)
        taken = {folded(question.name) for question in self._questions}
        added = [question for question in template.questions if folded(question.name) not in taken]
        self._change([*self._questions, *added], len(self._questions))


def _line(question: FieldDefinition) -> _Line:
    marks = [type_title(question), "required" * question.required, "confidential" * question.confidential]
    return _Line(question.name, " · ".join(filter(None, marks)))
