"""Teamwork through a folder that some other program keeps in step. Only new, immutable bundles are written there."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.wording import count
from annotator.project.context import Gesture, Subject
from annotator.project.teamwork import copies
from annotator.project.teamwork.exchange import ExchangeReport, conclude, delivered
from annotator.store import local, location
from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import Bundle, may_be_bundle, unpacked
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.files import replacing
from annotator.store.migration import require_readable
from annotator.store.reads import totals
from annotator.store.sql import Sql, array

# So that a bundle makes sense by itself, it has the names of everything.
_NAMES = "kind = 'project' OR (kind IN ('reviewer', 'round', 'tag') AND key IN ('name', 'rank', 'scale', 'blind'))"
_NEW_SLOTS = """(kind, subject, key, owner) IN (
    SELECT kind, subject, key, owner FROM fact WHERE n IN (SELECT value FROM json_each(:new)))"""


@dataclass(slots=True)
class _Folder:
    """`files` has the size, time and digest of each whole bundle by name. `bundles` are those that were read now."""

    path: Path
    files: dict[str, list[Any]] = field(default_factory=dict)
    bundles: dict[str, Bundle] = field(default_factory=dict)
    arriving: list[str] = field(default_factory=list)

    def scan(self, seen: dict[str, list[Any]]) -> "_Folder":
        digests = {entry[2] for entry in seen.values()}
        for file, stamp in self._listed():
            if seen.get(file.name, [])[:2] == stamp:
                self.files[file.name] = seen[file.name]
                continue
            try:
                with file.open("rb") as stream:
                    if not may_be_bundle(start := stream.read(32)):
                        continue
                    data = start + stream.read()
                digest = hashlib.sha256(data).hexdigest()[:32]
                if digest not in digests:
                    self.bundles[file.name] = unpacked(data)
            except (OSError, AnnotatorError):
                self.arriving.append(file.name)
                continue
            digests.add(digest)
            self.files[file.name] = [*stamp, digest]
        for name, bundle in self.bundles.items():
            require_readable(bundle.oldest_reader, f"{name} in the shared folder")
        return self

    def _listed(self) -> Iterator[tuple[Path, list[int]]]:
        try:
            files = sorted(self.path.iterdir())
        except OSError as error:
            raise StorageError(
                f"The folder {self.path} cannot be reached; your work is kept, and goes out when it is back."
            ) from error
        for file in files:
            with suppress(OSError):
                # A project is never opened with plain I/O.
                if not file.name.startswith(".") and ".annot" not in file.name and file.is_file():
                    yield file, [file.stat().st_size, file.stat().st_mtime_ns]


class Syncing(Subject):
    @property
    def folder(self) -> Path | None:
        """The one that this copy exchanges through."""
        stored = local.get(self._context.database.sql, "folder")
        return Path(stored) if stored else None

    @property
    def lies_in_synced_folder(self) -> bool:
        return location.is_synced(self._context.database.path)

    def stop(self) -> None:
        with self._context.database.write() as sql:
            local.forget(sql, "folder")

    def sync(self, folder: str | Path) -> ExchangeReport:
        """Takes in what is new there, adds what it lacks, and remembers the folder. This is no step to undo."""
        path, sql = Path(folder).absolute(), self._context.database.sql
        if local.get(sql, "for"):
            raise AnnotatorError(
                "This copy holds one reviewer’s part; send it back as a file, or join the folder anew."
            )
        state = local.get(sql, "exchanged", {}) if path == self.folder else {}
        if path != self.folder:
            with suppress(OSError):
                path.mkdir(exist_ok=True)
        found = _Folder(path).scan(state.get("files", {}))
        if not _digests(state.get("files", {})) <= _digests(found.files):  # one has gone, and what it held is unknown
            state, found = {}, _Folder(path).scan({})
        ours = {name: bundle for name, bundle in found.bundles.items() if bundle.project == self._context.id}
        if found.bundles and not ours and path != self.folder:
            raise AnnotatorError(
                f"The folder {path} belongs to another project; choose an empty one, or join that project."
            )
        report = self._take(ours, found)
        if self.folder not in (None, path) and not found.files:
            report = replace(
                report, warnings=[f"This starts a new shared folder; the team may still use {self.folder}."]
            )
        state = {"fact": 0, "sources": [], **state, "files": found.files}
        sent = self._publish(found, list(ours.values()), state)
        if state != local.get(sql, "exchanged") or path != self.folder:
            with self._context.database.write():
                local.put(sql, "exchanged", state)
                local.put(sql, "folder", str(path))
        return replace(report, sent=sent)

    def _take(self, bundles: dict[str, Bundle], found: _Folder) -> ExchangeReport:
        """A bundle that is refused is taken out of `bundles`."""
        waiting = [
            f"Skipped {count(len(found.arriving), 'file')} still arriving or damaged, such as {name}."
            for name in found.arriving[:1]
        ]
        if not bundles:
            with self._context.reading() as (sql, view):
                return ExchangeReport((), totals.conflicts(sql, view), Changed(), waiting)
        with self._context.database.write() as sql:
            merge, deliveries = Merge(sql), []
            for name, bundle in list(bundles.items()):
                try:
                    deliveries.append(delivered(sql, name, bundle, merge.add(bundle)))
                except AlteredError as error:
                    waiting.append(f"Skipped {name}, which {error}.")
                    del bundles[name]
            changed = conclude(Gesture(sql, self._context.view(sql)), merge, "Received from the shared folder")
            return ExchangeReport(deliveries, totals.conflicts(sql, self._context.view(sql)), changed, waiting)

    def _publish(self, folder: _Folder, there: list[Bundle], state: dict[str, Any]) -> int:
        """`state` says up to which fact, and which sources, the folder has everything. This advances it."""
        facts = {fact.id for bundle in there for fact in bundle.facts}
        sources = {*state["sources"], *(source[0] for bundle in there for source in bundle.sources)}
        with self._context.database.read() as sql:
            rows = sql.rows(f"SELECT n, lower(hex(id)) FROM fact WHERE n > :n AND {selecting.PUBLIC}", n=state["fact"])
            new = [n for n, id_ in rows if id_ not in facts]
            bundle = _outgoing(sql, new, sources)
        if new or bundle.sources:
            data = bundle.packed()
            digest = hashlib.sha256(data).hexdigest()[:32]
            with replacing(file := folder.path / f"{digest}.bundle") as temporary:
                temporary.write_bytes(data)
            state["files"][file.name] = [len(data), 0, digest]
        state["fact"] = max((row[0] for row in rows), default=state["fact"])
        state["sources"] = sorted(sources | {source[0] for source in bundle.sources})
        return len(new)


def join(path: Path, folder: Path) -> int:
    """Makes a new copy from a shared folder alone, and counts its facts."""
    found = _Folder(folder.absolute()).scan({})
    bundles = list(found.bundles.values())
    if len({bundle.project for bundle in bundles}) != 1:
        cause = "holds several projects" if bundles else "holds no project yet"
        raise AnnotatorError(f"The folder {folder} {cause}; wait until it has arrived, or choose another.")
    try:
        copies.build(path, bundles, {"folder": str(found.path)}, overwrite=False)
    except AlteredError as error:
        raise AnnotatorError(f"A file in {folder} {error}; ask a member of the team for a copy instead.") from error
    return len({fact.id for bundle in bundles for fact in bundle.facts})


def _outgoing(sql: Sql, new: list[int], published: set[str]) -> Bundle:
    bundle = selecting.started(sql)
    unpublished = set(sql.column("SELECT DISTINCT subject FROM head WHERE kind = 'source'")) - published
    condition = "s.source IN (SELECT n FROM source WHERE id IN (SELECT value FROM json_each(:sources)))"
    selecting.with_sightings(sql, bundle, condition, sources=array(unpublished))
    return (
        selecting.with_facts(sql, bundle, f"{_NAMES} OR {_NEW_SLOTS}", new=array(new))
        if new or bundle.sources
        else bundle
    )


def _digests(files: dict[str, list[Any]]) -> set[str]:
    return {entry[2] for entry in files.values()}
