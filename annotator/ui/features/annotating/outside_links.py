"""Opens a paper on the web or as a PDF, and keeps the link to that PDF."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from annotator.core.addresses import own_address, search_address
from annotator.core.errors import AnnotatorError
from annotator.core.markup import Span
from annotator.core.papers import Paper
from annotator.ui.services.actions import Action
from annotator.ui.widgets.outside import open_outside
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

_PDF = "annotator:pdf"


class OutsideLinks(ReaderPart):
    def create_actions(self) -> Iterator[Action]:
        enabled = self._services.navigation.is_on_one_paper
        yield Action("web", "Open on the web", "Paper/5", self._open_on_the_web, ("B",), enabled)
        yield Action("pdf", "Open the PDF", "Paper/5/PDF", self._open_pdf, ("P",), enabled)
        yield Action("link-pdf", "Link a PDF…", "Paper/5/PDF", self._ask_pdf, enabled=enabled)
        yield Action("unlink-pdf", "Remove the link to the PDF", "Paper/5/PDF", self._unlink_pdf, enabled=enabled)

    def additions(self, paper: Paper) -> Additions:
        has_pdf = self._services.project.pdfs.of(paper.number) is not None
        return Additions(links=[Span("PDF", link=_PDF)] if has_pdf else [])

    def follow_link(self, link: str) -> None:
        if link == _PDF:
            self._open_pdf()

    def _open_on_the_web(self) -> None:
        paper = self._services.selection.require_current()
        open_outside(QUrl(own_address(paper) or search_address(paper)))

    def _open_pdf(self) -> None:
        pdfs, notices = self._services.project.pdfs, self._services.notices
        if (path := pdfs.of(self._services.selection.require_current().number)) is None:
            self._ask_pdf()
            return
        try:
            if not open_outside(QUrl.fromLocalFile(pdfs.checked(path))):
                notices.warn(f"This computer has no program to open {path.name} with; install a PDF viewer.")
        except AnnotatorError as error:
            notices.tell(str(error), [("Link a PDF…", self._ask_pdf)], trouble=True)

    def _ask_pdf(self) -> None:
        link = partial(self._link, self._services.selection.require_current().number)
        self._services.dialogs.files.ask_file("Link a PDF", "PDF (*.pdf)", link)

    def _unlink_pdf(self) -> None:
        self._link(self._services.selection.require_current().number, None)

    def _link(self, paper: int, path: Path | None) -> None:
        self._services.session.edit(partial(self._services.project.pdfs.link, paper, path))
