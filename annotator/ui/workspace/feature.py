"""What a feature can add to the workspace."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from annotator.core.papers import Paper
from annotator.core.query.suggestions import ProjectValues
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.chips import Chip
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import Entry


@dataclass(frozen=True, slots=True)
class StatusItem:
    """A widget in the status line. The items stand from the lowest `order` on."""

    order: int
    widget: QWidget


class Feature(QObject):
    """One is created for each open project. It overrides the methods for what it has to add."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.services = services

    # These are asked once.

    def actions(self) -> Iterable[Action]:
        return ()

    def screens(self) -> Mapping[str, Callable[[], Screen]]:
        """Gives a function for each screen's key. It should import the screen, so that this loads on first use."""
        return {}

    def panel_sections(self) -> Iterable[PanelSection]:
        return ()

    def reader_parts(self) -> Iterable[ReaderPart]:
        return ()

    def status_items(self) -> Iterable[StatusItem]:
        return ()

    def list_buttons(self) -> Iterable[QWidget]:
        """They stand beside the count above the list."""
        return ()

    def banners(self) -> Iterable[QWidget]:
        """They span the window above the status line, for what must stay in sight whatever else is said."""
        return ()

    def fill_queue_menu(self, menu: QMenu) -> None:
        """Adds to the menu that takes the place of the sort menu in the queue."""

    # These are asked again and again, so they must not read the project's file.

    def sidebar_entries(self) -> Iterable[Entry]:
        return ()

    def chips(self, paper: Paper) -> Iterable[Chip]:
        """They are drawn on the paper's row in the list."""
        return ()

    def filter_values(self) -> ProjectValues:
        """They are suggested after a colon in the search field."""
        return {}

    def advice_for_empty_list(self) -> Advice | None:
        return None

    def advice_for_empty_search(self) -> Advice | None:
        return None

    # These follow the life of the project.

    def start(self) -> None:
        """The first list has been shown."""

    def is_busy(self) -> bool:
        """Whether it has work ahead that the session's workers do not have yet."""
        return False

    def unsaved_texts(self) -> Iterable[str]:
        """Typed text that would be lost if the project were closed now."""
        return ()

    def warning_on_closing(self) -> str:
        """What somebody should know before they close the project, although nothing is lost."""
        return ""

    def stop(self) -> None:
        """The project is closing. Work that is now given to a worker of the feature's own is still finished."""
