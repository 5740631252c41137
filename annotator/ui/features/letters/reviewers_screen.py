"""The screens with the invitation to reviewers, and with their reminder."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from annotator.core.letters import usual
from annotator.core.letters.drafts import Draft
from annotator.core.letters.templates import Template
from annotator.core.wording import count, first_few
from annotator.project import letter_jobs
from annotator.project.letters.to_reviewers import Circular, Recipient
from annotator.ui.features.letters.mail_screen import MailScreen
from annotator.ui.features.letters.places import REMINDERS
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import Field, Item, button, row
from annotator.ui.widgets.dropdown import Dropdown

_MOST_NAMED = 6
_FILES = {
    "": "What each got last time, or else a page",
    ".html": "A page, for any browser",
    ".xlsx": "A workbook",
    ".annot": "A project, for Annotator",
}
_WITH_A_SERVER = {
    "": "What each got last time, or else an invitation",
    usual.SERVER: "An invitation to the server",
}
_NOT_OPEN = "This round is not open on the server, so nothing was written. Open it first, then write the drafts."
_ASKING = {usual.BIDS: "bids", usual.REVIEWS: "reviews", usual.DISCUSSION: "discussion"}


class ReviewerMailScreen(MailScreen[Circular]):
    def __init__(self, services: Services, key: str) -> None:
        super().__init__(services, key)
        self._reminds = key == REMINDERS
        self._people: list[Recipient] = []
        self._deadline = Field("Deadline", "Such as 2027-03-04")
        self._deadline.editingFinished.connect(self.save_typing)
        self._file = Dropdown("Attached file", self._show_preview)
        self._file.offer(_FILES, "")
        self._pdfs = QCheckBox("With PDFs")
        self._pdfs.setAccessibleName("With the PDFs of their papers inside")
        self._team = button("Reviewers", partial(services.actions.run, "team"), name="Go to the reviewers")
        rows: dict[str, Item] = {"Deadline": self._deadline}
        if self._reminds:
            self._file.setParent(self)
            self._file.hide()
        else:
            rows["Attach"] = attached = row(self._file, self._pdfs)
            attached.setStretch(0, 1)
        self._arrange([], rows, [self._team])

    def save_typing(self) -> None:
        super().save_typing()
        if self._deadline.isModified():
            self._deadline.setModified(False)
            self._session.edit(partial(self._session.project.rounds.change, deadline=self._deadline.text()))

    def _read(self) -> Circular:
        mail = self._session.project.reviewer_mail
        return mail.reminder() if self._reminds else mail.invitation()

    def _take(self, read: Circular) -> None:
        if read.key != self._template_key:
            self.save_typing()
        self._people = people = list(read.recipients)
        if not self._deadline.isModified():
            self._deadline.setText(read.settings.view.settings.deadline)
        self._deadline.setReadOnly(bool(self._session.overview.why_round_is_fixed))
        without = [own.title for own in people if not own.to]
        warnings = [f"Without an address: {first_few(without, _MOST_NAMED)}."] if without else []
        if not self._reminds:
            has_server = self._session.overview.has_server
            choices = _FILES | _WITH_A_SERVER if has_server else _FILES
            self._file.offer(choices, self._file.value if self._file.value in choices else "")
            if has_server:
                warnings.append("An invitation to the server holds a password. Send each draft to its person alone.")
        self._team.setVisible(bool(without))
        self._pdfs.setHidden(self._reminds or not self._session.project.attachments.files.extent()[0])
        self._show_state(self._describe(read), warnings, can_write=bool(people))
        titles: dict[int | None, str] = {at: f"{own.title}  ·  {own.values['count']}" for at, own in enumerate(people)}
        self._show_template(read.settings, read.key, titles or {None: "Nobody"})

    def _describe(self, circular: Circular) -> str:
        people = count(len(circular.recipients), self._session.overview.purpose.words.person)
        if self._reminds:
            return (
                f"{people} with work left: a draft for each. Nothing is sent."
                if circular.recipients
                else "Nobody is behind."
            )
        if not circular.recipients:
            return "Invitations appear here once you have added reviewers."
        asks = f"It asks {people} for {_ASKING[circular.key]}"
        if any((self._file.value or own.last_suffix) == usual.SERVER for own in circular.recipients):
            return f"{asks}, unless their access was revoked. New ones get their invitation attached. Nothing is sent."
        return f"{asks}, each with their own file attached. Nothing is sent."

    def _draft(self, recipient: int, template: Template, sender: str) -> Draft:
        return self._people[recipient].draft(template, sender, self._file.value)

    def _would_open_round(self) -> bool:
        """Drafts that invite to the server open the round there, which the chair must have been asked about."""
        if self._reminds or all((self._file.value or own.last_suffix) != usual.SERVER for own in self._people):
            return False
        state = self._session.project.server.state()
        return state is not None and (state.awaits_opening or not state.round)

    def _start_writing(self, folder: Path) -> None:
        if self._would_open_round():
            open_round = partial(self._services.actions.run, "open-round")
            self._services.notices.tell(_NOT_OPEN, [("Open this round to reviewers…", open_round)], trouble=True)
            return
        invite = partial(letter_jobs.invitations, folder, self._file.value, self._pdfs.isChecked())
        self._services.jobs.run(partial(letter_jobs.reminders, folder) if self._reminds else invite, self._tell_written)
