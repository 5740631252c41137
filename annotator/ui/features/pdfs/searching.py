"""Has the PDFs read for the search when a query first asks for their text."""

from PySide6.QtCore import QObject

from annotator.core.query.parser import parse
from annotator.project import jobs
from annotator.project.library.pdfs.texts import searches_pdfs
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker


class PdfSearching(QObject):
    def __init__(self, services: Services, worker: Worker) -> None:
        super().__init__(services)
        self._services, self._worker = services, worker
        self.is_reading = False
        # Reading that was cancelled or has failed is not tried again for the same search.
        self._has_given_up = False
        services.project.attachments.texts.leave_catching_up_to_caller()
        services.listing.listed.connect(self._on_listed)

    def _on_listed(self) -> None:
        listing = self._services.listing
        queries = (query for query in (listing.scope.query, listing.search) if "pdf:" in query.lower())
        if not any(searches_pdfs(parse(query)) for query in queries):
            self._has_given_up = False
        elif not (self.is_reading or self._has_given_up or self._worker.busy):
            self._worker.run(self._services.project.attachments.texts.unread, self._read)

    def _read(self, unread: list[str]) -> None:
        if unread:
            self.is_reading = True
            self._services.jobs.run(jobs.read_pdf_texts, self._conclude, self._conclude)
            self._services.session.reload()

    def _conclude(self, outcome: object) -> None:
        self.is_reading, self._has_given_up = False, isinstance(outcome, Exception)
        self._services.session.reload()
