"""Writes attachments: first the files, and then the facts, so that no fact names a file that was never kept."""

from collections.abc import Iterable

from annotator.core.errors import AnnotatorError, StorageError
from annotator.core.pdfs.attachments import file_in, folder_of, is_digest
from annotator.core.pdfs.matching import Match
from annotator.project.context import Context
from annotator.project.gestures import Gesture
from annotator.project.library.pdfs import files
from annotator.project.library.pdfs.examining import Examined
from annotator.project.library.pdfs.waiting import WaitingPdf, WaitingPdfs
from annotator.project.unavailable_marks import lift_unavailable
from annotator.store import local, pdf_folder
from annotator.store.exchange import carried_pdfs
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.file_name import FILE_NAME
from annotator.store.reads import library, papers


def keep_files(context: Context, kept: Iterable[Examined]) -> None:
    for file in kept:
        if context.database.refusal is not None:
            raise StorageError(str(context.database.refusal))
        if not pdf_folder.keep(folder_of(context.database.path), file.digest, file.path):
            raise AnnotatorError(f"{file.name} changed while it was read; try again when it has been saved.")


def write_on_papers(gesture: Gesture, pairs: Iterable[tuple[int, Examined]]) -> int:
    """Gives each paper its file, unless it has it, and counts those. Such a paper no longer counts as not retrieved."""
    by_slot = {(paper, file.digest): file for paper, file in pairs}
    loaded = papers.load(gesture.connection, gesture.view, [paper for paper, _ in by_slot])
    given = []
    for (paper, digest), file in by_slot.items():
        if paper in loaded and all(own.digest != digest for own in loaded[paper].attachments):
            gesture.set_on_papers(ATTACHMENT, [paper], _details(file), keys=[digest])
            gesture.set_on_papers(FILE_NAME, [paper], _names(file), keys=[digest])
            _note_file(gesture, file)
            given.append(paper)
    if given:
        lift_unavailable(gesture, given)
    return len(given)


def write_on_records(gesture: Gesture, pairs: Iterable[tuple[str, Examined]]) -> int:
    """The same for records by id, also those that become papers only with this change."""
    by_slot = {(record, file.digest): file for record, file in pairs}
    known = library.papers_by_record_id(gesture.connection, (record for record, _ in by_slot), live_only=True)
    new = {(record, digest): file for (record, digest), file in by_slot.items() if record not in known}
    for (record, digest), file in new.items():
        gesture.set(ATTACHMENT, record, digest, _details(file))
        gesture.set(FILE_NAME, record, digest, _names(file))
        _note_file(gesture, file)
    on_papers = [(known[record], file) for (record, _), file in by_slot.items() if record in known]
    return len(new) + write_on_papers(gesture, on_papers)


def _note_file(gesture: Gesture, file: Examined) -> None:
    """A file that was sent to somebody may be mailed back as it is, so it carries what they attach."""
    folder = folder_of(gesture.view.file)
    files.remember_folder(gesture.connection, folder)
    if local.get(gesture.connection, "for") or carried_pdfs.digests(gesture.connection):
        carried_pdfs.add(gesture.connection, file.digest, file_in(folder, file.digest))


def _details(file: Examined) -> dict[str, object]:
    return {"size": file.size, "pages": file.pages} | ({"scan": True} if file.is_scan else {})


def _names(file: Examined) -> dict[str, object]:
    """A file from the folder of another project has only its digest for a name."""
    name = "Full text.pdf" if is_digest(file.file_name.removesuffix(".pdf")) else file.file_name
    return {"name": name} | ({"title": file.front.title} if file.front.title else {})


def leave_waiting(context: Context, unmatched: Iterable[tuple[Examined, Match]]) -> list[WaitingPdf]:
    """One that came in an archive has no place of its own, so it waits in the project's folder."""
    waiting = []
    for file, found in unmatched:
        path = file.path
        if file.is_temporary and file.digest:
            keep_files(context, [file])
            path = file_in(folder_of(context.database.path), file.digest)
        with context.database.single() as connection:
            suggested = tuple(title.id for title in library.titles(connection, found.suggested).values())
        waiting.append(WaitingPdf(file.name, str(path), file.digest, file.front.title, found.reason, suggested))
    WaitingPdfs(context).add(waiting)
    return waiting
