"""The table of a term's papers by their votes."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from annotator.core.wording import count
from annotator.project.group.programmes import Pick, Programme
from annotator.project.group.voting import Tally
from annotator.ui.widgets.controls import ElidedLabel
from annotator.ui.widgets.indexes import Index
from annotator.ui.widgets.tables import Table

PICKS = {Pick.PICKED: "✓ Picked", Pick.PINNED: "✓ Pinned", Pick.RESERVE: "Reserve", None: ""}
_COLUMNS = {"Rank": 56, "Paper": 0, "Topic": 200, "Score": 60, "Each vote": 130, "Programme": 104}
# In a narrower table the topics would leave the papers no room.
_LEAST_WIDTH_FOR_TOPICS = 900
_SCORE = (
    "A score is the mean of the votes and two more at the middle of the scale,\n"
    "so few votes count for less. = marks a tie."
)


class _SpacedVotes(QStyledItemDelegate):
    """With ordinary spaces, 5 1 1 would read as 511."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        font = option.font
        font.setWordSpacing(3)
        option.font = font


class TallyTable(Table):
    """`voters` names who gave the current paper which vote, and is for its owner to lay out."""

    # The id of a paper that was double-clicked.
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__("Tally", _COLUMNS)
        self.programme: Programme | None = None
        self._topics: Mapping[int, str] = {}
        self.voters = ElidedLabel(role="muted")
        self.setItemDelegateForColumn([*_COLUMNS].index("Each vote"), _SpacedVotes(self))
        self.horizontalHeader().setToolTip(_SCORE)
        self.selectionModel().currentChanged.connect(self._name_voters)
        self.activated.connect(self._open_paper)

    @property
    def paper(self) -> int:
        assert self.programme
        return self.programme.tally.places[self.row].paper

    def show_programme(self, programme: Programme | None, topics: Mapping[int, str]) -> None:
        self.programme, self._topics = programme, topics
        self.voters.clear()
        self.show_rows(len(programme.tally.places) if programme else 0, self._cells)
        self._fit_topics()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_topics()

    def _fit_topics(self) -> None:
        self.setColumnHidden([*_COLUMNS].index("Topic"), not self._topics or self.width() < _LEAST_WIDTH_FOR_TOPICS)

    def _cells(self, at: int) -> list[str]:
        assert self.programme
        tally = self.programme.tally
        place = tally.places[at]
        _, heading = tally.titles[place.paper]
        votes = " ".join(str(tally.round.scale.spell(point)) for point in sorted(place.votes.values(), reverse=True))
        return [
            f"={place.rank}" if place.tied else str(place.rank),
            heading,
            self._topics.get(place.paper, ""),
            f"{place.score:.2f}",
            votes,
            "✓ Discussed" if place.paper in tally.discussed else PICKS[self.programme.picks.get(place.paper)],
        ]

    def _name_voters(self) -> None:
        if self.programme and self.row >= 0:
            scale, votes = self.programme.tally.round.scale, self.programme.tally.places[self.row].votes
            cast = " · ".join(f"{name} {scale.spell(votes[name])}" for name in sorted(votes))
            self.voters.setText(f"Votes for this paper: {cast or 'none'}")

    def _open_paper(self) -> None:
        if self.programme:
            id_, _ = self.programme.tally.titles[self.paper]
            self.opened.emit(id_)


def describe_turnout(tally: Tally) -> str:
    voters = len(tally.cast) - len(tally.silent)
    parts = [f"{count(len(tally.places), 'paper')}."]
    parts.append(f"{voters} of {count(len(tally.cast), 'member')} voted." if tally.cast else "Nobody has voted yet.")
    if tally.silent:
        parts.append(f"Not yet: {', '.join(tally.silent)}.")
    if tally.round.blind:
        parts.append("Voting is blind: only your own votes show.")
    return " ".join(parts)
