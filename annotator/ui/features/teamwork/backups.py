"""Makes the day's backup, lists and restores backups, and saves copies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from annotator.project import jobs
from annotator.project.project import SUFFIX
from annotator.project.teamwork.backups import Backup
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.tables import Table

_FIRST_CHECK_MS = 10_000
_CHECK_INTERVAL_MS = 3_600_000
_HINT = "One is made each day. It is restored as a new file, and this project stays as it is."


@dataclass(frozen=True, slots=True)
class _State:
    """How much a backup holds. Without a backup, it is how much the project holds now."""

    backup: Backup | None
    counts: Mapping[str, int]


def ask_copy_name(services: Services, title: str, ending: str, then: Callable[[Path], object]) -> None:
    """Proposes the project's name with this `ending`."""
    name = f"{services.project.path.stem} {ending}{SUFFIX}"
    services.dialogs.files.ask_new_file(title, name, "Annotator project", SUFFIX, then)


class Backups(QObject):
    def __init__(self, services: Services, worker: Worker) -> None:
        super().__init__(services)
        self._services = services
        self._backups = services.project.backups
        self._worker = worker
        self._checker = services.session.create_worker("checking")
        self._timer = QTimer(self, interval=_FIRST_CHECK_MS)
        self._timer.timeout.connect(self.verify_and_back_up)
        self._timer.start()

    def stop(self) -> None:
        """Closing does not wait for a check, which reads the whole file."""
        self._timer.stop()
        self._services.session.abandon_read(self._checker)

    def verify_and_back_up(self) -> None:
        self._timer.setInterval(_CHECK_INTERVAL_MS)
        self._checker.run(self._backups.verify, lambda _: self._worker.run(self._backups.make_daily))

    def ask_copy(self, *, clean: bool) -> None:
        contents = "with the current values and no history; it is a project of its own" if clean else "with everything"

        def save(path: Path) -> None:
            tell = partial(self._services.notices.tell_written, f"Saved {path}, {contents}.", path)
            self._services.jobs.run(partial(jobs.save_copy, path, clean), lambda _: tell())

        title, ending = ("Save a clean copy", "clean") if clean else ("Save a copy", "copy")
        ask_copy_name(self._services, title, ending, save)

    def show(self) -> None:
        self._services.session.reporter.run(self._read_states, self._open_sheet, patience=0.2)

    def _read_states(self) -> list[_State]:
        now = _State(None, self._backups.contents())
        return [now, *(_State(backup, backup.contents()) for backup in self._backups.all())]

    def _open_sheet(self, states: list[_State]) -> None:
        dialogs, now = self._services.dialogs, states[0]
        table = Table("List of backups", {"When": 170, "Why": 0, **{name.capitalize(): 120 for name in now.counts}})
        table.show_rows(len(states), lambda at: _cells(states[at], now))

        def ask_where() -> None:
            if backup := states[table.row].backup:
                dialogs.dismiss()
                ending = f"of {backup.time.astimezone():%Y-%m-%d}"
                ask_copy_name(self._services, "Restore as", ending, partial(self._restore, backup))

        def back_up() -> None:
            self._worker.run(partial(self._backups.make, "by hand"), lambda _: self.show())

        restore = button("Restore…", ask_where, "primary")
        restore.setEnabled(False)
        table.selectionModel().currentChanged.connect(lambda: restore.setEnabled(table.row > 0))
        table.go_to(1)
        buttons = row(button("Back up now", back_up), None, button("Close", dialogs.dismiss), restore)
        content = column(label("Backups", "subtitle"), label(_HINT, "muted"), table, buttons)
        dialogs.open("Backups", content, table, default=restore, wide=True)

    def _restore(self, backup: Backup, path: Path) -> None:
        self._worker.run(partial(backup.restore, path), lambda _: self._services.navigation.project_wanted.emit(path))


def _cells(state: _State, now: _State) -> list[str]:
    backup = state.backup
    cells = [f"{backup.time.astimezone():%d %b %Y, %H:%M}", backup.occasion] if backup else ["Now", "this project"]
    for name, number in state.counts.items():
        difference = number - now.counts[name]
        cells.append(f"{number:,}  ({difference:+,})" if difference else f"{number:,}")
    return cells
