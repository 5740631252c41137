"""Carries the files of PDFs along with their facts: inside a sent file, and through a shared folder."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from annotator.core.errors import StorageError
from annotator.core.pdfs.attachments import file_in, folder_of
from annotator.core.pdfs.troubles import PdfError
from annotator.core.wording import count
from annotator.project.context import Context
from annotator.project.library.pdfs.files import SHARED, PdfFiles
from annotator.store import local, pdf_folder
from annotator.store.connections import Connection
from annotator.store.exchange import carried_pdfs, foreign
from annotator.store.reads import pdfs

_NAMES_ON_PAGES = (
    "The PDFs went without their file names, metadata and notes, but names that are printed on their pages are still "
    "there."
)


@dataclass(frozen=True, slots=True)
class Packed:
    """How many PDFs went into a file, and how many could not: the `missing`, and those that would have kept `names`."""

    pdfs: int = 0
    missing: int = 0
    names: int = 0
    is_masked: bool = False
    has_no_room: bool = False

    @property
    def warnings(self) -> list[str]:
        said = {
            f"Left out {count(self.missing, 'PDF')} that this copy does not have.": self.missing,
            f"Left out {count(self.names, 'encrypted or damaged PDF')} whose metadata cannot be removed.": self.names,
            "A workbook cannot hold PDFs; send a page, or share them in another way.": self.has_no_room,
            _NAMES_ON_PAGES: self.is_masked and self.pdfs,
        }
        return [text for text, applies in said.items() if applies]


def pack(sent: Connection, digests: Collection[str], folder: Path, *, hides_authors: bool) -> Packed:
    """Puts PDFs from a folder into a file that is being written."""
    from annotator.project.library.pdfs.reading import PdfReader

    here, refused = sorted(pdf_folder.digests_in(folder).intersection(digests)), 0
    with PdfReader() as reader, TemporaryDirectory(prefix="annotator-") as scratch:
        for digest in here:
            path = file_in(folder, digest)
            try:
                if hides_authors:
                    reader.open(path).save_without_names(path := Path(scratch, "masked.pdf"))
                carried_pdfs.add(sent, digest, path)
            except PdfError:
                refused += 1
    return Packed(len(here) - refused, len(digests) - len(here), refused, hides_authors)


def arriving(connection: Connection, files: Sequence[Path], folder: Path) -> set[str]:
    """The digests of the PDFs that the project names but lacks, and that are inside these copies or beside them."""
    carried = set()
    for file in files:
        with foreign.opened(file) as theirs:
            carried |= carried_pdfs.digests(theirs) | pdf_folder.digests_in(folder_of(file))
    return carried.intersection(pdfs.papers_by_digest(connection)) - pdf_folder.digests_in(folder) if carried else set()


def unpack(context: Context, files: Sequence[Path], digests: Collection[str]) -> int:
    """Only a reviewer's copy takes a PDF that was rewritten to hide its authors."""
    ours, unpacked = PdfFiles(context), 0
    with context.database.single() as connection:
        is_reviewers = bool(local.get(connection, "for"))
    for file in files:
        with foreign.opened(file) as theirs:
            may_differ = is_reviewers and bool(local.get(theirs, "masked"))
            unpacked += carried_pdfs.unpack(theirs, digests, ours.folder, may_differ=may_differ)
        unpacked += pdf_folder.copy_lacking(folder_of(file), ours.folder, digests)
    ours.gather()
    return unpacked


def exchange(context: Context, shared: Path) -> list[str]:
    """Gives a shared folder the PDFs that it lacks, and takes those that this copy does. Returns warnings."""
    files = PdfFiles(context)
    try:
        files.copy_to(shared / SHARED)
        missing = files.gather()
    except StorageError as error:
        return [f"The PDFs were not all exchanged. {error}"]
    return [f"Still to arrive: {count(missing, 'PDF')}."] if missing else []
