"""The section of the panel in which a reviewer bids on the selected papers, or declines them."""

from collections.abc import Sequence

from annotator.core.papers import Paper
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.workspace.panel import PanelSection, shared_value

BID_KEYS = {2: "+", 1: "=", -2: "-"}
_WORDS = {2: "Want", 1: "Willing", -2: "No"}


class BidSection(PanelSection):
    order = 70

    def __init__(self, services: Services, verdicts: Verdicts) -> None:
        super().__init__(services)
        self._has_declined = False
        self._decline = button("", lambda: verdicts.decline(not self._has_declined), "link", name="Decline")
        self._bids = Choices()
        self._bids.offer([Choice(bid, word, f"Bid: {word.lower()}", BID_KEYS[bid]) for bid, word in _WORDS.items()])
        self._bids.picked.connect(verdicts.bid)
        self.setLayout(column(row(label("Your bid", "section"), None, self._decline), self._bids, spacing=4))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        you = self._services.session.overview.you
        self.setVisible(you.assignable and bool(selected))
        self._has_declined = bool(papers) and all(you.name in paper.declined for paper in papers)
        self._decline.setText("Declined: take back" if self._has_declined else "Decline")
        self._bids.show_value(shared_value(_nearest_button(paper.your_bid) for paper in papers))


def _nearest_button(bid: float) -> int:
    """An imported bid may be any number."""
    return -2 if bid < 0 else min(round(bid), 2)
