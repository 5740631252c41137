"""Lays out an open project, and passes signals between its parts."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from annotator.core.errors import AnnotatorError
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.project.library.duplicates import Question
from annotator.project.project import Project
from annotator.ui.group.tools import GroupTools
from annotator.ui.learning.assistant import Assistant
from annotator.ui.learning.tools import LearningTools
from annotator.ui.listing.browser import Browser
from annotator.ui.listing.pane import ListPane
from annotator.ui.notes.tools import NoteTools
from annotator.ui.panel.pane import Panel
from annotator.ui.parts.controls import column
from annotator.ui.parts.notice import Notice
from annotator.ui.parts.page import Page
from annotator.ui.parts.sheets import Sheets
from annotator.ui.reader.pane import ReaderPane
from annotator.ui.rounds.starting import ask_new_round
from annotator.ui.safety.keeping import Keeping
from annotator.ui.session import Session
from annotator.ui.sidebar import scopes
from annotator.ui.sidebar.entries import DUPLICATES, ROUND, entries
from annotator.ui.sidebar.scopes import Scope
from annotator.ui.sidebar.view import Sidebar
from annotator.ui.team.choosing import ask_assignees, ask_who
from annotator.ui.teamwork.files import FileExchange
from annotator.ui.teamwork.folder import FolderExchange
from annotator.ui.teamwork.versions import ask_version
from annotator.ui.theme import Theme
from annotator.ui.workspace import pages
from annotator.ui.workspace.columns import Columns
from annotator.ui.workspace.export_sheet import ask_export
from annotator.ui.workspace.gestures import Gestures
from annotator.ui.workspace.navigation import Navigation
from annotator.ui.workspace.status import StatusLine
from annotator.ui.workspace.transfers import Transfers

if TYPE_CHECKING:
    from annotator.ui.duplicates.screen import DuplicatesScreen

_PLACE_DELAY_MS, _SHOWING_DELAY_MS = 1000, 60


class Workspace(QFrame):
    # What the actions may do has changed.
    state_changed = Signal()
    round_changed = Signal()

    def __init__(self, project: Project, theme: Theme, sheets: Sheets) -> None:
        super().__init__()
        self.sheets = sheets
        self.theme = theme
        self.session = session = Session(project, self)
        self.assistant = Assistant(session)
        self.sidebar = Sidebar(theme)
        self.list = ListPane(session, theme)
        self.table = self.list.table
        self.reader = ReaderPane(session, theme)
        self.panel = Panel(session, theme)
        self.notice = Notice()
        session.failed.connect(self.notice.warn)
        self._pages: dict[str, Page] = {}
        self.browser = Browser(session, self.list, self.assistant)
        self.gestures = Gestures(session, self.browser, self.table)
        self.navigation = Navigation(self)
        self.transfers = Transfers(session, self.browser, self.notice, sheets, self.save_typing, self.show_duplicates)
        self.status = StatusLine(session, self.transfers.jobs, theme)
        self.files, self.folder = FileExchange(self), FolderExchange(session, sheets)
        self.keeping = Keeping(self)
        self._place = QTimer(self, singleShot=True, interval=_PLACE_DELAY_MS)
        self._showing = QTimer(self, singleShot=True, interval=_SHOWING_DELAY_MS)
        self._showing.timeout.connect(self._show_selection)
        self.page_key = ""
        self._round = session.overview.round
        self._looks: object = None  # what in the overview bears on how a paper is shown
        self._columns = Columns(self.sidebar, self.list, self.reader, self.panel)
        self.setLayout(layout := column(self._columns, self.keeping.unsaved, self.notice, self.status, spacing=0))
        layout.setStretch(0, 1)
        self._connect()
        self.learning, self.notes, self.group = LearningTools(self), NoteTools(self), GroupTools(self)
        theme.changed.connect(self._show_selection)

    def start(self, *, where_left: bool) -> None:
        known = [entry.scope for entry in entries(self.session.overview, scopes.ALL) if entry.scope]
        self.browser.restore(self.session.project.place() if where_left else {}, known)
        self.list.focus_list()
        self.assistant.start_over()
        if recovered := self.session.project.recovered_notes:
            self.session.told.emit(f"Recovered {count(recovered, 'note')} from the last time.", False)
        if self.session.project.read_only:
            self.notice.warn("This project or its folder is read-only. You can read and export; to edit, open a copy.")
        elif self.session.project.exchange.made_for:
            self.files.greet()
        elif self.session.project.syncing.lies_in_synced_folder:
            self.keeping.warn_of_synced_folder()
        self.folder.exchange()
        if (
            self.session.overview.is_team
            and not self.session.project.read_only
            and not self.session.project.reviewers.you_are_known
        ):
            self.switch_reviewer()

    @property
    def page(self) -> Page | None:
        """What is shown in place of the papers."""
        return self._pages.get(self.page_key)

    @property
    def idle(self) -> bool:
        """Nothing is under way, and nothing waits to be shown."""
        return self.session.idle and not (self.transfers.jobs.busy or self.assistant.busy or self._showing.isActive())

    @property
    def has_paper(self) -> bool:
        return self.page is None and self.table.row >= 0

    @property
    def has_rows(self) -> bool:
        return self.page.has_rows if self.page else self.has_paper

    @property
    def can_decide(self) -> bool:
        return self.page.can_decide if self.page else self.has_paper

    def show_scope(self, scope: Scope, search: str = "") -> None:
        self.notice.move_on()
        self.back_to_list()
        self.browser.show(scope, search)

    def show_paper(self, id_: str) -> None:
        """Follows a link. The list stays if it has the paper."""
        try:
            paper = self.session.project.papers.get(id_)
        except AnnotatorError as error:
            self.notice.warn(str(error))
            return
        self.back_to_list()
        if (row := self.table.papers.row_of(paper.number)) is not None:
            self.table.go_to(row)
        else:
            self.browser.show(scopes.TRASH if paper.trashed else scopes.ALL, paper=paper.number)

    def show_page(self, key: str) -> None:
        self.notice.move_on()
        self.save_typing()
        if key not in self._pages:
            self._pages[key] = page = pages.made(key, self)
            page.left.connect(self.back_to_list)
            page.moved.connect(self.state_changed)
            page.papers_wanted.connect(partial(self.show_scope, scopes.ALL))
            page.paper_wanted.connect(self.show_paper)
        self.page_key = key
        self._columns.show_screen(self._pages[key])
        self._pages[key].setFocus()
        self._pages[key].open()
        self.navigation.show()
        self.state_changed.emit()

    def show_duplicates(self, pair: Question | None = None) -> None:
        self.show_page(DUPLICATES)
        if pair and self.comparing:
            self.comparing.go_to(pair)

    @property
    def comparing(self) -> "DuplicatesScreen | None":
        """The duplicates screen, while it shows a pair."""
        return cast("DuplicatesScreen", self.page) if self.page_key == DUPLICATES and self.has_rows else None

    def show_copies(self) -> None:
        from annotator.ui.duplicates.copies import CopiesSheet

        if self.table.current is not None:
            self.save_typing()
            CopiesSheet(self.session, self.sheets, self.theme, self.table.current)

    def start_round(self) -> None:
        self.save_typing()
        listed = self.browser.matches() if self.browser.is_narrowed else None
        ask_new_round(self.session, self.sheets, listed, partial(self.show_page, ROUND))

    def open_queue_of(self, name: str) -> None:
        self._work_as(name, scopes.QUEUE)

    def give_verdict(self, decision: Decision | None, reason: str | None = None) -> None:
        if self.page:
            self.page.decide(decision, reason)
        else:
            self.gestures.give_verdict(decision, reason)

    def back_to_list(self) -> None:
        self.save_typing()
        self.panel.tag_field.clear()
        self.browser.settle()
        if self._showing.isActive():
            self._show_selection()
        self.page_key = ""
        self._columns.show_screen(None)
        self.list.focus_list()
        self.navigation.show()
        self.state_changed.emit()

    def escape(self) -> None:
        """Back to the list. There already, it puts away the notice, then the selection, then the search."""
        if not (self.table.hasFocus() or self.list.blank.hasFocus()) or self.reader.is_correcting:
            self.back_to_list()
        elif self.notice.text:
            self.notice.hide()
        elif self.table.selected_count > 1:
            self.table.go_to(self.table.row)
        else:
            self.list.search.clear()

    def focus_search(self) -> None:
        if self.page and self.page.begin_search():
            return
        self.back_to_list()
        self.list.search.setFocus()
        self.list.search.selectAll()

    def switch_reviewer(self) -> None:
        ask_who(self.session, self.sheets, self._work_as)

    def assign_by_hand(self) -> None:
        ask_assignees(self.session, self.sheets, self.table.selected(), self.gestures.selected_papers())

    def export(self) -> None:
        listed = self.browser.matches() if self.browser.is_narrowed else None
        ask_export(self.session, self.sheets, listed, self.transfers.export)

    def save_typing(self) -> None:
        self.panel.note.save()
        self.panel.private_note.save()
        self.panel.save_remarks()
        if self.page:
            self.page.save_typing()
        self.reader.finish_correcting()

    def shut(self) -> None:
        self.transfers.jobs.stop()
        self.assistant.stop()
        self.keeping.stop()
        self.folder.stop()
        self._keep_place()
        self._columns.keep_widths()
        self.session.writer.finish()
        self.table.show_papers([], 0)
        self._place.stop()
        self._showing.stop()
        self.session.close()

    def _connect(self) -> None:
        session, panel, gestures = self.session, self.panel, self.gestures
        session.changed.connect(self._on_changed)
        session.overview_changed.connect(self._on_overview)
        self.table.moved.connect(self._on_moved)
        self.table.moved.connect(self._place.start)
        self._place.timeout.connect(self._keep_place)
        self.assistant.progressed.connect(self.status.show_learning)
        self.reader.paper_wanted.connect(self.show_paper)
        self.reader.copies_wanted.connect(self.show_copies)
        self.reader.comparison_wanted.connect(self.show_duplicates)
        for left in (self.list.search.left, self.reader.left, panel.left):
            left.connect(self.back_to_list)
        panel.rating.picked.connect(gestures.rate)
        panel.decision.picked.connect(gestures.decide)
        panel.reason_entered.connect(gestures.give_reason)
        panel.comment_entered.connect(gestures.comment)
        panel.bid.picked.connect(gestures.bid)
        panel.decline_wanted.connect(gestures.decline)
        panel.tags_entered.connect(gestures.tag)
        panel.chips.remove_wanted.connect(gestures.untag)
        panel.skip_wanted.connect(gestures.skip)
        panel.others.assign_wanted.connect(self.assign_by_hand)
        self.reader.versions_wanted.connect(partial(ask_version, session, self.sheets))
        self.folder.state_changed.connect(self.status.show_exchange)
        self.status.folder_wanted.connect(self.folder.show)
        self.status.undo_wanted.connect(gestures.undo)
        self.status.redo_wanted.connect(gestures.redo)
        self.status.switch_wanted.connect(self.switch_reviewer)

    def _on_changed(self, touched: tuple[int, ...] | None) -> None:
        self.table.show_changed(touched)
        if touched is None or not set(touched).isdisjoint(self.table.selected()):
            self._show_selection()

    def _on_overview(self) -> None:
        overview = self.session.overview
        looks = (
            overview.round,
            overview.aids,
            overview.you.name,
            overview.is_team,
            [(t.name, t.colour) for t in overview.tags],
        )
        self.navigation.show()
        if overview.counted and self.browser.scope.key not in (entry.key for entry in self.sidebar.entries):
            self.browser.show(scopes.ALL)  # its tag or source is gone
        if overview.round != self._round:
            self._round = overview.round
            self.round_changed.emit()
        if looks != self._looks:
            self._looks = looks
            self.table.viewport().update()
            self._show_selection()

    def _on_moved(self) -> None:
        """While a search is typed, its rows come first and the paper a moment later."""
        if self.list.search.hasFocus():
            self._showing.start()
        else:
            self._show_selection()

    def _show_selection(self) -> None:
        self._showing.stop()
        table = self.table
        selected = table.selected()
        position = f"{table.row + 1:,} of {len(table.papers.numbers):,}" if selected else ""
        several = f" · {len(selected):,} selected" if len(selected) > 1 else ""
        self.reader.show_paper(table.current, self.browser.wanted, position + several)
        self.panel.show_papers(selected, self.gestures.selected_papers(), self.browser.scope.is_queue)
        self.learning.follow()
        self.state_changed.emit()

    def _work_as(self, name: str, scope: Scope | None = None) -> None:
        self.save_typing()
        self.notice.hide()
        self.gestures.forget_queue()
        self.session.act_as(name)
        if scope is not None or self.browser.scope.is_queue or self.session.project.assignments.are_yours:
            self.show_scope(scope or scopes.QUEUE)

    def _keep_place(self) -> None:
        if not self.session.backlog.size:
            self.session.writer.run(partial(self.session.project.keep_place, self.browser.place()))
