"""Makes a sound project from a damaged one: its newest good backup, and whatever can still be read."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.library.inputs import Input
from annotator.project.project import Project
from annotator.project.references import login_name
from annotator.project.reviewing.rounds import start_first_round
from annotator.project.teamwork.backups import Backup, backups_of, require_new
from annotator.store import new_files, recognition
from annotator.store.exchange import foreign
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.salvaging import salvage
from annotator.store.reads import library


@dataclass(frozen=True, slots=True)
class RescueReport:
    """`later` counts the values that only the damaged file had."""

    path: Path
    backup: Backup | None
    later: int

    def __str__(self) -> str:
        read = f"{count(self.later, 'value')} that could still be read"
        if self.backup:
            content = f"the backup of {self.backup.time.astimezone():%d %b %Y, %H:%M}, and {read} besides"
        else:
            content = f"{read}; there was no backup"
        advice = "Some work may be missing: receive the team’s files again, or exchange through the shared folder."
        return f"{self.path.name} has {content}. {advice}"


def rescue(damaged: Path, path: Path) -> RescueReport:
    """`damaged` must not be open here, and is left as it is."""
    require_new(path)
    recognition.require_file(damaged)
    rest = salvage(damaged)
    backup, saved = _newest_good(damaged, rest.project)
    if saved is None and not rest.records:
        raise AnnotatorError(f"No paper can be read from {damaged.name}, and it has no backup here; ask for a copy.")
    known = {fact.id: fact for fact in saved.facts} if saved else {}
    slots = {fact.id: fact.slot for fact in (*rest.facts, *known.values())}
    later = [
        fact._replace(replaces=[old for old in fact.replaces if slots.get(old) == fact.slot])
        for fact in rest.facts
        if fact.id not in known
    ]
    rest.facts, rest.changes = [*known.values(), *later], [*(saved.changes if saved else ()), *rest.changes]
    with new_files.creating(path, overwrite=False) as connection:
        new_files.fill(connection, [saved, rest] if saved else [rest], {})
        start_first_round(connection, login_name())
    with Project.open(path) as project:
        _adopt_orphans(project, path)
    return RescueReport(path, backup, len(later))


def _newest_good(damaged: Path, project: str) -> tuple[Backup | None, Bundle | None]:
    for backup in backups_of(damaged):
        with suppress(AnnotatorError):
            bundle = foreign.read(backup.path, private=True)
            if project in ("", bundle.project):
                return backup, bundle
    return None, None


def _adopt_orphans(project: Project, path: Path) -> None:
    """Records whose source was lost become a source of their own."""
    with foreign.opened(path) as connection:
        orphans = library.records_without_source(connection)
    if data := "\n".join(json.dumps(asdict(record)) for record in orphans).encode():
        project.sources.import_inputs([Input("Rescued records", len(data), data)])
