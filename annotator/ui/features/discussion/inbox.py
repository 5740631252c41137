"""Knows what is new to the reader, and notes it as seen once its paper has been in sight for a moment."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.core.discussion import News
from annotator.core.papers import Paper
from annotator.ui.services.overview import Overview
from annotator.ui.services.panes import Pane
from annotator.ui.services.services import Services

# Somebody who is only passing through the list has not read it.
_TIME_TO_SEE_MS = 1200


def has_threads(overview: Overview) -> bool:
    """Whoever only reads and takes notes is offered nothing of a discussion."""
    return overview.purpose.has_reviewers or overview.round.in_discussion


class Inbox(QObject):
    changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services, self._session = services, services.session
        self._news = services.project.discussions.news
        self._reader = self._session.create_worker("discussion")
        self.news: dict[int, News] = {}
        self.to_summarise: Sequence[int] = ()
        # The paper that is shown and to whom, and all that has been new on it since it came into sight.
        self._shown: tuple[Paper | None, object] = None, None
        self._marks = News()
        self._seeing = QTimer(self, singleShot=True, interval=_TIME_TO_SEE_MS)
        self._seeing.timeout.connect(self._mark_shown_as_seen)
        self._session.changed.connect(self.fetch)
        for signal in (
            services.selection.shown,
            services.navigation.papers_shown,
            services.panes.arranged,
            self.changed,
        ):
            signal.connect(self._wait_until_seen)

    def marks_on(self, paper: Paper) -> News:
        """For the paper that is shown. The marks stay until it is left, although they count as seen."""
        overview, (before, shown_to) = self._session.overview, self._shown
        viewer = overview.you.name, overview.round
        if (paper, viewer) != self._shown:
            is_same = before is not None and (before.number, shown_to) == (paper.number, viewer)
            may_have_any = overview.round.in_discussion or paper.comments or paper.summaries
            news = self._news.of(paper.number) if may_have_any else News()
            self._shown, self._marks = (paper, viewer), self._marks | news if is_same else news
            self._seeing.stop()
        return self._marks

    def mark_all_as_seen(self) -> None:
        self._mark_as_seen(dict(self.news))

    def fetch(self, touched: Sequence[int] | None = None) -> None:
        """Reads again what is new on these papers; by default, on all of them."""

        def read() -> tuple[dict[int, News], Sequence[int]]:
            if not is_wanted:
                return {}, ()
            news = self._news.all() if touched is None else {paper: self._news.of(paper) for paper in touched}
            return news, self._news.to_summarise()

        def take(found: tuple[dict[int, News], Sequence[int]]) -> None:
            before, (news, self.to_summarise) = (self.news, self.to_summarise), found
            news = news if touched is None else self.news | news
            self.news = {paper: own for paper, own in news.items() if own}
            if (self.news, self.to_summarise) != before:
                self.changed.emit()

        is_wanted = has_threads(self._session.overview)
        if touched is None:
            self._reader.forget()
        if touched != () and (is_wanted or self.news or self.to_summarise):
            self._reader.run(read, take, quiet=True)

    def stop(self) -> None:
        self._seeing.stop()
        self._reader.forget()

    def _is_in_sight(self) -> bool:
        services, (paper, _) = self._services, self._shown
        needed = [Pane.READER] * bool(self._marks.reviews) + [Pane.PANEL] * (
            len(self._marks) > len(self._marks.reviews)
        )
        is_current = paper is not None and services.selection.numbers() == [paper.number]
        return is_current and services.navigation.is_on_paper() and all(map(services.panes.is_shown, needed))

    def _wait_until_seen(self) -> None:
        if self._marks and self._shown[0] and self._shown[0].number in self.news and not self._seeing.isActive():
            self._seeing.start()

    def _mark_shown_as_seen(self) -> None:
        if (paper := self._shown[0]) and self._services.selection.count == 1 and self._is_in_sight():
            self._mark_as_seen({paper.number: self._marks})

    def _mark_as_seen(self, news: dict[int, News]) -> None:
        touched = list(news) if len(news) == 1 else None
        self._session.writer.run(partial(self._news.mark_seen, news), lambda _: self.fetch(touched))
