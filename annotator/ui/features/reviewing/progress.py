"""Says in the status line who you are, which round it is, and how far you have come."""

from functools import partial

from PySide6.QtWidgets import QFrame

from annotator.ui.features.reviewing.team.identity import ask_who
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import ElidedLabel, button, progress_bar, row, show_progress, without_mnemonics


class Progress(QFrame):
    def __init__(self, services: Services, verdicts: Verdicts) -> None:
        super().__init__()
        self._verdicts = verdicts
        self._session, self._panes = services.session, services.panes
        self.you = button("", partial(ask_who, services), "quiet", name="Switch reviewer")
        self.you.setToolTip("Work as somebody else (W)")
        self.you.setMaximumWidth(160)
        services.theme.give_icon(self.you, "user")
        self.figures = ElidedLabel(role="muted")
        self._bar = progress_bar("Your progress", 100)
        self.setLayout(row(self.you, self.figures, self._bar, spacing=12))
        self._show()
        services.session.overview_changed.connect(self._show)
        services.panes.arranged.connect(self._show)

    def _show(self) -> None:
        overview = self._session.overview
        asked, done = overview.totals.asked, overview.totals.asked - overview.totals.waiting
        self.you.setText(without_mnemonics(overview.you.name))
        self.you.setVisible(overview.is_team)
        figures = []
        if sum(not round_.is_shortlist for round_ in overview.rounds) > 1 or overview.round.is_shortlist:
            figures.append(overview.round.name)
        if self._verdicts.is_bidding:
            asked, done = overview.totals.papers, overview.totals.bids
            figures.append(f"Bidding: {done:,} of {asked:,}")
        elif asked:
            answered = "voted on" if self._verdicts.is_vote else "rated"
            figures.append(f"{done:,} of {asked:,} {'reviewed' if self._verdicts.has_form else answered}")
        self.figures.setText(" · ".join(figures))
        self._bar.setVisible(bool(asked) and not self._panes.is_narrow)
        show_progress(self._bar, done, asked)
