"""What a feature can add to the reader."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QFrame, QMenu

from annotator.core.markup import Span
from annotator.core.papers import Paper
from annotator.ui.services.services import Services
from annotator.ui.widgets.notice import Step
from annotator.ui.widgets.paper_page import PassageMark, Section, WordMark


@dataclass(frozen=True, slots=True)
class PaperNotice:
    """A strip above the paper. Only that of the first feature that has one is shown."""

    text: str
    steps: Sequence[Step] = ()
    trouble: bool = False


class StandIn(QFrame):
    """What a feature shows in place of the abstract. It takes the reader's keys, marks and menu."""

    # The abstract is wanted again.
    left = Signal()
    # A right click at this offset, or elsewhere; and then the menu for it, with its place on the screen.
    menu_coming = Signal(object)
    menu_wanted = Signal(QMenu, QPoint)

    def mark(self, passages: Sequence[PassageMark], words: Sequence[WordMark]) -> None: ...

    def select_passage(self, start: int, end: int) -> None: ...

    def turn_page(self, direction: int, then: Callable[[], object]) -> None: ...

    def zoom(self, steps: int) -> None: ...

    def scroll_page(self, direction: int) -> None: ...

    def begin_search(self) -> bool:
        """Returns False if it has no search of its own."""
        return False

    def take_focus(self) -> None:
        self.setFocus()

    def is_at_rest(self) -> bool:
        """Whether it has the focus, and not in a field."""
        return self.hasFocus()

    def escape(self) -> None:
        self.left.emit()


@dataclass(frozen=True, slots=True)
class Additions:
    """`links` go in the line under the authors, and `sections` below the abstract."""

    links: Sequence[Span] = ()
    sections: Sequence[Section] = ()
    passages: Sequence[PassageMark] = ()
    words: Sequence[WordMark] = ()
    notice: PaperNotice | None = None
    stand_in: StandIn | None = None


class ReaderPart(QObject):
    # Emit this to be asked again about the paper that is shown.
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services

    def additions(self, paper: Paper) -> Additions:
        """It is asked whenever a paper is shown or has changed, so it must be quick."""
        return Additions()

    def follow_link(self, link: str) -> None:
        """Every part hears of each link that is clicked and that leads neither to the web nor to a paper."""

    def prepare_menu(self, offset: int | None) -> None:
        """The abstract was right-clicked at this offset, or the page elsewhere. A part may now select a passage."""

    def extend_menu(self, menu: QMenu) -> None:
        """Adds to the menu of a right click."""
