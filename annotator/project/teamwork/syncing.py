"""Teamwork through a shared folder: taking in what is new there, and adding what it lacks."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.context import Subject
from annotator.project.teamwork import travelling_pdfs
from annotator.project.teamwork.deliveries import (
    ExchangeReport,
    count_off_scale,
    describe_arrival,
    finish_merge,
    late_ratings,
    warnings_after,
)
from annotator.project.teamwork.shared_folder import SeenFile, SharedFolder, digests_of
from annotator.store import local, location, new_files
from annotator.store.exchange import positions, selecting
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.reads import rounds, totals


@dataclass(frozen=True, slots=True)
class _Position:
    """The folder has everything up to the fact with this number, and these sources. `files` have been read."""

    fact: int = 0
    sources: list[str] = field(default_factory=list)
    files: dict[str, SeenFile] = field(default_factory=dict)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "_Position":
        files = {name: SeenFile(*parts) for name, parts in stored.get("files", {}).items()}
        return cls(stored.get("fact", 0), stored.get("sources", []), files)


class Syncing(Subject):
    @property
    def folder(self) -> Path | None:
        """The one that this copy exchanges through."""
        with self._context.database.single() as connection:
            stored = local.get(connection, "folder")
        return Path(stored) if stored else None

    @property
    def lies_in_synced_folder(self) -> bool:
        return location.is_synced(self._context.database.path)

    def stop(self) -> None:
        with self._context.database.write() as connection:
            local.forget(connection, "folder")

    def sync(self, folder: str | Path) -> ExchangeReport:
        """Takes in what is new there, adds what it lacks, and remembers the folder. This is no step to undo."""
        path, remembered = Path(folder).absolute(), self.folder
        with self._context.database.single() as connection:
            if local.get(connection, "for"):
                raise AnnotatorError(
                    "This copy holds one reviewer’s part; send it back as a file, or join the folder anew."
                )
            stored, token = positions.read(connection)
        position = _Position.from_json(stored if path == remembered else {})
        if path != remembered:
            with suppress(OSError):
                path.mkdir(exist_ok=True)
        shared = SharedFolder(path, position.files)
        if not digests_of(position.files) <= digests_of(shared.files):  # one has gone, and what it held is unknown
            position, shared = _Position(), SharedFolder(path, {})
        ours = shared.bundles_of(self._context.id)
        if shared.bundles and not ours and path != remembered:
            raise AnnotatorError(
                f"The folder {path} belongs to another project; choose an empty one, or join that project."
            )
        report, taken = self._take(ours, shared)
        if remembered not in (None, path) and not shared.files:
            report = replace(
                report, warnings=[f"This starts a new shared folder; the team may still use {remembered}."]
            )
        sent, position = self._publish(shared, taken, position)
        if position != _Position.from_json(stored) or path != self.folder:
            with self._context.database.write() as connection:
                positions.keep(connection, asdict(position), token)
                local.put(connection, "folder", str(path))
        return replace(report, sent=sent, warnings=[*report.warnings, *travelling_pdfs.exchange(self._context, path)])

    def _take(self, bundles: dict[str, Bundle], shared: SharedFolder) -> tuple[ExchangeReport, list[Bundle]]:
        """Merges the bundles in. Also returns those that were not refused."""
        warnings = []
        if shared.arriving:
            skipped = count(len(shared.arriving), "file")
            warnings.append(f"Skipped {skipped} still arriving or damaged, such as {shared.arriving[0]}.")
        if foreign := sorted(shared.bundles.keys() - bundles.keys()):
            warnings.append(f"Skipped {count(len(foreign), 'file')} of another project, such as {foreign[0]}.")
        if not bundles:
            with self._context.reading() as (connection, view):
                return ExchangeReport((), totals.papers_in_conflict(connection, view), Changed(), warnings), []
        with self._context.database.write() as connection:
            merge, deliveries, taken = Merge(connection), [], []
            view, off_scale = self._context.view(connection), count_off_scale(connection)
            for name, bundle in bundles.items():
                try:
                    deliveries.append(describe_arrival(connection, name, bundle, merge.add(bundle)))
                    taken.append(bundle)
                except AlteredError as error:
                    warnings.append(f"Skipped {name}, which {error}.")
            changed = finish_merge(connection, view.you, merge, "Received from the shared folder")
            after = self._context.view(connection)
            warnings += warnings_after(connection, view, after, deliveries, off_scale)
            warnings += late_ratings(connection, view, merge)
            return ExchangeReport(deliveries, totals.papers_in_conflict(connection, after), changed, warnings), taken

    def _publish(self, shared: SharedFolder, taken: list[Bundle], position: _Position) -> tuple[int, _Position]:
        """Writes what the folder lacks. Returns how many facts that was, and the position after it."""
        facts_there = {fact.id for bundle in taken for fact in bundle.facts}
        sources_there = {*position.sources, *(id_ for bundle in taken for id_ in bundle.source_ids)}
        with self._context.database.read() as connection:
            recent = selecting.travelling_facts(connection, after=position.fact)
            new = [number for number, id_ in recent.items() if id_ not in facts_there]
            outgoing = selecting.for_folder(connection, new, sources_there)
        if new or outgoing.sources:
            shared.publish(outgoing)
        last_fact = max(recent, default=position.fact)
        return len(new), _Position(last_fact, sorted({*sources_there, *outgoing.source_ids}), shared.files)


def join(path: Path, folder: Path) -> int:
    """Makes a new copy from a shared folder alone, and returns how many facts it has.

    Stray and altered files are left out, as they are by every later exchange, which says so.
    """
    shared = SharedFolder(folder.absolute(), {})
    bundles = list(shared.bundles_of(_main_project(shared)).values())
    taken = []
    with new_files.creating(path, overwrite=False) as connection:
        local.put(connection, "project", bundles[0].project)
        local.put(connection, "folder", str(shared.path))
        merge = Merge(connection)
        for bundle in bundles:
            with suppress(AlteredError):
                merge.add(bundle)
                taken.append(bundle)
        if not merge.finish("", "Made this copy") or not rounds.settings_by_id(connection):
            raise AnnotatorError(f"The files in {folder} were altered; ask a member of the team for a copy instead.")
    return len({fact.id for bundle in taken for fact in bundle.facts})


def _main_project(shared: SharedFolder) -> str:
    """The id of the project that has the most files in the folder, and of several such, the most records."""
    sizes: dict[str, tuple[int, int]] = {}
    for bundle in shared.bundles.values():
        files, records = sizes.get(bundle.project, (0, 0))
        sizes[bundle.project] = files + 1, records + len(bundle.records)
    largest = [project for project, size in sizes.items() if size == max(sizes.values())]
    if len(largest) != 1:
        cause = "holds several projects" if largest else "holds no project yet"
        raise AnnotatorError(f"The folder {shared.path} {cause}; wait until it has arrived, or choose another.")
    return largest[0]
