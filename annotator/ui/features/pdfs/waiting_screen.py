"""The screen where a person says whose the PDFs are that found no paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.library.pdfs.reading import OpenPdf, PdfReader
from annotator.project.library.pdfs.waiting import WaitingPdf
from annotator.ui.features.pdfs.paper_choice import PaperChoice
from annotator.ui.features.pdfs.viewer.pages import Pages
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import button, column, frame, label, row
from annotator.ui.widgets.line_list import LineList
from annotator.ui.widgets.screen import Screen

_ROOM_FOR_THE_LIST = 860
_NOTHING = "No PDFs are waiting", "A PDF that finds no paper, or more than one, waits here for you to choose."


@dataclass(frozen=True, slots=True)
class _Line:
    heading: str
    reason: str
    file: WaitingPdf


class WaitingScreen(Screen):
    # The list has changed without any change to the project.
    dismissed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._session = services, services.session
        self._attachments, theme = services.project.attachments, services.theme
        self._worker, self._reader = self._session.create_worker("waiting PDFs"), PdfReader()
        self._source = Source(self._worker, self._reader)
        self._shown: WaitingPdf | None = None
        # What has been left out, each with the number of the project's last change at the time.
        self._left_out: list[tuple[int, Sequence[WaitingPdf]]] = []
        self.list, self.choice = LineList[_Line]("Waiting PDFs", theme), PaperChoice(services)
        self.pages, self.fault, self._preview = Pages(self._source, theme), Blank(theme), QStackedWidget()
        self.pages.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._preview.addWidget(self.pages)
        self._preview.addWidget(self.fault)
        self.reason = label(role="strong", wrap=True)
        self._attach = button("Attach to this paper", self.attach, "primary")
        self._add = button("Add as a new paper", lambda: self._add_as_papers(self._current()))
        self._add_all = button("", lambda: self._add_as_papers(self._without_paper()), name="Add all as new papers")
        answers = column(self._attach, row(self._add, button("Leave it out", self._dismiss_current)))
        side = frame(column(self.reason, self.choice, answers, margins=14), "panel")
        parts = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (self.list, self._preview, side):
            parts.addWidget(part)
        parts.setStretchFactor(1, 1)
        parts.setSizes([240, 580, 350])
        self._stack, blank = QStackedWidget(), Blank(theme)
        blank.advise(Advice("file-pdf", *_NOTHING, "Back to the papers", self.left.emit))
        self._stack.addWidget(parts)
        self._stack.addWidget(blank)
        self._stepped = self.list
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it is hidden when it is empty, and J and K move through it
        self._dismiss_all = button("Leave all out", lambda: self._dismiss([line.file for line in self.list.lines]))
        self.lay_out("Loose PDFs", [self._add_all, self._dismiss_all], self._stack)
        self.list.selectionModel().currentChanged.connect(self._show_current)
        self.choice.changed.connect(self._enable)
        self.choice.confirmed.connect(self.attach)
        self._session.overview_changed.connect(self._fetch)

    def open(self) -> None:
        self._take(self._attachments.waiting.all())
        self.setFocus()

    def stop(self) -> None:
        self._source.close()
        self._worker.run(self._reader.stop)

    def begin_search(self) -> bool:
        self.choice.search.setFocus()
        return True

    def event(self, event: QEvent) -> bool:
        """Leaving a file out is no change to the project, but is undone in its turn while this screen is in front."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo) and self._was_left_out_last():
            if event.type() == QEvent.Type.KeyPress:
                self._put_back()
            event.accept()
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.setVisible(self.width() >= _ROOM_FOR_THE_LIST)

    def attach(self) -> None:
        """Moves on at once, so that a second key is never for the same file."""
        paper, files = self.choice.paper, self._current()
        if paper is not None and files and files[0].digest:
            self._take([line.file for line in self.list.lines if line.file != files[0]])
            attach = partial(self._attachments.attach_inputs, [files[0].as_input()], paper.number)
            self._session.edit(lambda: attach().changed, on_failure=lambda _: self._fetch())

    def _current(self) -> list[WaitingPdf]:
        return [line.file] if (line := self.list.current) else []

    def _without_paper(self) -> list[WaitingPdf]:
        """Those that were read, and are like no paper."""
        return [line.file for line in self.list.lines if line.file.title and not line.file.suggested]

    def _add_as_papers(self, files: Sequence[WaitingPdf]) -> None:
        inputs = [file.as_input(makes_paper=True) for file in files]
        self._services.jobs.run(
            partial(jobs.import_inputs, inputs), lambda report: self._session.announce(report.changed)
        )

    def _dismiss_current(self) -> None:
        self._dismiss(self._current())

    def _dismiss(self, files: Sequence[WaitingPdf]) -> None:
        self._left_out.append((self._services.project.history.last_change(), files))
        self._session.writer.run(partial(self._attachments.waiting.dismiss, files), self._follow_list)
        text = f"Left out {files[0].name if len(files) == 1 else count(len(files), 'PDF')}. No file was deleted."
        self._services.notices.tell(text, [("Put back", self._put_back)])
        self.setFocus()

    def _was_left_out_last(self) -> bool:
        return bool(self._left_out) and self._left_out[-1][0] == self._services.project.history.last_change()

    def _put_back(self) -> None:
        self._services.notices.dismiss()
        self._session.writer.run(partial(self._attachments.waiting.add, self._left_out.pop()[1]), self._follow_list)

    def _follow_list(self, _: object) -> None:
        self.dismissed.emit()
        self._fetch()

    def _fetch(self) -> None:
        if self.isVisible():
            self._session.writer.run(self._attachments.waiting.all, self._take_unless_editing)

    def _take_unless_editing(self, files: Sequence[WaitingPdf]) -> None:
        if not self._session.writer.busy:
            self._take(files)

    def _take(self, files: Sequence[WaitingPdf]) -> None:
        lines = [
            _Line(file.title or file.name, file.name if file.title else file.reason.capitalize(), file)
            for file in files
        ]
        self.list.show_lines(lines, self.list.place_among(lines))
        self._stack.setCurrentIndex(0 if lines else 1)
        self._show_current()
        self.moved.emit()

    def _show_current(self) -> None:
        file = next(iter(self._current()), None)
        if file is not None and file != self._shown:
            self.reason.setText(f"{file.reason[:1].upper()}{file.reason[1:]}.")
            self.choice.suggest(file.suggested)
            self.pages.show_pages(())
            self._preview.setCurrentWidget(self.pages)
            self._source.open(
                partial(self._reader.open, Path(file.path), file.name), self._show_pages, self._show_fault
            )
        self._shown = file
        self._enable()

    def _show_pages(self, pdf: OpenPdf) -> None:
        self._source.take(pdf)
        self.pages.show_pages(pdf.sizes)

    def _show_fault(self, error: Exception) -> None:
        self.fault.advise(Advice("warning", "This PDF cannot be shown", str(error)))
        self._preview.setCurrentWidget(self.fault)

    def _enable(self) -> None:
        is_sound, may_add = bool(self._shown and self._shown.digest), not self._session.overview.made_for
        self._attach.setEnabled(is_sound and self.choice.paper is not None)
        self._add.setEnabled(is_sound and may_add)
        new = len(self._without_paper())
        self._add_all.setText(f"Add {new:,} as new papers")
        self._add_all.setToolTip("Those that could be read, and resemble no paper")
        self._add_all.setVisible(new > 1 and may_add)
        self._dismiss_all.setVisible(len(self.list.lines) > 1)
