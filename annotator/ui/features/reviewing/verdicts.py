"""Rates, decides, skips, bids on and declines the selected papers, and moves on in the queue."""

from functools import partial

from PySide6.QtCore import QObject

from annotator.core.changes import Changed
from annotator.core.verdicts import Decision
from annotator.ui.services.services import Services


class Verdicts(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._session = services.session
        self._project = services.project
        self._selection = services.selection
        self._listing = services.listing
        self._navigation = services.navigation
        # The queue's papers that need no rating. This spares loading them, and knows of ratings not yet stored.
        self._answered: set[int] = set()
        self._session.reshaped.connect(self._forget_answers)
        self._session.history_stepped.connect(self._forget_answers)

    def rate(self, value: int | str | None, comment: str | None = None) -> None:
        """In the queue, rating moves on at once: the next key is for the next paper, even if the disk is slow."""
        selection, selected = self._selection, self._selection.numbers()
        rate = partial(self._project.ratings.set, selected, value, comment)
        if not self._listing.scope.is_queue or value is None or len(selected) != 1:
            self._forget_answers()
            self._session.edit(partial(rate, in_turn=False))
            return
        in_turn = not self._listing.search.strip() and selection.row == self._first_waiting_row()
        self._answered.update(selected)
        # After a rating out of turn, a ranked queue returns to its best paper.
        next_row = self._first_waiting_row() if self._listing.is_ranked_queue else selection.row + 1
        if next_row < len(selection.listed):
            selection.go_to(next_row)
            self._session.edit(partial(rate, in_turn=in_turn), holds_keys=False)
        else:
            self._session.edit(partial(rate, in_turn=in_turn), self._restart_queue)

    @property
    def is_vote(self) -> bool:
        """Whether include, maybe and exclude are your rating, and not the decision."""
        return self._session.overview.round.scale.three_way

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
        self._selection.edit(lambda papers: self._project.decisions.set(papers, decision, reason))

    def bid(self, bid: int | None) -> None:
        self._selection.edit(lambda papers: self._project.stances.bid(papers, bid))

    def decline(self, declined: bool) -> None:
        """In the queue, the papers leave the list at once."""
        selected, listed = self._selection.numbers(), self._selection.listed
        if declined and self._listing.scope.is_queue:
            gone = set(selected)
            rest = [number for number in listed if number not in gone]
            self._selection.show_papers(rest, self._selection.row, keep_scroll=True)
        decline = partial(self._project.stances.decline, selected, declined=declined)
        self._session.edit(decline, self._restart_queue if len(selected) == len(listed) else None)

    def skip(self) -> None:
        """Moves the papers to the end of the queue."""
        selected, listed, row = self._selection.numbers(), self._selection.listed, self._selection.row
        skipped = set(selected)
        row -= sum(number in skipped for number in listed[:row])
        others = [number for number in listed if number not in skipped]
        self._selection.show_papers(others + selected, row, keep_scroll=True)
        skip = partial(self._project.assignments.skip, selected)
        self._session.edit(skip, self._restart_queue if row >= len(others) else None)

    def _first_waiting_row(self) -> int:
        """The row of the paper whose turn it is, or the length of the list if there is none."""
        for row, number in enumerate(self._selection.listed):
            if number not in self._answered:
                paper = self._selection.model.paper(row)
                if paper and not paper.your_rating and (paper.assignments or not paper.round_decision):
                    return row
                self._answered.add(number)
        return len(self._selection.listed)

    def _forget_answers(self) -> None:
        self._answered = set()

    def _restart_queue(self, _: Changed) -> None:
        self._listing.restart_queue()
