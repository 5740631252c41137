"""What the report of a review adds to the workspace."""

from collections.abc import Callable, Iterator
from functools import partial

from annotator.core.purposes import Purpose
from annotator.ui.features.reporting.saving import ask_to_save
from annotator.ui.services.actions import Action
from annotator.ui.widgets.screen import Screen
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.sidebar.entries import LIBRARY, Entry, purpose_section

FLOW = "flow"


class ReportingFeature(Feature):
    def actions(self) -> Iterator[Action]:
        services = self.services
        if services.session.overview.made_for:
            return
        show = partial(services.navigation.show_screen, FLOW)
        yield Action(f"go-{FLOW}", "Flow diagram (PRISMA) and report", "Review/4", show)
        for id_, title, suffix in (("report", "Word", ".docx"), ("report-markdown", "Markdown", ".md")):
            save = partial(ask_to_save, services, suffix)
            yield Action(id_, f"Write the report for {title}…", "Review/4", save, enabled=self._is_review, hides=True)

    def screens(self) -> dict[str, Callable[[], Screen]]:
        def report() -> Screen:
            from annotator.ui.features.reporting.screen import ReportScreen

            return ReportScreen(self.services)

        return {FLOW: report}

    def sidebar_entries(self) -> Iterator[Entry]:
        overview = self.services.session.overview
        if not overview.made_for and (self._is_review() or self.services.navigation.screen_key == FLOW):
            section = purpose_section(overview.purpose) if overview.purpose.has_reviewers else LIBRARY
            yield Entry(section, "Report", FLOW, "tree-structure", order=75)

    def _is_review(self) -> bool:
        return self.services.session.overview.purpose is Purpose.REVIEW
