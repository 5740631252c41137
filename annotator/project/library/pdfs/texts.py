"""Keeps the index by which `pdf:word` searches the text of PDFs."""

from contextlib import suppress

from annotator.core.pdfs.attachments import file_in
from annotator.core.pdfs.troubles import PdfError
from annotator.core.progress import Progress, silent
from annotator.core.query.field_terms import PDF
from annotator.core.query.tree import ANY_TEXT, Field, Node, Text, leaves
from annotator.project.context import Subject
from annotator.project.library.pdfs.files import PdfFiles
from annotator.store import pdf_folder
from annotator.store.exchange.server.problems import ServerError
from annotator.store.reads import pdfs


def searches_pdfs(query: Node) -> bool:
    return any(_words_of(leaf) for leaf, _ in leaves(query))


def words_sought_in_pdfs(query: Node) -> list[Text]:
    """Without those that are ruled out."""
    return [text for leaf, is_wanted in leaves(query) if is_wanted and (text := _words_of(leaf))]


def _words_of(leaf: Text | Field) -> Text | None:
    value = leaf.value if isinstance(leaf, Field) and leaf.name == PDF else None
    return value if isinstance(value, Text) and value != ANY_TEXT else None


class PdfTexts(Subject):
    def unread(self) -> list[str]:
        """The digests of the PDFs that are here and are not in the index."""
        from annotator.store import pdf_index

        folder = PdfFiles(self._context).folder
        with self._context.database.single() as connection:
            here = pdf_folder.digests_in(folder).intersection(pdfs.papers_by_digest(connection))
        return sorted(here - pdf_index.indexed(folder)) if here else []

    def out_of_reach(self) -> set[str]:
        """The digests of those that are missing, and were never read."""
        from annotator.store import pdf_index

        files = PdfFiles(self._context)
        return files.missing() - pdf_index.indexed(files.folder)

    def catch_up(self, progress: Progress = silent) -> int:
        """Reads those, and counts them. One that cannot be read is indexed with what it gave, and not tried again."""
        from annotator.project.library.pdfs.reading import PdfReader
        from annotator.store import pdf_index

        files = PdfFiles(self._context)
        files.fetch_missing()
        unread = self.unread()
        with PdfReader() as reader:
            for done, digest in enumerate(unread):
                progress("Reading PDFs for the search", done / len(unread))
                pages: list[str] = []
                with suppress(PdfError):
                    pages.extend(reader.open(file_in(files.folder, digest)).texts())
                pdf_index.add(files.folder, digest, pages)
        return len(unread)

    def leave_catching_up_to_caller(self) -> None:
        """A search otherwise waits for it. The window calls this, and catches up in the background."""
        self._context.waits_for_pdf_texts = False

    def prepare_for(self, query: Node) -> None:
        if self._context.waits_for_pdf_texts and searches_pdfs(query):
            with suppress(ServerError):  # those that are here are searched, and the others counted as out of reach
                PdfFiles(self._context).fetch_missing(from_server=True)
            self.catch_up()
