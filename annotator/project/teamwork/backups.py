"""Copies of a project: automatic ones in the user's data folder, thinned with age, and those made by hand."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from annotator.core.errors import AnnotatorError, StorageError
from annotator.project import settings
from annotator.project.context import Subject
from annotator.store import database, facts, local
from annotator.store.derived.tables import State
from annotator.store.exchange import foreign
from annotator.store.files import replacing
from annotator.store.sql import Sql

_STAMP = "%Y-%m-%d %H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d{6}) (\d+) (.+)\.annot")
_NEWEST_KEPT = 5
_COUNTS = {
    "papers": f"SELECT count(*) FROM paper WHERE state = {State.LIBRARY}",
    "ratings": "SELECT count(*) FROM rating",
    "notes": "SELECT count(*) FROM note",
    "tags": "SELECT count(*) FROM tagging",
    "decisions": "SELECT count(*) FROM decision WHERE final",
}


@dataclass(frozen=True, slots=True)
class Backup:
    """`change` is the number of the last change in it."""

    path: Path
    time: datetime
    change: int
    occasion: str

    def contents(self) -> dict[str, int]:
        with foreign.opened(self.path) as sql:
            return _counted(sql)

    def restore(self, path: Path) -> None:
        """As a new file, so that nothing is lost by trying."""
        require_new(path)
        with foreign.opened(self.path) as sql:
            write_copy(sql, path)


def folder_of(project: Path) -> Path:
    """By where the project lies, which is still known when it cannot be read."""
    where = hashlib.sha256(bytes(project.resolve())).hexdigest()[:12]
    return settings.data_folder() / "backups" / f"{project.stem[:40]} {where}"


def backups_of(project: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in folder_of(project).glob("*.annot"):
        with suppress(ValueError):
            if parts := _NAME.fullmatch(path.name):
                found.append(
                    Backup(path, datetime.strptime(parts[1], _STAMP).replace(tzinfo=UTC), int(parts[2]), parts[3])
                )
    return sorted(found, key=lambda backup: (backup.time, backup.change), reverse=True)


def thinned_out(backups: Iterable[Backup], now: datetime) -> list[Backup]:
    """Of backups from the newest on, all but five, one a day for two weeks, a week for three months, then a month."""
    periods, surplus = set(), []
    for at, backup in enumerate(backups):
        age = now - backup.time
        period = backup.time.strftime("%F" if age < timedelta(14) else "%G week %V" if age < timedelta(92) else "%Y-%m")
        if period in periods and at >= _NEWEST_KEPT:
            surplus.append(backup)
        periods.add(period)
    return surplus


def require_new(path: Path) -> None:
    if path.suffix.lower() != ".annot":
        raise AnnotatorError(f"{path.name} does not end in .annot; give the copy a name that does.")
    with suppress(OSError):
        if path.exists():
            raise AnnotatorError(f"{path.name} exists already, and a project is never replaced; choose another name.")


def write_copy(sql: Sql, path: Path) -> None:
    """A damaged project gives no copy."""
    with replacing(path, overwrite=False) as temporary, closing(database.connect(temporary, "mode=rw")) as copy:
        sql.copy_to(copy)
        copy.value("PRAGMA journal_mode = delete")
        database.require_sound(copy, sql.path)


class Backups(Subject):
    def all(self) -> list[Backup]:
        """The newest first, without those of another project that once lay here."""
        return [backup for backup in backups_of(self._context.database.path) if self._is_ours(backup)]

    def contents(self) -> dict[str, int]:
        """Of the project now, to compare with a backup's."""
        with self._context.database.read() as sql:
            return _counted(sql)

    def make(self, occasion: str) -> None:
        """Unless the newest has every change."""
        project, now = self._context.database, datetime.now(UTC)
        change, earlier = facts.last_change(project.sql), backups_of(project.path)
        if earlier and earlier[0].change == change and self._is_ours(earlier[0]):
            return
        try:
            folder_of(project.path).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"The folder for backups cannot be made ({error.strerror}); make room.") from error
        with project.watching():
            write_copy(project.sql, folder_of(project.path) / f"{now.strftime(_STAMP)} {change} {occasion}.annot")
        for backup in thinned_out(backups_of(project.path), now):
            with suppress(OSError):
                backup.path.unlink()

    def make_daily(self) -> None:
        """Unless one was made within a day. A clock that was wrong cannot put it off."""
        now = datetime.now(UTC)
        if not any(
            timedelta(0) <= now - backup.time < timedelta(1) for backup in backups_of(self._context.database.path)
        ):
            self.make("daily")

    def verify(self) -> None:
        """A quick look for damage, after which a damaged file is no longer written to."""
        with self._context.database.read() as sql:
            database.require_sound(sql, self._context.database.path)

    def save_copy(self, path: str | Path) -> None:
        """With everything: history, undo steps and private notes."""
        require_new(Path(path))
        write_copy(self._context.database.sql, Path(path))

    def move_to(self, path: str | Path) -> None:
        """Goes on in a copy, where the project's own place cannot be written to. No other thread may be using it."""
        self.save_copy(path)
        self._context.database.relocate(Path(path))

    def _is_ours(self, backup: Backup) -> bool:
        with suppress(AnnotatorError), foreign.opened(backup.path) as sql:
            return bool(local.get(sql, "project") == self._context.id)
        return False


def _counted(sql: Sql) -> dict[str, int]:
    return {name: sql.value(statement) for name, statement in _COUNTS.items()}
