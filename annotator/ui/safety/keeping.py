"""Looks after an open project's file: backups, copies, damage, and a disk that refuses."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project import jobs, settings
from annotator.project.project import SUFFIX
from annotator.project.teamwork.backups import Backup
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.parts.notice import Notice
from annotator.ui.parts.tables import Table

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace

_FIRST_LOOK_MS, _LOOK_INTERVAL_MS = 10_000, 3_600_000
_SYNCED = (
    "This project lies in a synced folder. If two computers write to it, one’s work is lost or the file is damaged. "
    "Keep it on this computer, and exchange through that folder instead."
)


class Keeping(QObject):
    open_wanted = Signal(Path)
    rescue_wanted = Signal()
    moved = Signal()

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__(workspace)
        self._w = workspace
        self._project = workspace.session.project
        self.unsaved = Notice()
        self._timer = QTimer(self, interval=_FIRST_LOOK_MS)
        self._timer.timeout.connect(self.look_after)
        self._timer.start()
        workspace.session.backlog.changed.connect(self._show_unsaved)
        workspace.session.failed.connect(self._on_failed)

    def stop(self) -> None:
        self._timer.stop()

    def look_after(self) -> None:
        """Checks the file, and makes the day's backup."""
        self._timer.setInterval(_LOOK_INTERVAL_MS)
        self._w.session.keeper.run(self._project.backups.verify)
        self._w.session.keeper.run(self._project.backups.make_daily)

    def warn_of_synced_folder(self) -> None:
        self._w.notice.tell(_SYNCED, [("Do that", self._leave_synced_folder)], trouble=True)

    def save_copy(self, *, clean: bool) -> None:
        w = self._w
        said = "with the current values and no history; it is a project of its own" if clean else "with everything"

        def save(path: Path) -> None:
            w.transfers.run(
                partial(jobs.save_copy, path, clean), lambda _: w.transfers.wrote(f"Saved {path}, {said}.", path)
            )

        self._ask_name("Save a clean copy" if clean else "Save a copy", "clean" if clean else "copy", save)

    def show_backups(self) -> None:
        def read() -> list[tuple[Backup | None, dict[str, int]]]:
            backups = self._project.backups
            return [(None, backups.contents()), *((backup, backup.contents()) for backup in backups.all())]

        self._w.session.reporter.run(read, self._list_backups, 0.2)

    def _list_backups(self, found: list[tuple[Backup | None, dict[str, int]]]) -> None:
        sheets, now = self._w.sheets, found[0][1]
        table = Table("List of backups", {"When": 170, "Why": 0, **{name.capitalize(): 120 for name in now}})
        cells = [
            [
                backup.time.astimezone().strftime("%d %b %Y, %H:%M") if backup else "Now",
                backup.occasion if backup else "this project",
                *(f"{n:,}" + f"  ({n - now[name]:+,})" * (n != now[name]) for name, n in counts.items()),
            ]
            for backup, counts in found
        ]
        table.show_rows(len(cells), cells.__getitem__)

        def restore() -> None:
            if backup := found[table.row][0]:
                sheets.dismiss()
                self._ask_name("Restore as", f"of {backup.time.astimezone():%Y-%m-%d}", partial(self._restore, backup))

        def back_up() -> None:
            self._w.session.keeper.run(partial(self._project.backups.make, "by hand"), lambda _: self.show_backups())

        go = button("Restore…", restore, "primary")
        go.setEnabled(False)
        table.selectionModel().currentChanged.connect(lambda: go.setEnabled(table.row > 0))
        table.go_to(1)
        hint = "One is made each day and before receiving. It is restored as a new file; this project stays as it is."
        buttons = row(button("Back up now", back_up), None, button("Close", sheets.dismiss), go)
        sheets.open(
            "Backups",
            column(label("Backups", "subtitle"), label(hint, "muted"), table, buttons),
            table,
            default=go,
            wide=True,
        )

    def _restore(self, backup: Backup, path: Path) -> None:
        self._w.session.keeper.run(partial(backup.restore, path), lambda _: self.open_wanted.emit(path))

    def _ask_name(self, title: str, ending: str, then: Callable[[Path], object]) -> None:
        name = f"{self._project.path.stem} {ending}{SUFFIX}"
        file_dialogs.ask_new_file(self._w.window(), title, name, "Annotator project", SUFFIX, then)

    def _on_failed(self, text: str) -> None:
        if self._project.damaged:
            self._w.notice.tell(
                f"{self._project.path.name} is damaged, so nothing more is written to it.",
                [("Rescue it…", self.rescue_wanted.emit)],
                trouble=True,
            )

    def _show_unsaved(self) -> None:
        backlog = self._w.session.backlog
        if not backlog.size:
            self.unsaved.hide()
            return
        text = f"Not saved: {count(backlog.size, 'edit')}, kept in this window and tried again. {backlog.cause}"
        elsewhere = partial(self._ask_name, "Go on in a copy", "copy", self._move)
        self.unsaved.say(text, [("Try now", backlog.retry), ("Save elsewhere…", elsewhere)], trouble=True)

    def _move(self, path: Path) -> bool:
        self._w.assistant.pause()
        session = self._w.session
        self._w.transfers.jobs.stop()
        session.finish()
        try:
            self._project.backups.move_to(path)
        except AnnotatorError as error:
            session.failed.emit(str(error))
            return False
        self.moved.emit()
        session.backlog.retry()
        return True

    def _leave_synced_folder(self) -> None:
        old = self._project.path
        path = settings.unused_project(old.stem)
        if self._move(path):
            folder = old.with_name(f"{old.stem} exchange")
            self._w.folder.exchange(folder)
            self._w.notice.tell(f"You now work in {path}. Others join through {folder}; {old.name} is no longer used.")
