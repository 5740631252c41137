"""The transport of a shared folder: taking in what is new there, and adding what it lacks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.context import Context
from annotator.project.teamwork import travelling_pdfs
from annotator.project.teamwork.arrivals import Arrived
from annotator.project.teamwork.deliveries import Delivery
from annotator.project.teamwork.shared_folder import SeenFile, SharedFolder, digests_of
from annotator.project.teamwork.transport import Place, Taken
from annotator.store import local, new_files
from annotator.store.exchange import positions, selecting
from annotator.store.exchange.merging import AlteredError, Merge
from annotator.store.reads import rounds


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


class Folder(Place):
    def __init__(self, context: Context, path: Path) -> None:
        super().__init__(context)
        with context.database.single() as connection:
            if local.get(connection, "for"):
                raise AnnotatorError(
                    "This copy holds one reviewer’s part; send it back as a file, or join the folder anew."
                )
            self._remembered, self._left_server = positions.folder(connection), positions.server(connection)
            stored, self._token = positions.read(connection)
        self._stored = self._position = _Position.from_json(stored if path == self._remembered else {})
        if path != self._remembered:
            with suppress(OSError):
                path.mkdir(exist_ok=True)
        self._shared = SharedFolder(path, self._position.files)
        if not digests_of(self._position.files) <= digests_of(self._shared.files):
            # One has gone, and what it held is unknown.
            self._position, self._shared = _Position(), SharedFolder(path, {})

    def collect(self) -> list[Arrived]:
        shared, remembered = self._shared, self._remembered
        ours = shared.bundles_of(self._context.id)
        if shared.bundles and not ours and shared.path != remembered:
            raise AnnotatorError(
                f"The folder {shared.path} belongs to another project; choose an empty one, or join that project."
            )
        if remembered not in (None, shared.path) and not shared.files:
            self.warnings.append(f"This starts a new shared folder; the team may still use {remembered}.")
        if self._left_server:
            self.warnings.append("From now on this copy exchanges through that folder, and not through its server.")
        if shared.arriving:
            skipped = count(len(shared.arriving), "file")
            self.warnings.append(f"Skipped {skipped} still arriving or damaged, such as {shared.arriving[0]}.")
        if foreign := sorted(shared.bundles.keys() - ours.keys()):
            self.warnings.append(f"Skipped {count(len(foreign), 'file')} of another project, such as {foreign[0]}.")
        return [Arrived.whole(name, bundle) for name, bundle in ours.items()]

    def label(self, deliveries: Sequence[Delivery]) -> str:
        return "Received from the shared folder"

    def refuse(self, name: str, error: AlteredError) -> None:
        self.warnings.append(f"Skipped {name}, which {error}.")

    def hand_over(self, taken: Taken) -> int:
        """Also remembers the folder, and exchanges the PDFs."""
        database, shared, position = self._context.database, self._shared, self._position
        facts_there = {fact.id for bundle in taken.bundles for fact in bundle.facts}
        sources_there = {*position.sources, *(id_ for bundle in taken.bundles for id_ in bundle.source_ids)}
        with database.read() as connection:
            recent = selecting.travelling_facts(connection, after=position.fact)
            new = [number for number, id_ in recent.items() if id_ not in facts_there]
            outgoing = selecting.for_folder(connection, new, sources_there)
        if new or outgoing.sources:
            shared.publish(outgoing)
        last_fact = max(recent, default=position.fact)
        self._keep(_Position(last_fact, sorted({*sources_there, *outgoing.source_ids}), shared.files))
        self.warnings += travelling_pdfs.exchange(self._context, shared.path)
        return len(new)

    def _keep(self, position: _Position) -> None:
        if position != self._stored or self._shared.path != self._remembered:
            with self._context.database.write() as connection:
                positions.use_folder(connection, self._shared.path)
                positions.keep(connection, asdict(position), self._token)


def join(path: Path, folder: Path) -> int:
    """Makes a new copy from a shared folder alone, and returns how many facts it has.

    Stray and altered files are left out, as they are by every later exchange, which says so.
    """
    shared = SharedFolder(folder.absolute(), {})
    bundles = list(shared.bundles_of(_main_project(shared)).values())
    taken = []
    with new_files.creating(path, overwrite=False) as connection:
        local.put(connection, "project", bundles[0].project)
        positions.use_folder(connection, shared.path)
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
