"""The text that the reader shows, and the words that are selected in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from annotator.core.anchors import Anchor, PdfPage

SELECT_FIRST = "Select some words of the rendered abstract or the PDF first, with the mouse or with V."


@dataclass(frozen=True, slots=True)
class Piece:
    """The abstract, or the text of a `page`. `start` and `end` count its characters, and may be equal.

    At each of the `breaks` something is set apart, such as a heading, and no sentence runs across.
    """

    text: str = ""
    start: int = 0
    end: int = 0
    page: PdfPage | None = None
    breaks: Sequence[int] = ()

    @property
    def selected(self) -> Anchor | None:
        """Without the spaces at its ends."""
        words = self.text[self.start : self.end]
        start = self.end - len(words.lstrip())
        return Anchor.at(self.text, start, start + len(words.strip()), self.page) if words.strip() else None

    def place_of(self, passage: Anchor) -> tuple[int, int] | None:
        return passage.locate(self.text, self.page)

    def is_covered_by(self, passages: Iterable[Anchor]) -> bool:
        """Whether each selected letter is in one of them."""
        places = list(filter(None, map(self.place_of, passages)))
        letters = (at for at in range(self.start, self.end) if self.text[at].isalnum())
        return all(any(start <= at < end for start, end in places) for at in letters)

    def grown_by(self, passages: Iterable[Anchor]) -> "Piece":
        starts, ends = zip((self.start, self.end), *filter(None, map(self.place_of, passages)), strict=True)
        return replace(self, start=min(starts), end=max(ends))


class Passage(QObject):
    # Whoever shows the text should set `pieces` now, if it does not keep them up to date.
    refresh_wanted = Signal()
    selection_wanted = Signal(int, int)
    # The caret should go on to the next page or back, and then this function be called.
    turning_wanted = Signal(int, object)
    # A passage of the paper with this number should be shown and selected, in the abstract or in a PDF.
    showing_wanted = Signal(int, Anchor)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # One for each page that the selection is on. There is none of the source text, which cannot be highlighted.
        self.pieces: Sequence[Piece] = ()

    @property
    def page(self) -> PdfPage | None:
        return self.pieces[0].page if self.pieces else None

    def current(self) -> Piece:
        """That in which the selection begins."""
        self.refresh_wanted.emit()
        return self.pieces[0] if self.pieces else Piece()

    def selected(self) -> list[Anchor]:
        self.refresh_wanted.emit()
        return [passage for piece in self.pieces if (passage := piece.selected)]

    def overlaps(self, passage: Anchor) -> bool:
        """With the selection as it was last asked for."""
        places = ((own, own.place_of(passage)) for own in self.pieces if own.start < own.end)
        return any(place and place[0] < own.end and own.start < place[1] for own, place in places)

    def select(self, start: int, end: int) -> None:
        self.selection_wanted.emit(start, end)

    def deselect(self) -> None:
        end = self.current().end
        self.select(end, end)

    def turn_page(self, direction: int, then: Callable[[], object]) -> None:
        self.turning_wanted.emit(direction, then)

    def show(self, paper: int, passage: Anchor) -> None:
        self.showing_wanted.emit(paper, passage)
