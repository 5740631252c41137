"""Puts the current paper's PDF in the reader's place, for as long as somebody is reading PDFs."""

from functools import partial
from typing import TYPE_CHECKING

from annotator.core.anchors import Anchor
from annotator.core.markup import Span
from annotator.core.papers import Paper
from annotator.core.pdfs.attachments import Attachment
from annotator.core.pdfs.troubles import PdfError, Trouble
from annotator.core.wording import quoted
from annotator.ui.features.pdfs import attaching
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.controls import Field, label
from annotator.ui.widgets.notice import Step
from annotator.ui.workspace.reader.parts import Additions, PaperNotice, ReaderPart

if TYPE_CHECKING:
    from annotator.project.library.pdfs.reading import PdfReader
    from annotator.ui.features.pdfs.viewer.pane import PdfPane

# The link that opens a PDF is this, followed by its place among the paper's.
_OPEN = "annotator:pdf/"
_SCAN = "This PDF has no text, and is probably a scan. It can be read, but not searched or highlighted."


class PdfReading(ReaderPart):
    """Once begun, reading goes on from paper to paper. One that has no PDF shows its abstract."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.is_on = False
        self.pane: PdfPane | None = None
        self._process: tuple[Worker, PdfReader] | None = None
        # For each paper that has several, the PDF that was picked. Passwords are never stored.
        self._picked: dict[int, Attachment] = {}
        self._passwords: dict[Attachment, str] = {}
        self._wanted: tuple[int, Anchor] | None = None
        services.passage.showing_wanted.connect(self._show_passage)
        services.navigation.screen_shown.connect(self.end)
        services.panes.changed.connect(self._follow_panes)

    @property
    def shown(self) -> Attachment | None:
        return self.pane.file if self.pane and self._services.navigation.is_on_paper() else None

    @property
    def is_open(self) -> bool:
        return self.shown is not None and self.pane is not None and self.pane.source.pdf is not None

    def file_of(self, paper: Paper) -> Attachment | None:
        picked = self._picked.get(paper.number)
        return picked if picked in paper.pdfs else next(iter(paper.pdfs), None)

    def password_of(self, file: Attachment) -> str:
        return self._passwords.get(file, "")

    def viewer(self) -> "PdfPane":
        """It is made on first use."""
        if self.pane is None:
            from annotator.ui.features.pdfs.viewer.pane import PdfPane

            fetcher = self._services.session.create_worker("fetching PDFs")
            self.pane = PdfPane(self._services, *self._started(), fetcher, self._advise)
            self.pane.left.connect(self.end)
            self.pane.file_picked.connect(self.begin)
        return self.pane

    def begin(self, file: Attachment | None = None) -> None:
        if file is not None:
            self._picked[self._services.selection.require_current().number] = file
        self._turn(on=True)

    def end(self) -> None:
        if self.is_on:
            self._turn(on=False)

    def reopen(self) -> None:
        if self.pane is not None and (file := self.pane.file) is not None:
            self.pane.open(file, self.password_of(file))

    def stop(self) -> None:
        if self.pane is not None:
            self.pane.close_file()
        if self._process is not None:
            worker, reader = self._process
            worker.run(reader.stop)

    def additions(self, paper: Paper) -> Additions:
        links = [
            Span("PDF" if len(paper.pdfs) == 1 else pdf.name[:40], link=f"{_OPEN}{at}")
            for at, pdf in enumerate(paper.pdfs)
        ]
        if paper.pdfs:
            self._started()
        passage = self._take_wanted(paper)
        file = self.file_of(paper) if self.is_on else None
        if file is None:
            if self.pane is not None and self.pane.file is not None:
                self.pane.close_file()
            return Additions(links, notice=self._notice(paper, None))
        pane = self.viewer()
        if file != pane.file or (file.is_private and pane.file and file.path != pane.file.path):
            pane.open(file, self.password_of(file))
        if passage is not None:
            pane.show_passage(passage)
        pane.toolbar.show_files(paper.heading, paper.pdfs, file)
        return Additions(links, notice=self._notice(paper, file), stand_in=pane)

    def follow_link(self, link: str) -> None:
        if link.startswith(_OPEN):
            pdfs, at = self._services.selection.require_current().pdfs, int(link.removeprefix(_OPEN))
            self.begin(pdfs[at] if at < len(pdfs) else None)

    def _follow_panes(self) -> None:
        if self._services.panes.has_table or not self._services.panes.reader_has_room:
            self.end()

    def _turn(self, *, on: bool) -> None:
        self.is_on = on
        self._services.panes.give_reader_room(on)
        self.changed.emit()
        if not self._services.navigation.screen_key:
            self._services.navigation.back_to_list()

    def _started(self) -> "tuple[Worker, PdfReader]":
        """The process starts when a paper with a PDF is first seen, and so is ready when that is opened."""
        if self._process is None:
            from annotator.project.library.pdfs.reading import PdfReader

            self._process = worker, reader = self._services.session.create_worker("PDFs"), PdfReader()
            worker.run(reader.warm_up, quiet=True)
        return self._process

    def _notice(self, paper: Paper, file: Attachment | None) -> PaperNotice | None:
        services = self._services
        if file is not None:
            return PaperNotice(_SCAN) if file.is_scan else None
        if services.project.read_only:
            return None
        is_wanted = self.is_on or (services.session.overview.round.full_text and _is_to_be_assessed(paper, services))
        if is_wanted and not paper.pdfs:
            steps: list[Step] = [("Attach one…", partial(services.actions.run, "attach-pdf"))]
            if removed := services.project.attachments.removed_with_your_highlights(paper.number):
                put_back = partial(attaching.attach_paths, services, removed, paper.number)
                return PaperNotice("The PDF that has your highlights was removed.", [("Put it back", put_back), *steps])
            return PaperNotice("This paper has no PDF.", steps)
        if is_wanted:
            return PaperNotice("This stage decides on the full text.", [("Read the PDF (P)", self.begin)])
        if (title := services.project.attachments.title_on_offer(paper)) and not services.session.overview.made_for:
            take = partial(services.actions.run, "pdf-title")
            return PaperNotice(f"Its PDF has the title {quoted(title, 200)}.", [("Use it", take)])
        return None

    def _show_passage(self, paper: int, passage: Anchor) -> None:
        """The paper may not be shown yet."""
        if passage.page is not None:
            self._wanted = paper, passage
            self.begin()

    def _take_wanted(self, paper: Paper) -> Anchor | None:
        if self._wanted is None or self._wanted[0] != paper.number:
            return None
        (_, passage), self._wanted = self._wanted, None
        files = (pdf for pdf in paper.pdfs if passage.page and pdf.digest in (passage.page.digest, ""))
        if (file := next(files, None)) is None:
            self._services.notices.show_status("That highlight is in a PDF that this paper no longer has.")
            return None
        self._picked[paper.number] = file
        return passage

    def _advise(self, file: Attachment, error: Exception) -> Advice:
        services, trouble = self._services, error.trouble if isinstance(error, PdfError) else None
        if trouble is Trouble.ENCRYPTED:
            said = "That password is not the right one." if self.password_of(file) else str(error)
            return Advice(
                "lock", "This PDF is encrypted", said, "Give the password…", partial(self._ask_password, file)
            )
        if trouble is Trouble.MISSING:
            return attaching.advice_on_missing(services, file, self.reopen)
        if services.session.overview.has_server and not (file.is_private or file.path.is_file()):
            title = (
                "This PDF is not on the server yet" if trouble is Trouble.NOT_ON_SERVER else "This PDF was not fetched"
            )
            return Advice("warning", title, str(error), "Try again", self.reopen)
        return Advice("warning", "This PDF cannot be shown", str(error), "Try again", self.reopen)

    def _ask_password(self, file: Attachment) -> None:
        field = Field("Password")
        field.setEchoMode(Field.EchoMode.Password)

        def unlock() -> None:
            self._passwords[file] = field.text()
            self.reopen()

        hint = label("It is remembered until the project is closed, and is never stored.", "muted", wrap=True)
        self._services.dialogs.form(f"The password of {file.name}", [field, hint], "Open", unlock, field)


def _is_to_be_assessed(paper: Paper, services: Services) -> bool:
    """In a reviewer's copy no paper is known to be awaiting, but those in the queue are."""
    is_yours = bool(services.session.overview.made_for) and paper.your_rating is None and not paper.not_retrieved_by
    return bool(paper.awaiting) or is_yours
