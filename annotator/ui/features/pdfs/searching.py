"""Offers to search the text of PDFs, and has them read when a query first asks for it."""

from functools import partial

from PySide6.QtCore import QObject

from annotator.core.query.parser import field_query, parse
from annotator.core.query.tree import Text, leaves, wanted_texts
from annotator.core.wording import count, quoted
from annotator.project import jobs
from annotator.project.library.pdfs.texts import searches_pdfs
from annotator.ui.services import scopes
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.blank import Advice

_STILL_READING = Advice("file-pdf", "Reading the PDFs", "Each is read once, for this search and all later ones.")


class PdfSearching(QObject):
    def __init__(self, services: Services, worker: Worker) -> None:
        super().__init__(services)
        self._services, self._worker = services, worker
        self._is_reading = False
        # Reading that was cancelled or has failed is not tried again for the same search.
        self._has_given_up = False
        services.project.attachments.texts.leave_catching_up_to_caller()
        services.listing.listed.connect(self._on_listed)

    def advice(self, *, has_pdfs: bool) -> Advice | None:
        """For a search that has found nothing."""
        listing = self._services.listing
        if self._is_reading:
            return _STILL_READING
        words = [leaf for leaf, _ in leaves(parse(listing.search))]
        if not (has_pdfs and words and all(isinstance(word, Text) for word in words) and listing.scope == scopes.ALL):
            return None
        query = " ".join(field_query("pdf", text.text) for text in wanted_texts(parse(listing.search)))
        text = f"No abstract or note matches {quoted(listing.search)}. The text of the PDFs is searched when you ask."
        search = partial(listing.show, listing.scope, query)
        return Advice("magnifying-glass", "No matches", text, "Search the PDFs", search) if query else None

    def _on_listed(self) -> None:
        listing = self._services.listing
        queries = (query for query in (listing.scope.query, listing.search) if "pdf:" in query.lower())
        if not any(searches_pdfs(parse(query)) for query in queries):
            self._has_given_up = False
        elif not (self._is_reading or self._has_given_up or self._worker.busy):
            texts = self._services.project.attachments.texts
            self._worker.run(lambda: (texts.unread(), texts.out_of_reach()), lambda found: self._read(*found))

    def _read(self, unread: list[str], missing: set[str]) -> None:
        if missing and self._services.session.overview.has_server:
            text = f"This search leaves out {count(len(missing), 'PDF')} that this computer has not fetched yet."
            self._services.notices.tell(text, [("Fetch all PDFs", partial(self._services.actions.run, "fetch-pdfs"))])
        elif missing:
            self._services.notices.show_status(f"This search leaves out {count(len(missing), 'missing PDF')}.")
        if unread:
            self._is_reading = True
            self._services.jobs.run(jobs.read_pdf_texts, self._conclude, self._conclude)
            self._services.session.reload()

    def _conclude(self, outcome: object) -> None:
        self._is_reading, self._has_given_up = False, isinstance(outcome, Exception)
        self._services.session.reload()
