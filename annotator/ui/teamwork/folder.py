"""Keeps a project in step with its shared folder, in the background."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import AnnotatorError
from annotator.project.teamwork.exchange import ExchangeReport
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session

_INTERVAL_MS = 20_000
_EXPLANATION = (
    "Choose a folder that Dropbox, Syncthing, git or a network drive keeps in step. Everyone keeps a project of their "
    "own, and Annotator exchanges the changes through that folder, three times a minute. Whoever can read it can read "
    "everything except private notes. A newcomer chooses File > Join a shared folder."
)


class FolderExchange(QObject):
    # A few words on how it stands, and the details. Both are empty without a folder.
    state_changed = Signal(str, str)

    def __init__(self, session: Session, sheets: Sheets) -> None:
        super().__init__(session)
        self._session = session
        self._sheets = sheets
        self._syncing = session.project.syncing
        self._last = self._details = ""
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.exchange)
        self._timer.start()

    def exchange(self, folder: Path | None = None) -> None:
        """With a `folder`, starts to use that one."""
        session, is_new = self._session, folder is not None
        if session.project.read_only or session.project.damaged or (session.keeper.busy and not is_new):
            return

        def attempt() -> ExchangeReport | AnnotatorError | None:
            try:
                chosen = folder or self._syncing.folder
                return self._syncing.sync(chosen) if chosen else None
            except AnnotatorError as error:
                return error

        session.keeper.run(attempt, lambda outcome: self._conclude(outcome, is_new) if outcome else None)

    def stop(self) -> None:
        """After one last exchange, so that the work does not wait for the next start."""
        self._timer.stop()
        self._session.keeper.finish()
        self.exchange()
        self._session.keeper.finish()

    def show(self) -> None:
        sheets, folder = self._sheets, self._syncing.folder

        def choose() -> None:
            file_dialogs.ask_folder(sheets.window(), "The shared folder", self.exchange)

        def leave() -> None:
            self._session.keeper.run(self._syncing.stop, lambda _: self.state_changed.emit("", ""))

        content = column(label("Shared folder", "subtitle"), label(_EXPLANATION, "muted", wrap=True))
        go = button("Choose a folder…", sheets.closing(choose), "" if folder else "primary")
        buttons = row(None, button("Close", sheets.dismiss), go)
        if folder:
            content.addWidget(label(f"{folder}\n{self._details}", wrap=True))
            buttons.insertWidget(0, button("Stop using it", sheets.closing(leave), "link"))
            buttons.addWidget(go := button("Exchange now", sheets.closing(self.exchange), "primary"))
        content.addLayout(buttons)
        sheets.open("Shared folder", content, go, default=go)

    def _conclude(self, outcome: ExchangeReport | AnnotatorError, is_new: bool) -> None:
        if isinstance(outcome, AnnotatorError):
            self._details = str(outcome)
            if is_new:
                self._session.failed.emit(self._details)
            else:
                self.state_changed.emit(f"Not exchanged{f' since {self._last}' * bool(self._last)}", self._details)
            return
        self._last = datetime.now().strftime("%d %b, %H:%M")
        self._details = " ".join([f"Last exchanged on {self._last}.", *outcome.warnings])
        self.state_changed.emit(f"Exchanged at {self._last[-5:]}", self._details)
        if outcome.changed:
            self._session.notice_others()
