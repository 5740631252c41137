"""Orders the queue or the list by the prediction, and says when reading can stop."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from annotator.core.changes import Changed
from annotator.core.order import Order, QueueOrder
from annotator.project.reviewing.queue import ORDER_TITLES
from annotator.ui.features.learning.assistant import Assistant
from annotator.ui.features.learning.between_keys import BetweenKeys
from annotator.ui.features.learning.places import STOPPING
from annotator.ui.services import scopes
from annotator.ui.services.actions import Action
from annotator.ui.services.listing import PATIENCE
from annotator.ui.services.services import Services

if TYPE_CHECKING:
    from annotator.core.learning.stopping import Stopping
    from annotator.core.learning.vectors import Rows

_DESCRIBE = "Describe what you are looking for…"
_GIVE_IT_A_START = "The queue learns from each rating. To give it a start, rate a paper you like, or describe one."
# Following a ranking of more papers than this takes long enough to delay a key.
_MANY_PAPERS = 5000


class Prediction(QObject):
    def __init__(self, services: Services, assistant: Assistant) -> None:
        super().__init__(services)
        self._services = services
        self._session = services.session
        self._assistant = assistant
        self._rated_at_last_check = -1
        self._may_stop = False
        services.listing.ranking_wanted.connect(self._rank)
        services.listing.listed.connect(self._follow_order)
        services.session.overview_changed.connect(self._on_overview)
        assistant.ranked.connect(self._take_ranking)
        self._following = BetweenKeys(services.session)
        self._stopping_check = BetweenKeys(services.session)

    @property
    def busy(self) -> bool:
        return self._following.is_waiting or self._stopping_check.is_waiting

    @property
    def _has_a_start(self) -> bool:
        return bool(self._session.overview.totals.rated or self._session.overview.queue.interest)

    def stop(self) -> None:
        self._following.cancel()
        self._stopping_check.cancel()

    def create_actions(self) -> Iterator[Action]:
        def is_chosen(order: QueueOrder) -> bool:
            return self._session.overview.queue.order is order

        for order, title in ORDER_TITLES.items():
            choose, checked = partial(self.order_queue, order), partial(is_chosen, order)
            yield Action(
                f"queue-{order}", f"Queue order: {title.lower()}", "Go/2/Order of my queue", choose, checked=checked
            )
        yield Action("interest", _DESCRIBE, "Go/2/Order of my queue", self._ask_interest)

    def fill_queue_menu(self, menu: QMenu) -> None:
        for order, title in ORDER_TITLES.items():
            menu.addAction(title, partial(self.order_queue, order))
        menu.addSeparator()
        menu.addAction(_DESCRIBE, self._ask_interest)
        menu.addAction("When to stop", self._show_stopping)

    def order_queue(self, order: QueueOrder | None, interest: str | None = None) -> None:
        def show_queue(_: Changed) -> None:
            self._services.navigation.show_scope(scopes.QUEUE)
            if order is QueueOrder.RELEVANT and not self._has_a_start:
                self._services.notices.tell(_GIVE_IT_A_START, [(_DESCRIBE, self._ask_interest)])

        self._session.edit(partial(self._services.project.queue.choose, order, interest), show_queue)

    def _ask_interest(self) -> None:
        hint = "A sentence or some keywords. Your queue starts from it, and goes on to learn from your ratings."
        interest, save = self._session.overview.queue.interest, partial(self.order_queue, None)
        self._services.dialogs.ask(
            "What are you looking for?", interest, "Order my queue", save, hint, may_be_empty=True
        )

    def _follow_order(self) -> None:
        self._assistant.sorts_by_prediction = self._services.listing.order is Order.PREDICTED

    def _rank(self) -> None:
        """The list waits a moment for the ranking, and otherwise follows it when it comes."""
        self._follow_order()
        self._assistant.rank(PATIENCE)

    def _take_ranking(self, ranking: "Rows") -> None:
        at_once = len(ranking) < _MANY_PAPERS or self._services.listing.awaits_ranking
        self._following.request(partial(self._pass_on, ranking), at_once=at_once)

    def _on_overview(self) -> None:
        if self._has_a_start and self._services.notices.strip.text == _GIVE_IT_A_START:
            self._services.notices.dismiss()
        if self._services.listing.is_ranked_queue:
            at_once = self._session.overview.totals.papers < _MANY_PAPERS
            self._stopping_check.request(self._check_stopping, at_once=at_once)

    def _pass_on(self, ranking: "Rows") -> None:
        listing = self._services.listing
        if listing.awaits_ranking and not len(ranking) and (listing.is_ranked_queue or not listing.scope.is_queue):
            self._services.notices.show_status("There is nothing to predict from yet: rate a few papers first.")
        listing.set_ranking(ranking)

    def _show_stopping(self) -> None:
        self._services.navigation.show_screen(STOPPING)

    def _check_stopping(self) -> None:
        """Says that reading can stop once, when the test is first passed."""

        def tell(stopping: "Stopping") -> None:
            could_stop, self._may_stop = self._may_stop, stopping.may_stop and bool(stopping.unread)
            if self._may_stop and not could_stop:
                self._services.notices.tell(stopping.advice, [("See why", self._show_stopping)])

        rated, reporter = self._session.overview.totals.rated, self._session.reporter
        if self._services.listing.is_ranked_queue and rated != self._rated_at_last_check and not reporter.busy:
            self._rated_at_last_check = rated
            reporter.run(self._services.project.queue.stopping, tell)
