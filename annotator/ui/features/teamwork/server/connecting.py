"""The sheet that takes a server's address, tests it, and connects the project to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame
from shiboken6 import isValid

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.core.serving import Opens, Trial
from annotator.core.wording import quoted
from annotator.project import jobs
from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.ui.features.teamwork.server.link import ServerLink
from annotator.ui.features.teamwork.server.parts import Activity, say
from annotator.ui.widgets.controls import Field, button, column, label, row

_EXPLANATION = (
    "With a PostgreSQL database, nobody sends files back and forth. Everyone keeps a copy that works offline, and gets "
    "only what they may see. Paste the address of an empty database, as its host gives it."
)
_AGAIN = "Paste the database’s address with its password. A co-chair opens their invitation again instead."
_PASSWORD = "The password is kept on this computer, and never in the project."


class ConnectSheet(QFrame):
    """The address holds a password, so it goes nowhere but to the project layer. `then` follows a connection."""

    def __init__(self, link: ServerLink, then: Callable[[], object]) -> None:
        super().__init__()
        self._link, self._then = link, then
        dialogs = link.services.dialogs
        self._is_again = link.services.project.syncing.has_server
        # What testing the address in the field has shown.
        self._trial: Trial | None = None
        self._address = Field("Address of the server", "postgresql://name:password@host/database")
        self._shows = QCheckBox("Show")
        self._shows.setAccessibleName("Show the address")
        self._findings, self._offer = label(wrap=True), label(wrap=True)
        self._place, self._offer_title = label(role="strong", wrap=True), label(role="strong")
        self._warnings = label(role="warning", wrap=True)
        self._go = button("Test", self._go_on, "primary")
        title = "The server’s address" if self._is_again else "Connect to a server"
        self.setLayout(
            column(
                label(title, "subtitle"),
                label(f"{_AGAIN if self._is_again else _EXPLANATION} {_PASSWORD}", "muted", wrap=True),
                row(self._address, self._shows),
                column(self._place, self._findings, spacing=2),
                self._warnings,
                column(self._offer_title, self._offer, spacing=2),
                Activity(link),
            )
        )
        self._address.textChanged.connect(self._forget_trial)
        self._shows.toggled.connect(self._show_address)
        link.changed.connect(self._enable)
        self._show_address(False)
        self._forget_trial()
        join = dialogs.closing(partial(link.services.actions.run, "join-invitation"))
        buttons = row(button("I have an invitation…", join, "link"), None, button("Cancel", dialogs.go_back), self._go)
        dialogs.open(title, column(self, 4, buttons), self._address, default=self._go)

    def _show_address(self, shows: bool) -> None:
        self._address.setEchoMode(Field.EchoMode.Normal if shows else Field.EchoMode.Password)

    def _enable(self) -> None:
        self._address.setReadOnly(self._link.is_busy)
        self._go.setEnabled(bool(self._address.text().strip()) and not self._link.is_busy)

    def _forget_trial(self) -> None:
        self._show_trial(None)

    def _show_trial(self, trial: Trial | None, failure: str = "") -> None:
        self._trial = trial
        warnings = list(trial.warnings) if trial else [failure]
        if trial and (folder := self._link.services.project.syncing.folder):
            warnings.append(f"This copy will no longer exchange through {folder}.")
        say(self._place, f"Tested: {trial.place}" if trial else "")
        say(self._findings, " ".join(trial.findings) if trial else "")
        say(self._warnings, " ".join(warnings))
        say(self._offer_title, "What connecting does" if trial else "")
        say(self._offer, self._what_connecting_does(trial) if trial else "")
        self._go.setText("Connect" if trial else "Test")
        self._go.setAccessibleName(self._go.text())
        self._enable()

    def _opens_round(self, trial: Trial) -> bool:
        """Only a first connection does. Later the chair is asked."""
        return trial.sets_up and not self._is_again

    def _what_connecting_does(self, trial: Trial) -> str:
        if not self._opens_round(trial):
            return "It exchanges, and opens no round to reviewers."
        prospect = self._link.server.prospect()
        advice = " To give each only some, assign the papers before you invite anybody." * prospect.to_everyone
        opens = f"It uploads the project, without private notes, and opens the round {quoted(prospect.round)}."
        return f"{opens} {prospect}{advice} {prospect.caveat}".strip()

    def _go_on(self) -> None:
        link, address = self._link, self._address.text().strip()
        self._shows.setChecked(False)
        self._address.setFocus()
        if self._trial is None:
            self._forget_trial()
            link.run("Testing", partial(link.server.try_out, address), self._take_trial, self._fail, place=address)
        else:
            opens = Opens.ALWAYS if self._opens_round(self._trial) else Opens.NEVER
            link.run_job(partial(jobs.exchange, address, opens), self._conclude, self._fail)

    def _is_open(self) -> bool:
        return isValid(self) and self.isVisible()

    def _take_trial(self, trial: Trial) -> None:
        if self._is_open():
            self._show_trial(trial)

    def _fail(self, error: Exception) -> None:
        if self._is_open() and isinstance(error, AnnotatorError):
            self._show_trial(None, "" if isinstance(error, CancelledError) else str(error))

    def _conclude(self, report: ExchangeReport) -> None:
        self._link.succeed(report)
        if self._is_open():
            self._address.clear()
            self._then()
        else:
            show = partial(self._link.services.actions.run, "server")
            self._link.services.notices.tell("This project is connected to the server.", [("Server…", show)])
