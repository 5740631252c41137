"""The PDFs of papers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.pdfs.attachments import Attachment, file_in, is_digest
from annotator.core.progress import Progress, silent
from annotator.project.context import Context, Subject
from annotator.project.library.inputs import Input
from annotator.project.library.pdfs.bookmarks import Bookmarks
from annotator.project.library.pdfs.files import PdfFiles
from annotator.project.library.pdfs.texts import PdfTexts
from annotator.project.library.pdfs.waiting import WaitingPdfs
from annotator.project.references import PaperRef, PaperRefs, resolve_one
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.correction import CORRECTION
from annotator.store.kinds.file_name import FILE_NAME
from annotator.store.kinds.pdf import PDF
from annotator.store.reads import annotations, papers, pdfs

if TYPE_CHECKING:
    from annotator.project.library.pdfs.attaching import AttachReport


class Attachments(Subject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.files = PdfFiles(context)
        self.waiting = WaitingPdfs(context)
        self.bookmarks = Bookmarks(context)
        self.texts = PdfTexts(context)

    def attach(
        self, paths: Iterable[str | Path], paper: PaperRef | None = None, progress: Progress = silent
    ) -> "AttachReport":
        """Gives PDFs, or folders or zip archives of them, to the papers that they belong to, or all to `paper`.

        Those that find no paper are left `waiting`. The files are copied, and the originals are never changed.
        """
        from annotator.project.library.pdfs.examining import pdfs_among

        return self.attach_inputs(pdfs_among(paths), paper, progress)

    def share(self, paper: PaperRef, linked: Attachment) -> "AttachReport":
        """Makes a PDF that you had only linked part of the project."""
        return self.attach_inputs([Input(linked.name, 0, self.files.locate(linked))], paper, ends_link=True)

    def remove(self, paper: PaperRef, pdf: Attachment) -> Changed:
        """Its file stays in the folder, and highlights in it stay in the project, so that this can be undone."""
        with self._context.gesture() as gesture:
            numbers = gesture.numbers(paper)
            if pdf.is_private:
                gesture.set_on_papers(PDF, numbers, None)
            for kind in () if pdf.is_private else (ATTACHMENT, FILE_NAME):
                gesture.delete_for_everyone(kind, numbers, keys=[pdf.digest])
            return gesture.commit(f"Removed {pdf.name}")

    def removed_with_your_highlights(self, paper: PaperRef) -> list[Path]:
        """The files in the folder in which you have highlighted this paper, and which no paper has now."""
        with self._context.reading() as (connection, view):
            yours = annotations.your_highlights(connection, view, resolve_one(connection, paper))
            digests = {own.passage.page.digest for own in yours if own.passage.page}
            removed = digests - pdfs.papers_by_digest(connection).keys() if digests else set()
        files = (file_in(self.files.folder, digest) for digest in sorted(filter(is_digest, removed)))
        return [file for file in files if file.is_file()]

    def save_highlighted(self, paper: PaperRef, pdf: Attachment, path: str | Path, password: str = "") -> int:
        """Saves a copy of a PDF with your highlights and comments in it, and counts them."""
        from annotator.project.library.pdfs import marked_copy
        from annotator.project.library.pdfs.reading import PdfReader

        digest = self.files.digest_of(pdf)
        with self._context.reading() as (connection, view):
            yours = annotations.your_highlights(connection, view, resolve_one(connection, paper))
        in_it = [own for own in yours if own.passage.page and own.passage.page.digest == digest]
        with PdfReader() as reader:
            opened = reader.open(self.files.locate(pdf), pdf.name, password)
            return marked_copy.save(opened, in_it, view.you.name, Path(path))

    def titles_on_offer(self) -> dict[int, str]:
        """The papers that have no title, each with the one that its PDF has."""
        with self._context.reading() as (connection, view):
            untitled = papers.load(connection, view, pdfs.untitled_with_named_pdf(connection))
        return {number: title for number, paper in untitled.items() if (title := self.title_on_offer(paper))}

    @staticmethod
    def title_on_offer(paper: Paper) -> str:
        return "" if paper.fields.title else next((pdf.title for pdf in paper.attachments if pdf.title), "")

    def take_titles(self, chosen: PaperRefs | None = None) -> Changed:
        """Gives untitled papers, or some of them, the titles of their PDFs."""
        with self._context.gesture() as gesture:
            offers = self.titles_on_offer()
            for number in offers.keys() & (offers if chosen is None else gesture.numbers(chosen)):
                gesture.set_on_papers(CORRECTION, [number], offers[number], keys=["title"])
            return gesture.commit(lambda some: f"Took the title of {some} from the PDF")

    def attach_inputs(
        self, inputs: Sequence[Input], paper: PaperRef | None, progress: Progress = silent, *, ends_link: bool = False
    ) -> "AttachReport":
        from annotator.project.library.pdfs.attaching import attach  # loads rapidfuzz

        with self._context.database.single() as connection:
            number = None if paper is None else resolve_one(connection, paper)
        report = attach(self._context, inputs, number, progress, ends_link=ends_link)
        return replace(report, titles=len(self.titles_on_offer()))
