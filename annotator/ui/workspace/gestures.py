"""What the keys and buttons do to the selected papers."""

from collections.abc import Callable, Sequence
from functools import partial

from annotator.core.changes import Changed
from annotator.core.papers import Paper
from annotator.core.verdicts import Decision
from annotator.ui.listing.browser import Browser
from annotator.ui.listing.table import PaperTable
from annotator.ui.session import Session
from annotator.ui.sidebar import scopes

# The panel shows what up to this many selected papers have in common.
_MOST_LOOKED_AT = 200


class Gestures:
    def __init__(self, session: Session, browser: Browser, table: PaperTable) -> None:
        self._session = session
        self._project = session.project
        self._browser = browser
        self._table = table
        self._finished: list[int] = []  # the queue as it was when its last paper was rated
        self._answered: set[int] = set()  # in the queue; it spares loading them, and knows of ratings not yet stored
        session.reshaped.connect(self._forget_answers)

    @property
    def can_return(self) -> bool:
        return self._browser.scope.is_queue and self._table.row < 0 and bool(self._finished)

    def step_back(self) -> None:
        """Also from the end of a finished queue, to change an answer."""
        if self.can_return:
            self._browser.show_again(self._finished)
        else:
            self._table.go_to(self._table.row - 1)

    def forget_queue(self) -> None:
        self._finished = []

    def _forget_answers(self) -> None:
        self._answered = set()

    def selected_papers(self) -> Sequence[Paper]:
        """Empty if they are too many to look at."""
        selected, current = self._table.selected(), self._table.current
        if current is not None and selected == [current.number]:
            return [current]
        return list(self._project.papers.load(selected).values()) if 0 < len(selected) <= _MOST_LOOKED_AT else []

    def rate(self, value: int | str | None, comment: str | None = None) -> None:
        """In the queue, rating moves on at once: the next key is for the next paper, even if the disk is slow."""
        selected, row, numbers = self._table.selected(), self._table.row, self._table.papers.numbers
        moves_on = self._browser.scope.is_queue and value is not None and len(selected) == 1
        in_turn = moves_on and not self._browser.search.strip() and row == self._first_waiting()
        self._answered = self._answered | {*selected} if moves_on else set()
        # Out of turn, a learning queue returns to its best paper.
        after = self._first_waiting() if moves_on and self._browser.is_learning_queue else row + 1
        is_last = moves_on and after >= len(numbers)
        if moves_on and not is_last:
            self._table.go_to(after)
        rate = partial(self._project.ratings.set, selected, value, comment, in_turn=in_turn)
        self._session.edit(rate, self._start_over if is_last else None)

    def _first_waiting(self) -> int:
        """The row of the paper whose turn it is."""
        model = self._table.papers
        for row, number in enumerate(model.numbers):
            if number not in self._answered:
                paper = model.paper(row)
                if paper and not paper.your_rating and (paper.assignments or not paper.round_decision):
                    return row
                self._answered.add(number)
        return len(model.numbers)

    def give_verdict(self, decision: Decision | None, reason: str | None = None) -> None:
        """Your rating in a three-way round's queue, otherwise the decision."""
        if decision and self._browser.scope.is_queue and self._session.overview.round.scale.three_way:
            self.rate(decision.value, reason)
        else:
            self.decide(decision, reason)

    def decide(self, decision: Decision | str | None, reason: str | None = None) -> None:
        self.apply(lambda papers: self._project.decisions.set(papers, decision, reason))

    def give_reason(self, papers: list[int], reason: str) -> None:
        self._session.edit(partial(self._project.decisions.set_reason, papers, reason))

    def comment(self, papers: list[int], text: str) -> None:
        self._session.edit(partial(self._project.ratings.comment, papers, text))

    def bid(self, bid: int | None) -> None:
        self.apply(lambda papers: self._project.stances.bid(papers, bid))

    def decline(self, declined: bool) -> None:
        """In the queue, they leave the list at once."""
        selected, numbers, row = self._table.selected(), self._table.papers.numbers, self._table.row
        if declined and self._browser.scope.is_queue:
            gone = set(selected)
            self._table.show_papers([n for n in numbers if n not in gone], row, keep_scroll=True)
        decline = partial(self._project.stances.decline, selected, declined=declined)
        self._session.edit(decline, self._start_over if len(selected) == len(numbers) else None)

    def tag(self, names: list[str]) -> None:
        self.apply(lambda papers: self._project.tags.add(papers, *names))

    def untag(self, name: str) -> None:
        self.apply(lambda papers: self._project.tags.remove(papers, name))

    def skip(self) -> None:
        selected, numbers, row = self._table.selected(), self._table.papers.numbers, self._table.row
        skipped = set(selected)
        row -= sum(number in skipped for number in numbers[:row])
        others = [number for number in numbers if number not in skipped]
        self._table.show_papers(others + selected, row, keep_scroll=True)
        self._session.edit(
            partial(self._project.assignments.skip, selected), self._start_over if row >= len(others) else None
        )

    def trash(self) -> None:
        self.apply(self._project.papers.trash)

    def restore(self) -> None:
        self.apply(self._project.papers.restore)

    def merge(self) -> None:
        self.apply(self._project.duplicates.merge)

    def undo(self) -> None:
        self._take_back(self._project.history.undo, 0, "There is nothing to undo.")

    def redo(self) -> None:
        self._take_back(self._project.history.redo, 1, "There is nothing to redo.")

    def apply(self, gesture: Callable[[list[int]], Changed]) -> None:
        self._session.edit(partial(gesture, self._table.selected()))

    def _start_over(self, _: Changed) -> None:
        """From the end of the queue, goes to whatever is left of it."""
        if self._browser.scope.is_queue:
            self._finished = self._table.papers.numbers
            self._browser.show(scopes.QUEUE, self._browser.search)

    def _take_back(self, step: Callable[[], Changed], side: int, nothing: str) -> None:
        history = self._project.history

        def done(changed: Changed | None) -> None:
            if changed is None:
                self._session.told.emit(nothing, False)
                return
            self._forget_answers()
            self._session.report(changed)
            # Show what came back: a single paper is selected, so that its answer can be given anew.
            paper = changed.touched[0] if changed.papers == 1 and changed.touched else None
            row = self._table.papers.row_of(paper)
            if row is None or changed.moves_in_queue:
                self._browser.refresh(paper)
            else:
                self._table.go_to(row)

        self._session.run(lambda: step() if history.next_steps()[side] else None, done)
