"""Fetches a PDF's pictures and text off the window's thread, the most urgent first, and keeps the latest of them."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from annotator.core.errors import AnnotatorError
from annotator.core.pdfs.pages import PageContent, Tile
from annotator.project.library.pdfs.reading import OpenPdf, PdfReader
from annotator.ui.services.worker import Worker

T = TypeVar("T")
_BYTES_KEPT = 48 * 2**20
_CONTENTS_KEPT = 16
# When another file is wanted, the call that is under way gets this long before its process is ended.
_TIME_TO_FINISH_MS = 400


class Source(QObject):
    """Only one call is under way at a time, so that what has been scrolled past is never drawn."""

    # Something of this page has arrived, or has failed.
    arrived = Signal(int)

    def __init__(self, worker: Worker, reader: PdfReader) -> None:
        super().__init__(worker)
        self._worker, self._reader = worker, reader
        self.pdf: OpenPdf | None = None
        self.pictures: dict[Tile, QImage] = {}
        self.contents: dict[int, PageContent] = {}
        # Why a page cannot be shown.
        self.faults: dict[int, str] = {}
        self._wanted: Sequence[Tile | int] = ()
        self._errands: deque[tuple[Callable[[OpenPdf], Any], Callable[[Any], object]]] = deque()
        self._is_waiting = False
        # The work that the worker's thread is doing, which that thread sets.
        self._running: object = None

    def open(self, opening: Callable[[], T], then: Callable[[T], object], fail: Callable[[Exception], object]) -> None:
        """`opening` runs on the worker's thread. `then` should pass what it has opened to `take`."""
        self.close()
        self._run(opening, then, fail)

    def take(self, pdf: OpenPdf) -> None:
        self.pdf = pdf

    def close(self) -> None:
        self._worker.forget()
        if self._running is not None:
            QTimer.singleShot(_TIME_TO_FINISH_MS, self, partial(self._abandon, self._running))
        self.pdf, self._is_waiting, self._wanted = None, False, ()
        for kept in (self.pictures, self.contents, self.faults, self._errands):
            kept.clear()

    def want(self, wanted: Iterable[Tile | int]) -> None:
        """A number stands for the content of that page. These take the place of whatever was wanted before."""
        self._wanted = list(wanted)
        self._go_on()

    def run_errand(self, work: Callable[[OpenPdf], T], then: Callable[[T], object]) -> None:
        """It runs when no page is waited for. If it fails, nothing is said: the pages say what is wrong."""
        self._errands.append((work, then))
        self._go_on()

    def _go_on(self) -> None:
        if (pdf := self.pdf) is None or self._is_waiting:
            return
        for item in self._wanted:
            page = item.page if isinstance(item, Tile) else item
            if not (page in self.faults or item in self.pictures or item in self.contents):
                work = partial(_draw, pdf, item) if isinstance(item, Tile) else partial(pdf.content, page)
                self._run(work, partial(self._keep, page, item), partial(self._note_fault, page))
                return
        if self._errands:
            errand, then = self._errands.popleft()
            self._run(partial(errand, pdf), then, lambda _: None)

    def _run(self, work: Callable[[], T], then: Callable[[T], object], fail: Callable[[Exception], object]) -> None:
        def conclude(callback: Callable[[Any], object], outcome: object) -> None:
            self._is_waiting = False
            callback(outcome)
            self._go_on()

        def run() -> T:
            self._running = work
            try:
                return work()
            finally:
                self._running = None

        self._is_waiting = True
        self._worker.run(run, partial(conclude, then), partial(conclude, fail), quiet=True)

    def _abandon(self, work: object) -> None:
        if self._running is work:
            self._reader.stop()

    def _keep(self, page: int, item: Tile | int, result: Any) -> None:
        if isinstance(item, Tile):
            self.pictures[item] = result
        else:
            self.contents[item] = result
        self._forget_the_oldest()
        self.arrived.emit(page)

    def _note_fault(self, page: int, error: Exception) -> None:
        self.faults[page] = str(error) if isinstance(error, AnnotatorError) else "This page cannot be shown."
        self.arrived.emit(page)

    def _forget_the_oldest(self) -> None:
        size = sum(picture.sizeInBytes() for picture in self.pictures.values())
        for tile in [tile for tile in self.pictures if tile not in self._wanted]:
            if size > _BYTES_KEPT:
                size -= self.pictures.pop(tile).sizeInBytes()
        for page in [page for page in self.contents if page not in self._wanted]:
            if len(self.contents) > _CONTENTS_KEPT:
                del self.contents[page]


def _draw(pdf: OpenPdf, tile: Tile) -> QImage:
    """The picture keeps its bytes alive, and does not copy them."""
    return QImage(pdf.draw(tile), tile.width, tile.height, 4 * tile.width, QImage.Format.Format_RGB32)
