"""The files of attached PDFs: where each is, and fetching those that this copy lacks from wherever they are."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from annotator.core.pdfs.attachments import Attachment, folder_of, safe_stem
from annotator.core.pdfs.troubles import PdfError, Trouble
from annotator.core.progress import Progress, silent
from annotator.project import settings
from annotator.project.annotating.pdfs import Pdfs
from annotator.project.context import Subject
from annotator.project.remote.extra import require_extra
from annotator.store import local, pdf_folder
from annotator.store.connections import Connection
from annotator.store.exchange import carried_pdfs, positions
from annotator.store.files import replacing
from annotator.store.reads import pdfs

# The name of the folder within a shared folder.
SHARED = "pdfs"
_FOLDERS = "pdf folders"
_FOLDERS_KEPT = 5


def remember_folder(connection: Connection, folder: Path) -> None:
    """By this a project that was renamed, moved or copied without its PDFs still finds them."""
    known = local.get(connection, _FOLDERS, [])
    if str(folder) not in known:
        local.put(connection, _FOLDERS, [str(folder), *known][:_FOLDERS_KEPT])


class PdfFiles(Subject):
    @property
    def folder(self) -> Path:
        """It is made with the first PDF."""
        return folder_of(self._context.database.path)

    @property
    def come_from_server(self) -> bool:
        """Then it is no fault that one is missing, as each is fetched when it is needed."""
        with self._context.database.single() as connection:
            return bool(positions.server(connection))

    def locate(self, pdf: Attachment) -> Path:
        """Where a PDF can be read. One that is only inside the project's file, or elsewhere, is fetched.

        That may be from a server, so it must not be called on the window's thread.
        """
        if not (pdf.is_private or pdf.path.is_file()):
            self._fetch({pdf.digest})
            if not pdf.path.is_file() and self.come_from_server:
                self._fetch_from_server({pdf.digest}, silent)
                if not pdf.path.is_file():
                    raise PdfError(Trouble.NOT_ON_SERVER, pdf.name)
        if not os.path.isfile(pdf.path):  # noqa: PTH113 - never raises
            raise PdfError(Trouble.MISSING, pdf.name)
        return pdf.path

    def for_another_program(self, pdf: Attachment) -> Path:
        """A copy under its own name, since that program may write into it. It lies in the user's data folder.

        An earlier copy is used again, with whatever was written in it. A PDF that is only linked is not copied.
        """
        original = self.locate(pdf)
        if pdf.is_private:
            return Pdfs.checked(original)
        copy = settings.data_folder() / "opened PDFs" / pdf.digest[:12] / f"{safe_stem(pdf.name)}.pdf"
        if not copy.is_file():
            with suppress(OSError):  # writing the file then names the cause
                copy.parent.mkdir(parents=True, exist_ok=True)
            with replacing(copy, durable=False) as temporary:
                shutil.copyfile(original, temporary)
        return Pdfs.checked(copy)

    def has_any(self) -> bool:
        with self._context.database.single() as connection:
            return pdfs.has_any(connection)

    def extent(self) -> tuple[int, int]:
        """How many PDFs are attached, and their bytes."""
        with self._context.database.single() as connection:
            return pdfs.extent(connection)

    def missing(self) -> set[str]:
        """The digests of the attached PDFs that are not in the folder."""
        with self._context.database.single() as connection:
            attached = pdfs.papers_by_digest(connection)
        return attached.keys() - pdf_folder.digests_in(self.folder) if attached else set()

    def gather(self) -> int:
        """Fetches every missing one that can be had, and counts those that are still missing."""
        database, still_missing = self._context.database, self.fetch_missing()
        if self.folder.is_dir() and not (database.read_only or database.damaged):
            with database.single() as connection:
                is_known = str(self.folder) in local.get(connection, _FOLDERS, [])
            if not is_known:
                with database.write() as connection:
                    remember_folder(connection, self.folder)
        return still_missing

    def fetch_missing(self, progress: Progress = silent, *, from_server: bool = False) -> int:
        """Like `gather`, without writing to the project's own file. A server is asked only `from_server`."""
        if missing := self.missing():
            self._fetch(missing)
            if from_server and self.come_from_server and (elsewhere := self.missing()):
                self._fetch_from_server(elsewhere, progress)
        return len(self.missing()) if missing else 0

    def copy_to(self, folder: Path) -> None:
        """Gives another folder of PDFs the attached ones that it lacks."""
        with self._context.database.single() as connection:
            attached = pdfs.papers_by_digest(connection)
        if attached:
            pdf_folder.copy_lacking(self.folder, folder, attached)

    def digest_of(self, pdf: Attachment) -> str:
        """That of a PDF that is only linked has to be worked out."""
        try:
            return pdf.digest or pdf_folder.digest_of(self.locate(pdf))
        except OSError as error:
            raise PdfError(Trouble.UNREADABLE, pdf.name) from error

    def find_again(self, place: str | Path, progress: Progress = silent) -> int:
        """Looks for the missing ones in a folder, under any name, and counts those that were there."""
        missing, found, files = self.missing(), 0, list(_pdfs_at(Path(place)))
        for done, path in enumerate(files):
            progress(f"Looking at {path.name}", done / len(files))
            with suppress(OSError):
                if missing and (digest := pdf_folder.digest_of(path)) in missing:
                    found += pdf_folder.keep(self.folder, digest, path)
                    missing.remove(digest)
        return found

    def _fetch_from_server(self, digests: Collection[str], progress: Progress) -> None:
        require_extra()
        from annotator.project.remote import fetching

        fetching.fetch(self._context, digests, progress)

    def _fetch(self, digests: Collection[str]) -> None:
        database = self._context.database
        with database.read() as connection:
            is_masked = bool(local.get(connection, "masked"))
            carried_pdfs.unpack(connection, digests, self.folder, may_differ=is_masked)
            others = [Path(folder) for folder in local.get(connection, _FOLDERS, [])]
            others += [Path(shared, SHARED)] if (shared := positions.folder(connection)) else []
        for folder in others:
            pdf_folder.copy_lacking(folder, self.folder, digests)


def _pdfs_at(place: Path) -> Iterator[Path]:
    if not place.is_dir():
        yield place
    for parent, _, names in os.walk(place):
        yield from (Path(parent, name) for name in names if name.lower().endswith(".pdf"))
