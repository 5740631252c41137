"""A paper's PDF in the reader's place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget

from annotator.core.anchors import Anchor
from annotator.core.pdfs.attachments import Attachment
from annotator.core.pdfs.pages import Link, Target
from annotator.core.query.parser import parse
from annotator.project import settings
from annotator.project.library.pdfs.reading import OpenPdf, PdfReader
from annotator.project.library.pdfs.texts import words_sought_in_pdfs
from annotator.ui.features.pdfs.viewer.contents import Contents
from annotator.ui.features.pdfs.viewer.finding import FindBar
from annotator.ui.features.pdfs.viewer.pages import Pages
from annotator.ui.features.pdfs.viewer.source import Source
from annotator.ui.features.pdfs.viewer.text_layer import TextLayer
from annotator.ui.features.pdfs.viewer.toolbar import Toolbar
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.blank import Advice, Blank
from annotator.ui.widgets.controls import column, frame, row
from annotator.ui.widgets.outside import open_outside
from annotator.ui.widgets.paper_page import PassageMark, WordMark
from annotator.ui.workspace.reader.parts import StandIn

_KEEP_PLACE_DELAY_MS = 2000
_LONGEST_WORDS_TO_FIND = 80
_FETCHING = Advice(
    "download-simple", "Fetching the PDF…", "It comes from the server once, and then stays on this computer."
)


@dataclass(frozen=True, slots=True)
class _Opened:
    pdf: OpenPdf
    digest: str
    place: float


class PdfPane(StandIn):
    """`advise` says what to show in place of a file that cannot be opened. `fetcher` waits for a server."""

    file_picked = Signal(Attachment)

    def __init__(
        self,
        services: Services,
        worker: Worker,
        reader: PdfReader,
        fetcher: Worker,
        advise: Callable[[Attachment, Exception], Advice],
    ) -> None:
        super().__init__()
        self._services, self._reader, self._advise = services, reader, advise
        self._fetcher = fetcher
        self.file: Attachment | None = None
        self.source = Source(worker, reader)
        self.pages, self.finder = Pages(self.source, services.theme), FindBar(self.source, services.theme)
        self.text = TextLayer(self.source, self.pages, self.finder, services.passage)
        self.toolbar, self.contents = Toolbar(services, self.pages, self.source), Contents(self.source, services.theme)
        self.blank, self._stack = Blank(services.theme), QStackedWidget()
        self._stack.addWidget(frame(row(self.contents, self.pages, spacing=0)))
        self._stack.addWidget(self.blank)
        self.setLayout(column(self.toolbar, self.finder, self._stack, spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.pages.chosen_zoom = float(settings.get("pdf_zoom", 0.0))
        self.contents.setVisible(settings.get("pdf_outline", False))
        self._passage_to_show: Anchor | None = None
        # The places from which links were followed.
        self._way_back: list[float] = []
        self._place_timer = QTimer(self, singleShot=True, interval=_KEEP_PLACE_DELAY_MS)
        self._copy = QAction("Copy", self.pages, shortcut=QKeySequence(QKeySequence.StandardKey.Copy))
        self._connect()

    @property
    def can_go_back(self) -> bool:
        return bool(self._way_back)

    def open(self, file: Attachment, password: str = "") -> None:
        attachments = self._services.project.attachments

        def opening() -> _Opened:
            pdf = self._reader.open(attachments.files.locate(file), file.name, password)
            digest = attachments.files.digest_of(file)
            return _Opened(pdf, digest, attachments.bookmarks.of(digest))

        def show() -> None:
            self._show_in_stack(0)
            self.source.open(opening, self._take, partial(self._fail, file))

        self.close_file()
        self.file = file
        if self._services.session.overview.has_server and not (file.is_private or file.path.is_file()):
            self.blank.advise(_FETCHING)
            self._show_in_stack(1)
            fetch = partial(attachments.files.locate, file)
            self._fetcher.run(fetch, lambda _: show(), partial(self._fail, file), quiet=True)
        else:
            show()

    def close_file(self) -> None:
        self._fetcher.forget()
        self._keep_place()
        self.source.close()
        self.file, self._way_back, self._passage_to_show = None, [], None
        self.contents.start_file("")
        self.text.start_file("")
        self.pages.show_pages(())
        self.finder.forget_file()
        self.toolbar.show_place()

    def show_passage(self, passage: Anchor) -> None:
        """As soon as the file is open."""
        self._passage_to_show = None if self.source.pdf else passage
        self.text.show(passage)

    def toggle_contents(self) -> None:
        self.contents.setVisible(self.contents.isHidden())
        settings.put("pdf_outline", not self.contents.isHidden())
        self.contents.refresh()
        self.take_focus()

    def ask_page(self) -> None:
        self.toolbar.page.setFocus()
        self.toolbar.page.selectAll()

    def go_back(self) -> None:
        self.pages.go_to(self._way_back.pop())
        self._services.actions.refresh()

    def mark(self, passages: Sequence[PassageMark], words: Sequence[WordMark]) -> None:
        self.text.mark(passages, words)
        self.contents.show_highlights(passages)

    def select_passage(self, start: int, end: int) -> None:
        self.text.select(start, end)

    def turn_page(self, direction: int, then: Callable[[], object]) -> None:
        self.text.turn(direction, then)

    def zoom(self, steps: int) -> None:
        self.pages.step_zoom(steps)

    def scroll_page(self, direction: int) -> None:
        bar = self.pages.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep())

    def begin_search(self) -> bool:
        """It starts from the selected words."""
        if self.source.pdf is None:
            return False
        selected = [own.quote for own in self._services.passage.selected() if len(own.quote) <= _LONGEST_WORDS_TO_FIND]
        self.finder.start_page = self.pages.current_page
        self.finder.begin(next(iter(selected), ""))
        return True

    def take_focus(self) -> None:
        (self if self._stack.currentIndex() else self.pages).setFocus()

    def is_at_rest(self) -> bool:
        return self.pages.hasFocus() or self.hasFocus()

    def escape(self) -> None:
        if self._services.passage.selected():
            self.text.pointer.select(None)
        elif not self.finder.isHidden():
            self.finder.stop()
        else:
            self.left.emit()

    def event(self, event: QEvent) -> bool:
        """While words are selected, Delete is for their highlight, and must not move the paper to the trash."""
        is_delete = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
        if is_delete and (self.is_at_rest() or self.contents.hasFocus()) and self._services.passage.selected():
            if event.type() == QEvent.Type.KeyPress:
                self._services.actions.run("unhighlight")
            event.accept()
            return True
        return super().event(event)

    def _connect(self) -> None:
        self.pages.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.pages.customContextMenuRequested.connect(self._show_menu)
        self.pages.moved.connect(self._place_timer.start)
        self.pages.zoomed.connect(self._place_timer.start)
        self._place_timer.timeout.connect(self._keep_place)
        self._copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._copy.triggered.connect(self._copy_selection)
        self.pages.addAction(self._copy)
        self.text.pointer.link_clicked.connect(self._follow_link)
        self.finder.left.connect(self.take_focus)
        self.toolbar.file_picked.connect(self.file_picked)
        self.toolbar.page_entered.connect(lambda page: self._jump(Target(page)))
        self.contents.target_picked.connect(self._jump)
        self.contents.passage_picked.connect(self.show_passage)
        self.contents.menu_wanted.connect(self._pop_up)

    def _take(self, opened: _Opened) -> None:
        self.source.take(opened.pdf)
        self.text.start_file(opened.digest)
        self.pages.show_pages(opened.pdf.sizes, opened.place)
        self.toolbar.show_place()
        self.finder.start_page = self.pages.current_page
        sought = [] if self._passage_to_show else words_sought_in_pdfs(parse(self._services.listing.search))
        if sought:
            self.finder.look_for(sought[0].text)
        else:
            self.finder.search()
        self.contents.start_file(opened.digest)
        if self._passage_to_show is not None:
            self.show_passage(self._passage_to_show)
        self._services.actions.refresh()

    def _fail(self, file: Attachment, error: Exception) -> None:
        self.blank.advise(self._advise(file, error))
        self._show_in_stack(1)

    def _show_in_stack(self, index: int) -> None:
        had_focus = self.is_at_rest() or self.blank.isAncestorOf(QApplication.focusWidget() or self)
        if had_focus:
            self.setFocus()  # or Qt would pass it to a field, and the next key would be typed there
        self._stack.setCurrentIndex(index)
        if had_focus:
            self.take_focus()

    def _follow_link(self, link: Link) -> None:
        if isinstance(link.target, Target):
            self._jump(link.target)
        else:
            open_outside(QUrl(link.target))

    def _jump(self, target: Target) -> None:
        self._way_back.append(self.pages.place)
        self.text.arrival = target
        self.pages.follow(target)
        self.pages.refresh()
        self._services.actions.refresh()

    def _keep_place(self) -> None:
        self._place_timer.stop()
        writer, bookmarks = self._services.session.writer, self._services.project.attachments.bookmarks
        if self.source.pdf is not None and not writer.backlog_size:
            settings.put("pdf_zoom", float(self.pages.chosen_zoom))
            writer.run(partial(bookmarks.keep, self.text.digest, self.pages.place))

    def _copy_selection(self) -> None:
        if selected := self._services.passage.selected():
            QApplication.clipboard().setText("\n".join(passage.quote for passage in selected))

    def _show_menu(self, point: QPoint) -> None:
        if self.source.pdf is not None:
            self.menu_coming.emit(self.text.put_caret_at(QPointF(point)))
            self._pop_up(self.pages.viewport().mapToGlobal(point))

    def _pop_up(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.addAction("Copy", self._copy_selection).setEnabled(bool(self._services.passage.selected()))
        self.menu_wanted.emit(menu, place)
