"""Gives a server the PDFs that it lacks, each in a transaction of its own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from annotator.core.pdfs.attachments import file_in, folder_of
from annotator.core.pdfs.troubles import PdfError
from annotator.core.progress import Progress
from annotator.core.wording import count
from annotator.project.context import Context
from annotator.project.remote import fetching
from annotator.project.remote.sessions import Session
from annotator.store import pdf_folder
from annotator.store.exchange.server import connecting, pdfs
from annotator.store.reads import pdfs as attached


def hand_over(
    context: Context, session: Session, warnings: list[str], progress: Progress, *, hides_authors: bool
) -> bool:
    """A reviewer gives those that they attached. Returns whether nothing is left to do until something changes."""
    server, folder, is_chair = session.server, folder_of(context.database.path), session.now.is_chair
    with context.reading() as (connection, view):
        ours = set(attached.papers_by_digest(connection)) if is_chair else attached.attached_by_you(connection, view)
    if not ours:
        return True
    with connecting.transaction(server):
        there = pdfs.readable(server, masked=False)
        ours = ours if is_chair else pdfs.attached_by_you(server, ours)
        to_mask = pdfs.offered(server) - pdfs.readable(server, masked=True) if is_chair and hides_authors else set()
    here = pdf_folder.digests_in(folder)
    lacking = sorted((ours & here) - there)
    for done, digest in enumerate(lacking):
        progress("Sending PDFs", done / len(lacking))
        with connecting.transaction(server):
            pdfs.upload(server, digest, file_in(folder, digest).read_bytes(), masked=False)
    if at_hand := to_mask & (here | there):
        fetching.download(session, at_hand - here, folder, progress)
        if refused := _mask(session, sorted(at_hand), folder, progress):
            warnings.append(
                f"Reviewers do not get {count(refused, 'encrypted or damaged PDF')} whose metadata cannot be removed."
            )
    return at_hand == to_mask


def _mask(session: Session, digests: list[str], folder: Path, progress: Progress) -> int:
    """Gives the server these PDFs without their metadata. Returns of how many that cannot be done."""
    from annotator.project.library.pdfs.reading import PdfReader

    refused = 0
    with PdfReader() as reader, TemporaryDirectory(prefix="annotator-") as scratch:
        for done, digest in enumerate(digests):
            progress("Removing names from PDFs", done / len(digests))
            try:
                reader.open(file_in(folder, digest)).save_without_names(masked := Path(scratch, "masked.pdf"))
            except PdfError:
                refused += 1
                continue
            with connecting.transaction(session.server):
                pdfs.upload(session.server, digest, masked.read_bytes(), masked=True)
    return refused
