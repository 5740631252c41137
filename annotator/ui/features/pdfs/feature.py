"""What PDFs add to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from annotator.core.papers import Paper
from annotator.ui.features.pdfs.actions import PdfActions
from annotator.ui.features.pdfs.attaching import WAITING
from annotator.ui.features.pdfs.reading import PdfReading
from annotator.ui.features.pdfs.searching import PdfSearching
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.chips import Chip, Look
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import TO_CHECK, Entry

if TYPE_CHECKING:
    from annotator.ui.features.pdfs.waiting_screen import WaitingScreen


class PdfsFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._worker = services.session.create_worker("PDF files")
        self.reading = PdfReading(services)
        self._searching = PdfSearching(services, services.session.create_worker("PDF texts"))
        self._waiting, self._has_pdfs = 0, False
        self._screen: WaitingScreen | None = None

    def actions(self) -> Iterator[Action]:
        yield from PdfActions(self.services, self.reading, self._worker)
        show = partial(self.services.navigation.show_screen, WAITING)
        yield Action("loose-pdfs", "Loose PDFs", "Go/3", show, enabled=lambda: bool(self._waiting), hides=True)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def waiting() -> Screen:
            from annotator.ui.features.pdfs.waiting_screen import WaitingScreen

            self._screen = WaitingScreen(self.services)
            self._screen.dismissed.connect(self._count)
            return self._screen

        return {WAITING: waiting}

    def reader_parts(self) -> list[ReaderPart]:
        return [self.reading]

    def sidebar_entries(self) -> Iterator[Entry]:
        if self._waiting or self.services.navigation.screen_key == WAITING:
            yield Entry(TO_CHECK, "Loose PDFs", WAITING, "file-pdf", self._waiting, order=15)

    def chips(self, paper: Paper) -> list[Chip]:
        several = f"{len(paper.pdfs)} PDFs"
        return [Chip(25, several if len(paper.pdfs) > 1 else "PDF", "muted", look=Look.OUTLINED)] if paper.pdfs else []

    def advice_for_empty_search(self) -> Advice | None:
        return self._searching.advice(has_pdfs=self._has_pdfs)

    def start(self) -> None:
        self._worker.run(self.services.project.attachments.files.gather, quiet=True)
        self.services.session.overview_changed.connect(self._count)
        self._count()

    def stop(self) -> None:
        self._worker.forget()
        self.reading.stop()
        if self._screen is not None:
            self._screen.stop()

    def _count(self) -> None:
        attachments = self.services.project.attachments
        self._worker.run(lambda: (len(attachments.waiting.all()), attachments.files.has_any()), self._take, quiet=True)

    def _take(self, counts: tuple[int, bool]) -> None:
        was_waiting, (self._waiting, self._has_pdfs) = self._waiting, counts
        if self._waiting != was_waiting:
            self.services.navigation.places_changed.emit()
            self.services.actions.refresh()
