"""Teamwork through a shared folder: taking in what is new there, and adding what it lacks."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.context import Subject
from annotator.project.teamwork.deliveries import ExchangeReport, describe_arrival, finish_merge
from annotator.project.teamwork.shared_folder import SeenFile, SharedFolder, digests_of
from annotator.store import local, location, new_files
from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import Bundle
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.reads import totals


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
        position = self._stored_position() if path == remembered else _Position()
        if path != remembered:
            with suppress(OSError):
                path.mkdir(exist_ok=True)
        shared = SharedFolder(path, position.files)
        if not digests_of(position.files) <= digests_of(shared.files):  # one has gone, and what it held is unknown
            position, shared = _Position(), SharedFolder(path, {})
        ours = {name: bundle for name, bundle in shared.bundles.items() if bundle.project == self._context.id}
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
        if position != self._stored_position() or path != self.folder:
            with self._context.database.write() as connection:
                local.put(connection, "exchanged", asdict(position))
                local.put(connection, "folder", str(path))
        return replace(report, sent=sent)

    def _stored_position(self) -> _Position:
        with self._context.database.single() as connection:
            return _Position.from_json(local.get(connection, "exchanged", {}))

    def _take(self, bundles: dict[str, Bundle], shared: SharedFolder) -> tuple[ExchangeReport, list[Bundle]]:
        """Merges the bundles in. Also returns those that were not refused."""
        warnings = []
        if shared.arriving:
            skipped = count(len(shared.arriving), "file")
            warnings.append(f"Skipped {skipped} still arriving or damaged, such as {shared.arriving[0]}.")
        if not bundles:
            with self._context.reading() as (connection, view):
                return ExchangeReport((), totals.papers_in_conflict(connection, view), Changed(), warnings), []
        with self._context.database.write() as connection:
            merge, deliveries, taken = Merge(connection), [], []
            for name, bundle in bundles.items():
                try:
                    deliveries.append(describe_arrival(connection, name, bundle, merge.add(bundle)))
                    taken.append(bundle)
                except AlteredError as error:
                    warnings.append(f"Skipped {name}, which {error}.")
            you = self._context.view(connection).you
            changed = finish_merge(connection, you, merge, "Received from the shared folder")
            conflicts = totals.papers_in_conflict(connection, self._context.view(connection))
            return ExchangeReport(deliveries, conflicts, changed, warnings), taken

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
    """Makes a new copy from a shared folder alone, and returns how many facts it has."""
    shared = SharedFolder(folder.absolute(), {})
    bundles = list(shared.bundles.values())
    if len({bundle.project for bundle in bundles}) != 1:
        cause = "holds several projects" if bundles else "holds no project yet"
        raise AnnotatorError(f"The folder {folder} {cause}; wait until it has arrived, or choose another.")
    try:
        new_files.build(path, bundles, {"folder": str(shared.path)}, overwrite=False)
    except AlteredError as error:
        raise AnnotatorError(f"A file in {folder} {error}; ask a member of the team for a copy instead.") from error
    return len({fact.id for bundle in bundles for fact in bundle.facts})
