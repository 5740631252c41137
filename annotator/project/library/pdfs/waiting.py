"""The PDFs that wait for a person to say whose they are. The list is this copy's, and the files stay where they are."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from annotator.project.context import Subject
from annotator.project.library.inputs import Input
from annotator.store import local
from annotator.store.reads import pdfs

_KEY = "waiting pdfs"


@dataclass(frozen=True, slots=True)
class WaitingPdf:
    """`suggested` are ids of papers, the likeliest first. One without a `digest` is faulty, and cannot be attached."""

    name: str
    path: str
    digest: str
    title: str
    reason: str
    suggested: tuple[str, ...] = ()

    @property
    def identity(self) -> str:
        return self.digest or self.path

    def as_input(self, *, makes_paper: bool = False) -> Input:
        return Input(self.name, 0, Path(self.path), makes_paper=makes_paper)


class WaitingPdfs(Subject):
    def all(self) -> list[WaitingPdf]:
        """One that has been attached is left out, and so is back if that is undone."""
        with self._context.database.read() as connection:
            stored = local.get(connection, _KEY, [])
            attached = pdfs.papers_by_digest(connection) if stored else {}
        return [
            WaitingPdf(**own | {"suggested": tuple(own["suggested"])})
            for own in stored
            if own["digest"] not in attached
        ]

    def add(self, files: Iterable[WaitingPdf]) -> None:
        if new := {file.identity: asdict(file) for file in files}:
            with self._context.database.write() as connection:
                others = [own for own in local.get(connection, _KEY, []) if WaitingPdf(**own).identity not in new]
                local.put(connection, _KEY, [*others, *new.values()])

    def dismiss(self, files: Iterable[WaitingPdf]) -> None:
        gone = {file.identity for file in files}
        with self._context.database.write() as connection:
            stored = local.get(connection, _KEY, [])
            local.put(connection, _KEY, [own for own in stored if WaitingPdf(**own).identity not in gone])
