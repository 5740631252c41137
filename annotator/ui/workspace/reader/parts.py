"""What a feature can add to the reader."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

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


@dataclass(frozen=True, slots=True)
class Additions:
    """`links` go in the line under the authors, and `sections` below the abstract."""

    links: Sequence[Span] = ()
    sections: Sequence[Section] = ()
    passages: Sequence[PassageMark] = ()
    words: Sequence[WordMark] = ()
    notice: PaperNotice | None = None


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
