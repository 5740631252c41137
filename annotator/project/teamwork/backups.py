"""Copies of a project: automatic ones in the user's data folder, thinned with age, and those made by hand."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from annotator.core.errors import AnnotatorError, StorageError
from annotator.project import settings
from annotator.project.context import Subject
from annotator.store import facts, local, new_files, recognition, spare
from annotator.store.exchange import foreign
from annotator.store.reads import totals

_STAMP = "%Y-%m-%d %H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d{6}) (\d+) (.+)\.annot")
_NEWEST_KEPT = 5


@dataclass(frozen=True, slots=True)
class Backup:
    """`change` is the number of the last change in it."""

    path: Path
    time: datetime
    change: int
    occasion: str

    def contents(self) -> dict[str, int]:
        with foreign.opened(self.path) as connection:
            return totals.contents(connection)

    def restore(self, path: Path) -> None:
        """Restores it as a new file, so that nothing is lost by trying."""
        require_new(path)
        with foreign.opened(self.path) as connection:
            new_files.copy(connection, path)


def folder_of(project: Path) -> Path:
    """The folder is named by where the project lies, which is still known when it cannot be read."""
    where = hashlib.sha256(bytes(project.resolve())).hexdigest()[:12]
    return settings.data_folder() / "backups" / f"{project.stem[:40]} {where}"


def backups_of(project: Path) -> list[Backup]:
    """The newest comes first."""
    found = []
    for path in folder_of(project).glob("*.annot"):
        with suppress(ValueError):
            if parts := _NAME.fullmatch(path.name):
                found.append(
                    Backup(path, datetime.strptime(parts[1], _STAMP).replace(tzinfo=UTC), int(parts[2]), parts[3])
                )
    return sorted(found, key=lambda backup: (backup.time, backup.change), reverse=True)


def thinned_out(backups: Iterable[Backup], now: datetime) -> list[Backup]:
    """The backups to delete, given the newest first.

    The newest five are kept, and besides them one a day for two weeks, one a week for three months, then one a month.
    """
    periods, surplus = set(), []
    for at, backup in enumerate(backups):
        age = now - backup.time
        period = backup.time.strftime(_period_format(age))
        if period in periods and at >= _NEWEST_KEPT:
            surplus.append(backup)
        periods.add(period)
    return surplus


def _period_format(age: timedelta) -> str:
    if age < timedelta(days=14):
        return "%F"
    return "%G week %V" if age < timedelta(days=92) else "%Y-%m"


def require_new(path: Path) -> None:
    if path.suffix.lower() != ".annot":
        raise AnnotatorError(f"{path.name} does not end in .annot; give the copy a name that does.")
    with suppress(OSError):
        if path.exists():
            raise AnnotatorError(f"{path.name} exists already, and a project is never replaced; choose another name.")


class Backups(Subject):
    def all(self) -> list[Backup]:
        """The newest first, without those of another project that once lay here."""
        return [backup for backup in backups_of(self._context.database.path) if self._is_ours(backup)]

    def contents(self) -> dict[str, int]:
        """What the project holds now, to compare with what a backup holds."""
        with self._context.database.read() as connection:
            return totals.contents(connection)

    def make(self, occasion: str, *, even_if_unchanged: bool = False) -> None:
        """Makes a backup, unless the newest has every change."""
        project, now = self._context.database, datetime.now(UTC)
        with project.for_copying() as connection:
            change = facts.last_change(connection)
        earlier = backups_of(project.path)
        if not even_if_unchanged and earlier and earlier[0].change == change and self._is_ours(earlier[0]):
            return
        try:
            folder_of(project.path).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"The folder for backups cannot be made ({error.strerror}); make room.") from error
        with project.for_copying() as connection:
            name = f"{now.strftime(_STAMP)} {change} {occasion}.annot"
            new_files.copy(connection, folder_of(project.path) / name, with_pdfs=False)
        for backup in thinned_out(backups_of(project.path), now):
            with suppress(OSError):
                backup.path.unlink()

    def make_daily(self) -> None:
        """Makes a backup, unless one was made within a day. A clock that was wrong cannot put it off."""
        now = datetime.now(UTC)
        if not any(
            timedelta(0) <= now - backup.time < timedelta(1) for backup in backups_of(self._context.database.path)
        ):
            self.make("daily")

    def make_before_receiving(self) -> None:
        """A large project makes do with its daily one. Copying it takes longer than receiving, which can be undone."""
        with self._context.database.for_copying() as connection:
            is_small = spare.is_small(connection)
        if is_small:
            self.make("before receiving")
        else:
            self.make_daily()

    def verify(self) -> None:
        """A quick look for damage, after which a damaged file is no longer written to."""
        with self._context.database.read() as connection:
            recognition.require_sound(connection, self._context.database.path)

    def save_copy(self, path: str | Path) -> None:
        """Saves a copy with everything: history, undo steps and private notes."""
        require_new(Path(path))
        with self._context.database.for_copying() as connection:
            new_files.copy(connection, Path(path))

    def keep_spare(self) -> None:
        """Call it after changes, so that a small project can still be copied once its file has been overwritten."""
        self._context.database.keep_spare()

    @property
    def can_save_copy(self) -> bool:
        return self._context.database.can_be_copied

    def move_to(self, path: str | Path) -> None:
        """Goes on in a copy, where the project's own place cannot be written to. No other thread may be using it."""
        self.save_copy(path)
        self._context.database.relocate(Path(path))

    def _is_ours(self, backup: Backup) -> bool:
        with suppress(AnnotatorError), foreign.opened(backup.path) as connection:
            return bool(local.get(connection, "project") == self._context.id)
        return False
