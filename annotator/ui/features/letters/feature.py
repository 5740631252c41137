"""What letters and the programme add to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.purposes import Purpose
from annotator.ui.features.letters.places import INVITATIONS, LETTERS, REMINDERS
from annotator.ui.services.actions import Action
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.sidebar.entries import Entry, purpose_section


class LettersFeature(Feature):
    def actions(self) -> Iterator[Action]:
        if self.services.session.overview.made_for:
            return
        show, action = self.services.navigation.show_screen, partial(Action, hides=True)
        for key, title, place, enabled in (
            (INVITATIONS, "Draft invitations to the reviewers", "Review/2", self._has_reviewers),
            (REMINDERS, "Draft reminders to the reviewers", "Review/2", self._has_reviewers),
            (LETTERS, "Draft letters to the authors", "Review/4", self._is_committee),
        ):
            yield action(key, title, place, partial(show, key), enabled=enabled, order=2)
        title = "Write the programme of accepted papers…"
        yield action(
            "programme-of-accepted", title, "Review/4", self._ask_programme, enabled=self._is_committee, order=2
        )

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def letters() -> Screen:
            from annotator.ui.features.letters.authors_screen import LettersScreen

            return LettersScreen(self.services)

        def to_reviewers(key: str) -> Screen:
            from annotator.ui.features.letters.reviewers_screen import ReviewerMailScreen

            return ReviewerMailScreen(self.services, key)

        return {LETTERS: letters, **{key: partial(to_reviewers, key) for key in (INVITATIONS, REMINDERS)}}

    def sidebar_entries(self) -> Iterator[Entry]:
        """One line stands for all three screens, which lead to each other."""
        overview, shown = self.services.session.overview, self.services.navigation.screen_key
        is_open = shown in (LETTERS, INVITATIONS, REMINDERS)
        if not overview.made_for and (self._is_committee() or is_open):
            first = LETTERS if any(overview.totals.decided.values()) else INVITATIONS
            yield Entry(purpose_section(overview.purpose), "Letters", shown if is_open else first, "envelope", order=70)

    def _is_committee(self) -> bool:
        return self.services.session.overview.purpose is Purpose.COMMITTEE

    def _has_reviewers(self) -> bool:
        overview = self.services.session.overview
        return self._is_committee() or (overview.purpose.has_reviewers and overview.is_team)

    def _ask_programme(self) -> None:
        from annotator.ui.features.letters.programme_sheet import ask_programme

        ask_programme(self.services)
