"""What the discussion adds to the workspace."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from annotator.core.discussion import THE_SUMMARY
from annotator.core.papers import Paper
from annotator.ui.features.discussion import sheets
from annotator.ui.features.discussion.drafts import Drafts
from annotator.ui.features.discussion.inbox import Inbox, has_threads
from annotator.ui.features.discussion.reviews import OtherReviews
from annotator.ui.features.discussion.thread import ThreadSection, may_discuss, may_summarise
from annotator.ui.services.actions import Action
from annotator.ui.services.panes import Pane
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.chips import Chip, Look
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.panel import PanelSection
from annotator.ui.workspace.reader.parts import ReaderPart
from annotator.ui.workspace.sidebar.entries import Entry, SidebarSection, scope_entry

_SECTION = SidebarSection(15, "Discussion", may_fold=False)
_PLACE = "Review/3/Discussion"
_IN_ORDER = "As imported"
_NEW = Scope("New to read", "", "chat-circle-dots", "You have seen every review and comment.", order_title=_IN_ORDER)
_TO_SUMMARISE = Scope("To summarise", "", "note-pencil", "Your summaries are written.", order_title=_IN_ORDER)
_DRAFTS = Scope("Not posted", "", "pencil-simple", "You have posted all that you wrote.", order_title=_IN_ORDER)


class DiscussionFeature(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._inbox, self._drafts = Inbox(services), Drafts(services)
        self._thread = ThreadSection(services, self._inbox, self._drafts)
        self._inbox.changed.connect(self._show_marks)
        self._drafts.changed.connect(self._show_marks)

    def actions(self) -> Iterator[Action]:
        services, session, thread = self.services, self.services.session, self._thread

        def paper_to_discuss() -> Paper | None:
            paper = services.selection.current if services.navigation.is_on_paper() else None
            return paper if paper and has_threads(session.overview) and may_discuss(paper, session.overview) else None

        def can_summarise() -> bool:
            return (paper := paper_to_discuss()) is not None and may_summarise(paper, session.overview)

        def has_news() -> bool:
            return bool(self._inbox.news)

        action = partial(Action, hides=True)
        typing = partial(action, place=_PLACE, writes_in=Pane.PANEL)
        comment, summarise = thread.begin, partial(thread.begin, THE_SUMMARY)
        yield typing(
            "discuss",
            "Write in the discussion",
            run=comment,
            keys=("Shift+M",),
            enabled=lambda: bool(paper_to_discuss()),
        )
        yield typing("summary", "Write the summary", run=summarise, keys=("Shift+W",), enabled=can_summarise)
        yield action("show-news", "Show what is new in the discussion", _PLACE, self._show_news, enabled=has_news)
        yield action(
            "seen", "Mark the whole discussion as read", _PLACE, self._inbox.mark_all_as_seen, enabled=has_news
        )
        if not session.overview.made_for:
            yield from self._chairs_actions()

    def panel_sections(self) -> list[PanelSection]:
        return [self._thread]

    def reader_parts(self) -> list[ReaderPart]:
        return [OtherReviews(self.services, self._inbox)]

    def sidebar_entries(self) -> Iterator[Entry]:
        """A list stays as it was opened while its papers are worked through, and its count goes down."""
        lists = (
            (_NEW, list(self._inbox.news)),
            (_TO_SUMMARISE, self._inbox.to_summarise),
            (_DRAFTS, self._drafts.papers),
        )
        for scope, papers in lists:
            listed = _with_papers(scope, papers)
            if papers or listed.key == self.services.listing.scope.key:
                yield scope_entry(_SECTION, listed, len(papers), colour="accent" if scope is _NEW else "muted")

    def chips(self, paper: Paper) -> Iterator[Chip]:
        if news := self._inbox.news.get(paper.number):
            yield Chip(9, f"{len(news)} new", "accent", "chat-circle-dots")
        elif paper.comments:
            yield Chip(11, str(len(paper.comments)), "grey", "chat-circle", Look.OUTLINED)
        if self._drafts.of(paper.number):
            yield Chip(9, "Not posted", "orange", "pencil-simple")
        if paper.you_lead:
            yield Chip(11, "You lead", "purple")

    def unsaved_texts(self) -> list[str]:
        return self._drafts.unsaved

    def start(self) -> None:
        """A reviewer whose queue is done has opened their new file for the discussion."""
        services, overview = self.services, self.services.session.overview
        if overview.made_for and overview.round.in_discussion and not services.selection.listed:
            self._inbox.news = services.project.discussions.news.all()
            if self._inbox.news:
                self._show_news()
        self._inbox.fetch()

    def stop(self) -> None:
        self._inbox.stop()

    def _chairs_actions(self) -> Iterator[Action]:
        services, session, discussions = self.services, self.services.session, self.services.project.discussions

        def chairs() -> bool:
            return has_threads(session.overview) and session.overview.you.is_chair

        def can_start() -> bool:
            return chairs() and not session.overview.round.in_discussion

        def can_end() -> bool:
            return chairs() and session.overview.round.in_discussion

        def can_choose() -> bool:
            return chairs() and services.navigation.is_on_paper()

        def ask_lead() -> None:
            sheets.ask_lead(services, self._thread.choose if self._thread.choose.isVisible() else None)

        action = partial(Action, hides=True, order=1)
        start, end = partial(sheets.ask_to_start, services), partial(session.edit, discussions.end)
        spread = partial(session.edit, discussions.spread_leads)
        yield action("start-discussion", "Start the discussion…", _PLACE, start, enabled=can_start)
        yield action("lead", "Choose the lead reviewer…", _PLACE, ask_lead, enabled=can_choose)
        yield action("spread-leads", "Give each paper a lead reviewer", _PLACE, spread, enabled=chairs)
        yield action("end-discussion", "End the discussion", _PLACE, end, enabled=can_end)

    def _show_news(self) -> None:
        self.services.navigation.show_scope(_with_papers(_NEW, list(self._inbox.news)))

    def _show_marks(self) -> None:
        self.services.selection.model.repaint()
        self.services.navigation.places_changed.emit()
        self.services.actions.refresh()


def _with_papers(scope: Scope, papers: Sequence[int]) -> Scope:
    return replace(scope, papers=sorted(papers))
