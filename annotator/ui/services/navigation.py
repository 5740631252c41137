"""Goes to a list, a paper or a screen, and knows which of them is in front."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from annotator.core.errors import AnnotatorError
from annotator.ui.services import scopes
from annotator.ui.services.listing import Listing
from annotator.ui.services.notices import Notices
from annotator.ui.services.scopes import Scope
from annotator.ui.services.selection import Selection
from annotator.ui.services.session import Session
from annotator.ui.widgets.screen import Screen


class Navigation(QObject):
    # A screen was brought to the front; the papers were.
    screen_shown = Signal(Screen)
    papers_shown = Signal()
    # The sidebar is out of date for a reason that the overview does not show.
    places_changed = Signal()
    # What the actions may do on the screen in front has changed.
    screen_changed = Signal()
    # For the application: open this other project; open this one anew, and say why; offer to rescue it.
    project_wanted = Signal(Path)
    reopening_wanted = Signal(str)
    rescue_wanted = Signal()
    # From the application: this invitation was opened, and is for this copy.
    invitation_opened = Signal(Path)

    def __init__(self, session: Session, selection: Selection, listing: Listing, notices: Notices) -> None:
        super().__init__(session)
        self._session = session
        self._selection = selection
        self._listing = listing
        self._notices = notices
        self._factories: dict[str, Callable[[], Screen]] = {}
        self._screens: dict[str, Screen] = {}
        # It is empty while the papers are in front.
        self.screen_key = ""
        self._hub_key = ""

    @property
    def screen(self) -> Screen | None:
        """What is shown in place of the papers."""
        return self._screens.get(self.screen_key)

    @property
    def screen_keys(self) -> list[str]:
        return list(self._factories)

    def is_on_paper(self) -> bool:
        """Whether the papers are in front and one is current. Most actions are enabled by this."""
        return not self.screen_key and self._selection.row >= 0

    def is_on_one_paper(self) -> bool:
        return self.is_on_paper() and self._selection.count == 1

    def add_screens(self, factories: Mapping[str, Callable[[], Screen]]) -> None:
        """Each screen is created when it is first shown."""
        self._factories.update(factories)

    def show_screen(self, key: str) -> None:
        self._notices.dismiss_good_news()
        self._session.save_typing()
        if key not in self._screens:
            self._screens[key] = self._create_screen(key)
        self._hub_key = self.screen_key if self.screen and self.screen.is_a_hub else self._hub_key
        self.screen_key = key
        screen = self._screens[key]
        self.screen_shown.emit(screen)
        screen.setFocus()
        screen.open()
        self.screen_changed.emit()

    def show_scope(self, scope: Scope, search: str = "") -> None:
        self._notices.dismiss_good_news()
        self.back_to_list()
        self._listing.show(scope, search)

    def show_paper(self, id_: str) -> None:
        """Follows a link. The list stays if it has the paper."""
        try:
            paper = self._session.project.papers.get(id_)
        except AnnotatorError as error:
            self._notices.warn(str(error))
            return
        self.back_to_list()
        if (row := self._selection.model.row_of(paper.number)) is not None:
            self._selection.go_to(row)
        else:
            self._listing.show(scopes.TRASH if paper.trashed else scopes.ALL, paper=paper.number)

    def back_to_list(self) -> None:
        self._session.save_typing()
        self._listing.wait_for_search()
        self.screen_key = self._hub_key = ""
        self.papers_shown.emit()

    def _close_screen(self) -> None:
        if self._hub_key in ("", self.screen_key):
            self.back_to_list()
        else:
            self.show_screen(self._hub_key)

    def _create_screen(self, key: str) -> Screen:
        screen = self._factories[key]()
        screen.left.connect(self.back_to_list)
        screen.closed.connect(self._close_screen)
        screen.moved.connect(self.screen_changed)
        screen.papers_wanted.connect(partial(self.show_scope, scopes.ALL))
        screen.paper_wanted.connect(self.show_paper)
        self._session.saving_typing.connect(screen.save_typing)
        return screen
