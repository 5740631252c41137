"""The screen with the current term's meetings."""

from functools import partial

from annotator.ui.features.group.documents import ask_agenda
from annotator.ui.features.group.meetings_pane import MeetingsPane
from annotator.ui.features.group.places import VOTES
from annotator.ui.features.group.schedule_sheet import ask_series
from annotator.ui.features.group.terms import current_name
from annotator.ui.features.group.undated import UndatedPapers
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.controls import button
from annotator.ui.widgets.screen import Screen


class MeetingsScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        text = "Pick a programme from the shortlist, then give it dates and presenters."
        show_votes = partial(services.navigation.show_screen, VOTES)
        advice = Advice("calendar", "No meetings yet", text, "Go to the votes", show_votes)
        self._pane = MeetingsPane(services, partial(current_name, services), advice)
        self._stepped = self.table = self._pane.table
        self.minutes = self._pane.minutes
        export = button("Export…", partial(ask_agenda, services), name="Export the meetings")
        self.undated = UndatedPapers(services)
        self.lay_out("Meetings", [button("Schedule…", partial(ask_series, services)), export], self.undated, self._pane)
        self._pane.opened.connect(self.paper_wanted)
        self._pane.filled.connect(export.setEnabled)
        self._pane.filled.connect(self.moved)
        services.session.overview_changed.connect(self._refresh)

    def open(self) -> None:
        self._pane.load()
        self._refresh()  # again, after the edits that are on their way
        self.table.setFocus()

    def save_typing(self) -> None:
        self._pane.save_typing()

    def _refresh(self) -> None:
        if self.isVisible():
            self._pane.refresh()
            self.undated.refresh()
