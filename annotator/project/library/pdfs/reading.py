"""Reads and draws PDFs. Every call waits for another process, so keep it off the window's thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from annotator.core.pdfs.pages import Markup, OutlineEntry, PageContent, Tile
from annotator.core.pdfs.troubles import PdfError
from annotator.formats.pdf.process import PdfProcess

_PAGES_AT_ONCE = 20
# Writing a file of hundreds of megabytes takes longer than any page does.
_TIME_TO_SAVE = 120


@dataclass(frozen=True)
class OpenPdf:
    """`sizes` has the width and height of each page, in points. Any call may raise PdfError."""

    process: PdfProcess
    path: Path
    name: str
    password: str
    sizes: Sequence[tuple[float, float]] = ()

    def draw(self, tile: Tile) -> bytes:
        return bytes(self.ask("draw", tile))

    def content(self, page: int) -> PageContent:
        content: PageContent = self.ask("content", page)
        return content

    def outline(self) -> list[OutlineEntry]:
        return list(self.ask("outline"))

    def markups(self, start: int, end: int) -> list[tuple[Markup, str]]:
        return list(self.ask("markups", start, end))

    def texts(self, start: int = 0, end: int | None = None) -> Iterator[str]:
        end = len(self.sizes) if end is None else end
        for first in range(start, end, _PAGES_AT_ONCE):
            yield from self.ask("texts", first, min(first + _PAGES_AT_ONCE, end))

    def save_marked(self, path: Path, marks: Sequence[Markup]) -> None:
        self.ask("save_marked", path.absolute(), marks, patience=_TIME_TO_SAVE)

    def save_without_names(self, path: Path) -> None:
        self.ask("save_without_names", path.absolute(), patience=_TIME_TO_SAVE)

    def ask(self, question: str, *arguments: object, patience: float | None = None) -> Any:
        try:
            return self.process.ask(self.path, self.password, question, *arguments, patience=patience)
        except PdfError as error:
            raise PdfError(error.trouble, self.name) from error


class PdfReader:
    """The files that it opens share one process."""

    def __init__(self) -> None:
        self._process = PdfProcess()

    def warm_up(self) -> None:
        """Starts the process, which takes several times as long as drawing a page."""
        self._process.start()

    def open(self, path: Path, name: str = "", password: str = "") -> OpenPdf:
        """`name` is what errors call the file."""
        unmeasured = OpenPdf(self._process, path.absolute(), name or path.name, password)
        return OpenPdf(self._process, unmeasured.path, unmeasured.name, password, unmeasured.ask("sizes"))

    def stop(self) -> None:
        """Any thread may call this, to end a call that hangs. The next call starts a new process."""
        self._process.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
