"""What the screens that draft mail share: a template that is edited beside a preview of one message."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFormLayout, QPlainTextEdit, QWidget

from annotator.core.errors import AnnotatorError
from annotator.core.letters.drafts import Draft
from annotator.core.letters.templates import Template
from annotator.core.purposes import Purpose
from annotator.project.letters.stationery import MailSettings
from annotator.project.letters.to_authors import WrittenLetters
from annotator.project.letters.to_reviewers import WrittenDrafts
from annotator.ui.features.letters.places import INVITATIONS, LETTERS, REMINDERS
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import (
    Field,
    Item,
    TextBox,
    button,
    column,
    frame,
    label,
    row,
    scrolling,
    tab_as_laid_out,
)
from annotator.ui.widgets.dropdown import Dropdown
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.screen import Screen

T = TypeVar("T")
_TABS = {INVITATIONS: "Invitations", REMINDERS: "Reminders", LETTERS: "To authors"}
_NARROWEST_SIDE_BY_SIDE = 820
_TALLEST = 16_777_215  # Qt's word for no limit


class MailScreen(Screen, Generic[T]):
    """`T` is what a subclass reads from the project. What is typed is stored on leaving its field."""

    def __init__(self, services: Services, key: str) -> None:
        super().__init__()
        self._services, self._session, self._key = services, services.session, key
        self._settings: MailSettings | None = None
        self._template_key = ""
        self._last_folder = ""
        self._reader, self._reads = "", 0
        self.event_name, self._sender = Field("Event"), Field("From", "Your mail program’s own address")
        self.subject, self.body = Field("Subject"), TextBox("Text of the template", "", 6)
        self.body.setMaximumHeight(_TALLEST)
        self._recipients = Dropdown("Preview of", self._show_preview)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        self.preview.setMinimumHeight(200)
        self.preview.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.mistake, self.state = label(role="mistake", wrap=True), label(role="muted", wrap=True)
        self.warning = label(role="warning", wrap=True)
        self._insert = button("Insert a placeholder…", self._ask_placeholder, "link")
        self._reset = button("Use the usual text", self._use_usual, "link")
        self._write = button("Write the drafts…", self._ask_folder, "primary")
        self._tabs = Choices(services.theme)
        self._tabs.picked.connect(lambda picked: services.navigation.show_screen(picked or key))
        for field in (self.event_name, self._sender, self.subject, self.body):
            field.editingFinished.connect(self.save_typing)
        for changed in (self.subject.textChanged, self.body.textChanged):
            changed.connect(self._show_preview)
        self._session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        is_committee = self._session.overview.purpose is Purpose.COMMITTEE
        tabs = [Choice(key, title, title) for key, title in _TABS.items() if is_committee or key != LETTERS]
        self._tabs.offer(tabs)
        self._tabs.setFixedWidth(110 * len(tabs))
        self._tabs.show_value(self._key)
        self._forget()
        self._fetch()

    def save_typing(self) -> None:
        stationery, edit = self._session.project.stationery, self._session.edit
        for name, field in (("event", self.event_name), ("sender", self._sender)):
            if field.isModified():
                field.setModified(False)
                edit(partial(stationery.change, **{name: field.text()}))
        if self._template_key and (self.body.take_change() is not None or self.subject.isModified()):
            self.subject.setModified(False)
            edit(partial(stationery.keep_template, self._template_key, self._typed, checked=False), self._fetch)
            self._reads += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _NARROWEST_SIDE_BY_SIDE
        self._sides.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)

    # A subclass gives these.

    def _read(self) -> T:
        """It runs on another thread."""
        raise NotImplementedError

    def _take(self, read: T) -> None:
        """It ends by calling `_show_template`."""
        raise NotImplementedError

    def _draft(self, recipient: int, template: Template, sender: str) -> Draft:
        raise NotImplementedError

    def _start_writing(self, folder: Path) -> None:
        raise NotImplementedError

    # And it uses these.

    def _arrange(self, controls: Sequence[QWidget], rows: Mapping[str, Item], steps: Sequence[QWidget] = ()) -> None:
        """`controls` stand in the toolbar, `rows` above the subject, and `steps` beside the warning."""
        form = QFormLayout(horizontalSpacing=12, verticalSpacing=6)
        for title, item in {"Event": self.event_name, "From": self._sender, **rows, "Subject": self.subject}.items():
            form.addRow(label(title), row(item))
        editor = column(form, self.body, self.mistake, row(self._insert, None, self._reset), spacing=6)
        editor.setStretch(1, 1)
        choice = row(label("Preview"), self._recipients)
        choice.setStretch(1, 1)
        self._sides = row(editor, column(choice, self.preview, spacing=6), spacing=16)
        self._sides.setStretch(0, 1)
        self._sides.setStretch(1, 1)
        warnings, closing = row(self.warning, *steps), row(self.state, self._write)
        warnings.setStretch(0, 1)
        closing.setStretch(0, 1)
        content = column(scrolling(frame(self._sides, "page"), "Template and preview"), warnings, closing, margins=14)
        content.setStretch(0, 1)
        self.lay_out("Letters", [self._tabs, *controls], content)
        tab_as_laid_out(self._sides)

    def _show_template(self, settings: MailSettings, key: str, recipients: Mapping[int | None, str]) -> None:
        """What is being typed stays, unless it is another template that is to be shown."""
        is_another, self._settings, self._template_key = key != self._template_key, settings, key
        template, is_fixed = settings.template(key), bool(self._session.overview.why_round_is_fixed)
        chosen = self._recipients.value if self._recipients.count() else None
        self._recipients.offer(recipients, chosen if chosen in recipients else next(iter(recipients)))
        texts: dict[Field | TextBox, str] = {self.event_name: settings.event, self._sender: settings.sender}
        texts |= {self.subject: template.subject, self.body: template.body}
        for field, text in texts.items():
            is_typed = field.isModified() and not (is_another and field in (self.subject, self.body))
            if not is_typed and field.text().strip() != text:
                field.setText(text)
                if isinstance(field, Field):
                    field.setCursorPosition(0)
            field.setReadOnly(is_fixed)
        self._insert.setEnabled(not is_fixed)
        self._show_preview()

    def _show_state(self, state: str, warnings: Sequence[str], *, can_write: bool) -> None:
        self.state.setText(state)
        self.warning.setText(" ".join(warnings))
        self.warning.setVisible(bool(warnings))
        self._write.setEnabled(can_write)

    def _show_preview(self, _: object = None) -> None:
        if (settings := self._settings) is None:
            return
        mistake = preview = ""
        try:
            template = settings.checked_template(self._template_key, self._typed)
        except AnnotatorError as error:
            mistake, preview = str(error), self.preview.toPlainText()
        else:
            preview = "" if self._recipients.value is None else self._previewed(template, settings.sender)
        self.mistake.setText(mistake)
        self.mistake.setVisible(bool(mistake))
        is_usual = settings.template(self._template_key, self._typed) == settings.fallback(self._template_key)
        self._reset.setEnabled(not (is_usual or self.body.isReadOnly()))
        place = self.preview.verticalScrollBar().value()
        self.preview.setPlainText(preview)
        self.preview.verticalScrollBar().setValue(place)

    def _tell_written(self, written: WrittenLetters | WrittenDrafts) -> None:
        news = [warning for warning in written.warnings if warning not in self.warning.text()]
        self._services.notices.tell_written(" ".join([written.message, *news]), written.folder)

    @property
    def _typed(self) -> str:
        return str(Template(self.subject.text(), self.body.text()))

    def _previewed(self, template: Template, sender: str) -> str:
        try:
            draft = self._draft(self._recipients.value, template, sender)
        except AnnotatorError as error:
            return str(error)
        return f"To: {', '.join(draft.to) or '(no address)'}\nSubject: {draft.subject}\n\n{draft.body}"

    def _forget(self) -> None:
        """The next to look may have a conflict of interest with the paper in the preview."""
        self._settings, self._reader = None, self._session.overview.you.name
        self.preview.clear()
        self._recipients.offer({None: ""}, None)

    def _fetch(self, _: object = None) -> None:
        """Only the latest read is shown, since an earlier one may lack what has just been typed."""

        def take(read: T) -> None:
            if self._reads == this_read:
                self._take(read)

        def fail(error: Exception) -> None:
            self._forget()
            self._show_state("", [str(error)], can_write=False)

        def read() -> None:
            if self._reads == this_read:
                self._session.reporter.run(self._read, take, fail, patience=0.1, quiet=True)

        self._reads = this_read = self._reads + 1
        if self._reader != self._session.overview.you.name:
            self._forget()
        if self.isVisible():
            self._session.writer.after_edits("show the letters", read)

    def _ask_placeholder(self) -> None:
        def insert(name: str) -> None:
            if field is self.subject:
                self.subject.insert(f"{{{name}}}")
            else:
                self.body.insertPlainText(f"{{{name}}}")
            field.setFocus()

        field = self.subject if self.subject.hasFocus() else self.body
        known = self._settings.placeholders(self._template_key) if self._settings else {}
        lines = [Line(meaning, partial(insert, name), f"{{{name}}}") for name, meaning in known.items()]
        self._services.dialogs.pick("Placeholders", "What to insert", lines)

    def _use_usual(self) -> None:
        self.save_typing()
        self._session.edit(partial(self._session.project.stationery.keep_template, self._template_key, None))

    def _ask_folder(self) -> None:
        def write(folder: Path) -> None:
            self._last_folder = str(folder)
            self._start_writing(folder)

        self._services.dialogs.files.ask_folder("Choose a folder for the drafts", write, self._last_folder)
