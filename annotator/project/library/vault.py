"""Exports papers as a folder of Markdown pages, and keeps what was written in them since."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.papers import Paper
from annotator.core.wording import count, first_few
from annotator.formats.vault import content, names, pages
from annotator.store.connections import Connection
from annotator.store.files import replacing
from annotator.store.reads import annotations, library
from annotator.store.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class VaultReport:
    """`edited` are the pages on which an edit inside the marked region was saved below it."""

    pages: int
    edited: Sequence[str]

    @property
    def remark(self) -> str:
        said = f"Your edits inside the marked region of {count(len(self.edited), 'page')} were saved below it"
        return f"{said}: {first_few(self.edited, 3)}." if self.edited else ""


def export(
    connection: Connection, view: Viewpoint, folder: Path, numbers: Sequence[int], papers: Iterable[Paper]
) -> VaultReport:
    """`papers` are those of the `numbers`, as they are loaded. No file is ever deleted or renamed."""
    if folder.exists() and not folder.is_dir():
        raise AnnotatorError(f"{folder} is a file; pages go into a folder, so name one.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = _paths(connection, folder, numbers)
        groups = library.record_ids_by_paper(connection, paths)
        stems = {id_: paths[paper].stem for paper, ids in groups.items() for id_ in ids}
        marked = defaultdict(list)
        for shown in annotations.highlights(connection, view):
            if shown.is_yours:
                marked[shown.paper].append(shown.highlight)
        edited = []
        for paper in papers:
            if _write(paths[paper.number], paper, content.region(paper, marked[paper.number], stems)):
                edited.append(paths[paper.number].name)
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise StorageError(
            f"{error.filename or folder} cannot be used ({cause}); mend that and export again."
        ) from error
    return VaultReport(len(numbers), edited)


def _paths(connection: Connection, folder: Path, numbers: Sequence[int]) -> dict[int, Path]:
    """The page of every paper that has one, under whatever name, and new names for those of the numbers without."""
    files, found = list(_files(folder)), dict[str, Path]()
    for path in files:
        if path.is_file() and (id_ := pages.id_of(_read(path).replace("\r\n", "\n"))):
            found.setdefault(id_, path)
    # Of two papers that have been merged since, the page of the one whose id lives on is used.
    owners = library.papers_by_record_id(connection, found, live_only=False)
    paths = {paper: found[id_] for id_, paper in owners.items()}
    taken = {names.folded(path.stem) for path in files}
    for number, (id_, heading) in library.titles(connection, library.papers_of(connection, numbers)).items():
        if number not in paths:
            paths[number] = folder / f"{names.file_stem(heading, id_, taken)}.md"
    return paths


def _files(folder: Path) -> Iterator[Path]:
    """Shorter names come first, so that a page comes before its copies. Obsidian's trash is a hidden folder."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (
            Path(parent, name) for name in sorted(files, key=lambda n: (len(n), n)) if name.lower().endswith(".md")
        )


def _read(path: Path) -> str:
    """Bytes that are not UTF-8 are carried through unchanged."""
    return path.read_bytes().decode("utf-8-sig", "surrogateescape")


def _write(path: Path, paper: Paper, region: str) -> bool:
    old = _read(path) if path.exists() else ""
    new, was_edited = pages.written(old.replace("\r\n", "\n"), paper.id, content.properties(paper), region)
    new = new.replace("\n", "\r\n") if "\r\n" in old else new
    if new != old:
        # A new page holds nothing that another export would not write again, so it need not be synced.
        with replacing(path, durable=bool(old)) as temporary:
            temporary.write_bytes(new.encode("utf-8", "surrogateescape"))
    return was_edited
