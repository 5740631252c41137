"""What studies add to the workspace: grouping papers by hand, and showing a paper's other reports."""

from collections.abc import Iterator
from functools import partial

from annotator.core.markup import Span
from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.core.purposes import Purpose
from annotator.core.wording import count
from annotator.ui.services.actions import Action
from annotator.ui.widgets.chips import Chip
from annotator.ui.widgets.paper_page import Line, Section, join_with_dots
from annotator.ui.workspace.feature import Feature
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

_UNGROUP = "annotator:ungroup"
# Selecting more is a slip, and not a study.
_MOST_GROUPED = 50


class StudiesFeature(Feature):
    def actions(self) -> Iterator[Action]:
        services, selection = self.services, self.services.selection
        if services.session.overview.made_for:
            return

        def can_group() -> bool:
            is_review = services.session.overview.purpose is Purpose.REVIEW
            return is_review and services.navigation.is_on_paper() and selection.count <= _MOST_GROUPED

        def is_grouped() -> bool:
            paper = selection.current
            return services.navigation.is_on_paper() and paper is not None and bool(paper.other_reports)

        action, ungroup = partial(Action, hides=True), partial(selection.edit, services.project.studies.ungroup)
        yield action(
            "study", "Group as one study…", "Paper/6", self._group, ("Shift+R",), can_group, list_menu_order=112
        )
        yield action("unstudy", "Take out of its study", "Paper/6", ungroup, enabled=is_grouped, list_menu_order=114)

    def reader_parts(self) -> list[ReaderPart]:
        return [_OtherReports(self.services)]

    def chips(self, paper: Paper) -> Iterator[Chip]:
        if paper.other_reports:
            yield Chip(12, count(len(paper.other_reports) + 1, "report"), "grey", "stack")

    def _group(self) -> None:
        """With one paper selected, it asks for the other."""
        if self.services.selection.count > 1:
            self.services.selection.edit(self.services.project.studies.group)
        else:
            from annotator.ui.features.studies.choosing import ask_other_report

            ask_other_report(self.services, self.services.selection.require_current())


class _OtherReports(ReaderPart):
    def additions(self, paper: Paper) -> Additions:
        if not paper.other_reports:
            return Additions()
        lines = [
            Line(join_with_dots([Span(report.heading[:200], link=PAPER + report.id), Span(str(report.year or ""))]))
            for report in paper.other_reports
        ]
        if not self._services.session.overview.made_for:
            lines.append(Line([Span("Not the same study? Take this paper out", link=_UNGROUP)], "muted"))
        return Additions(sections=[Section(15, "Other reports of this study", lines)])

    def follow_link(self, link: str) -> None:
        if link == _UNGROUP and (paper := self._services.selection.current):
            self._services.session.edit(partial(self._services.project.studies.ungroup, paper.number))
