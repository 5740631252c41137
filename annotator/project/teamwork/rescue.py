"""Makes a sound project from a damaged one: its newest good backup, and whatever can still be read."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.context import login_name
from annotator.project.library.inputs import Input
from annotator.project.project import Project, found
from annotator.project.teamwork import copies
from annotator.project.teamwork.backups import Backup, backups_of, require_new
from annotator.store import database, records
from annotator.store.exchange import foreign, selecting
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.salvaging import salvaged


@dataclass(frozen=True, slots=True)
class RescueReport:
    """`later` counts the values that only the damaged file had."""

    path: Path
    backup: Backup | None
    later: int

    def __str__(self) -> str:
        read = f"{count(self.later, 'value')} that could still be read"
        when = self.backup and self.backup.time.astimezone().strftime("%d %b %Y, %H:%M")
        advice = " Some work may be missing: receive the team’s files again, or exchange through the shared folder."
        has = f"the backup of {when}, and {read} besides." if when else f"{read}; there was no backup."
        return f"{self.path.name} has {has}{advice}"


def rescue(damaged: Path, path: Path) -> RescueReport:
    """`damaged` must not be open here, and is left as it is."""
    require_new(path)
    database.require_file(damaged)
    rest = salvaged(damaged)
    backup, saved = _newest_good(damaged, rest.project)
    if saved is None and not rest.records:
        raise AnnotatorError(f"No paper can be read from {damaged.name}, and it has no backup here; ask for a copy.")
    known = {fact.id: fact for fact in saved.facts} if saved else {}
    slots = {fact.id: fact[2:6] for fact in rest.facts} | {id_: fact[2:6] for id_, fact in known.items()}
    later = [
        f._replace(replaces=[old for old in f.replaces if slots.get(old) == f[2:6]])
        for f in rest.facts
        if f.id not in known
    ]
    rest.facts, rest.changes = [*known.values(), *later], [*(saved.changes if saved else ()), *rest.changes]
    copies.build(
        path, [saved, rest] if saved else [rest], {}, overwrite=False, finish=lambda sql: found(sql, login_name())
    )
    with Project.open(path) as project:
        _adopt_orphans(project, path)
    return RescueReport(path, backup, len(later))


def _newest_good(damaged: Path, project: str) -> tuple[Backup | None, Bundle | None]:
    for backup in backups_of(damaged):
        with suppress(AnnotatorError), foreign.opened(backup.path) as sql:
            database.require_sound(sql, backup.path)
            bundle = selecting.everything(sql, private=True)
            if project in ("", bundle.project):
                return backup, bundle
    return None, None


def _adopt_orphans(project: Project, path: Path) -> None:
    """Records whose source was lost become a source of their own."""
    with foreign.opened(path) as sql:
        orphans = records.load(sql, sql.column("SELECT record FROM member WHERE NOT position"))
    if data := "\n".join(json.dumps(asdict(record)) for record in orphans.values()).encode():
        project.sources.import_inputs([Input("Rescued records", len(data), data)])
