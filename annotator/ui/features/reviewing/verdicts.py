"""Rates, decides, skips, bids on and declines the selected papers, and moves on in the queue."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject

from annotator.core import paper_values
from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.verdicts import Decision
from annotator.ui.features.reviewing.required_reason import ask_reason, counted_as, lacks_reason
from annotator.ui.services import scopes
from annotator.ui.services.services import Services


@dataclass(frozen=True, slots=True)
class JustRated:
    """A paper from which a rating has moved the queue on to the `following` one, or to its end."""

    paper: int
    following: int | None
    time: float

    @property
    def seconds_ago(self) -> float:
        return time.monotonic() - self.time


class Verdicts(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._services = services
        self._session = services.session
        self._project = services.project
        self._selection = services.selection
        self._listing = services.listing
        self._navigation = services.navigation
        # The queue's papers that need no rating. This spares loading them, and knows of ratings not yet stored.
        self._answered: set[int] = set()
        self._last_rated: JustRated | None = None
        self._revisited: JustRated | None = None
        self._rates_instead = False
        self._session.reshaped.connect(self._forget_answers)
        self._session.history_stepped.connect(self._forget_answers)
        self._session.history_stepped.connect(self._forget_last_rated)
        self._session.switched.connect(self._forget_last_rated)
        self._navigation.papers_shown.connect(self._end_revisit)

    @property
    def just_rated(self) -> JustRated | None:
        """It is there for as long as the queue stays where that rating left it."""
        last, current = self._last_rated, self._selection.current
        is_there = last is not None and last.following == (current.number if current else None)
        return last if is_there and self._listing.scope.is_queue else None

    def revisit(self) -> None:
        """Goes back to the paper that was just rated, until the focus returns to the list."""
        if (last := self.just_rated) is None:
            return
        if self._listing.can_reopen_queue:
            self._listing.reopen_queue()
        if (row := self._selection.model.row_of(last.paper)) is None:
            self._selection.show_papers([last.paper, *self._selection.listed], 0)
        else:
            self._selection.go_to(row)
        self._revisited = last

    def rate(self, value: int | str | None, reason: str | None = None, *, moves_on: bool = True) -> None:
        """In the queue, rating moves on at once: the next key is for the next paper, even if the disk is slow.

        Where there is a form, it stays.
        """
        self._session.save_typing()
        if lacks_reason(self._services, value, reason):
            ask_reason(self._services, partial(self.rate, value))
            return
        selection, selected = self._selection, self._selection.numbers()
        rate = partial(self._project.ratings.set, selected, value, reason=reason)
        if not self._listing.scope.is_queue or value is None or len(selected) != 1:
            self._forget_answers()
            self._session.edit(partial(self._project.ratings.withdraw, selected) if value is None else rate)
            if self._listing.scope.moves_on and moves_on and value is not None and len(selected) == 1:
                selection.go_to(selection.row + 1)
            return
        in_turn = not self._listing.search.strip() and selection.row == self._first_waiting_row()
        self._answered.update(() if self.has_form else selected)
        if self.has_form or not moves_on:
            self._session.edit(partial(rate, in_turn=in_turn))
            return
        next_row = self._next_row()
        following = selection.listed[next_row] if next_row < len(selection.listed) else None
        self._last_rated, self._revisited = JustRated(selected[0], following, time.monotonic()), None
        if following is not None:
            selection.go_to(next_row)
            self._session.edit(partial(rate, in_turn=in_turn), holds_keys=False)
        else:
            self._session.edit(partial(rate, in_turn=in_turn), self._restart_queue)

    def move_on(self) -> None:
        """Leaves a paper of the queue that was rated without moving on."""
        self._navigation.back_to_list()
        if (next_row := self._next_row()) < len(self._selection.listed):
            self._selection.go_to(next_row)
        else:
            self._session.writer.after_edits("finish the queue", self._listing.restart_queue)

    @property
    def has_form(self) -> bool:
        return bool(self._session.overview.fields.form)

    @property
    def asks_rating(self) -> bool:
        return self._session.overview.round.asks_rating or not self.has_form

    def is_reviewed(self, paper: Paper) -> bool:
        return paper_values.is_reviewed(paper, self._session.overview.fields.form, asks_rating=self.asks_rating)

    @property
    def is_vote(self) -> bool:
        """Whether include, maybe and exclude are your rating, and not the decision."""
        return self._session.overview.round.scale.three_way

    @property
    def is_bidding(self) -> bool:
        return self._session.overview.asks_for_bids and not self._rates_instead

    def stop_bidding(self) -> None:
        """For a small committee, in which everyone rates everything and nothing is ever assigned."""
        self._rates_instead = True
        self._session.overview_changed.emit()
        self._navigation.show_scope(scopes.QUEUE)

    def can_give_verdict(self) -> bool:
        if screen := self._navigation.screen:
            return screen.can_decide
        return self._navigation.is_on_paper() and (self.is_vote or not self._session.overview.made_for)

    def can_decide(self) -> bool:
        """A reviewer's copy has no decisions, and any that it made would be held back."""
        screen = self._navigation.screen
        return screen.can_decide if screen else self._navigation.is_on_paper() and not self._session.overview.made_for

    def give_verdict(self, decision: Decision | None, reason: str | None = None) -> None:
        """In every list of a three-way round it is your rating. Anywhere else it is the decision."""
        if screen := self._navigation.screen:
            screen.decide(decision, reason)
        elif decision and self.is_vote:
            self.rate(decision.value, reason)
        else:
            self.decide(decision, reason)

    def decide(self, decision: Decision | str | None, reason: str | None = None) -> None:
        """`decision` may be the name of an outcome."""
        if lacks_reason(self._services, counted_as(self._services, decision), reason):
            ask_reason(self._services, partial(self.decide, decision))
            return
        decide = partial(self._project.decisions.set, worded_for=self._session.overview.purpose)
        self._selection.edit(lambda papers: decide(papers, decision, reason))

    def bid(self, bid: int | None) -> None:
        """While bidding is all that is asked, a bid moves on to the next paper."""
        self._selection.edit(lambda papers: self._project.stances.bid(papers, bid))
        if self.is_bidding and bid is not None and self._selection.count == 1:
            self._selection.go_to(self._selection.row + 1)

    def have_conflict(self, papers: Sequence[Paper]) -> bool:
        """Whether you have a conflict of interest with them all."""
        you = self._session.overview.you.name
        return bool(papers) and all(you in paper.conflicts_of_interest for paper in papers)

    def toggle_conflict(self) -> None:
        you, conflict = self._session.overview.you.name, not self.have_conflict(self._selection.papers())
        change = partial(self._project.stances.set_conflict, self._selection.numbers(), you, conflict=conflict)
        self._session.edit(change, on_failure=lambda _: self._selection.moved.emit())
        if self.is_bidding and conflict and self._selection.count == 1:
            self._selection.go_to(self._selection.row + 1)

    def decline(self, declined: bool) -> None:
        self._set_aside(partial(self._project.stances.decline, declined=declined), leaves_queue=declined)

    def mark_unavailable(self, unavailable: bool) -> None:
        retrieval = self._project.retrieval
        self._set_aside(
            retrieval.mark_unavailable if unavailable else retrieval.mark_available, leaves_queue=unavailable
        )

    def _set_aside(self, change: Callable[[list[int]], Changed], *, leaves_queue: bool) -> None:
        """In the queue, the papers leave the list at once."""
        selected, listed = self._selection.numbers(), self._selection.listed
        if leaves_queue and self._listing.scope.is_queue:
            gone = set(selected)
            rest = [number for number in listed if number not in gone]
            self._selection.show_papers(rest, self._selection.row, keep_scroll=True)
        self._session.edit(partial(change, selected), self._restart_queue if len(selected) == len(listed) else None)

    def skip(self) -> None:
        """Moves the papers to the end of the queue."""
        selected, listed, row = self._selection.numbers(), self._selection.listed, self._selection.row
        skipped = set(selected)
        row -= sum(number in skipped for number in listed[:row])
        others = [number for number in listed if number not in skipped]
        self._selection.show_papers(others + selected, row, keep_scroll=True)
        skip = partial(self._project.assignments.skip, selected)
        self._session.edit(skip, self._restart_queue if row >= len(others) else None)

    def _next_row(self) -> int:
        """After a rating out of turn, a ranked queue returns to its best paper."""
        return self._first_waiting_row() if self._listing.is_ranked_queue else self._selection.row + 1

    def _first_waiting_row(self) -> int:
        """The row of the paper whose turn it is, or the length of the list if there is none."""
        for row, number in enumerate(self._selection.listed):
            if number not in self._answered:
                paper = self._selection.model.paper(row)
                if paper and not self.is_reviewed(paper) and (paper.assignments or not paper.round_decision):
                    return row
                self._answered.add(number)
        return len(self._selection.listed)

    def _forget_answers(self) -> None:
        self._answered = set()

    def _forget_last_rated(self) -> None:
        self._last_rated = self._revisited = None

    def _end_revisit(self) -> None:
        last, current = self._revisited, self._selection.current
        self._revisited = None
        if last is None or current is None or current.number != last.paper:
            return
        self._last_rated = None
        if (row := self._selection.model.row_of(last.following)) is None:
            self._listing.restart_queue()
        else:
            self._selection.go_to(row)

    def _restart_queue(self, _: Changed) -> None:
        self._listing.restart_queue()
