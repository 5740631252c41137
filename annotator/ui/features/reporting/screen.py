"""The screen that shows the flow diagram and what the report still lacks, and saves both."""

from dataclasses import dataclass
from functools import partial

from annotator.core.report.boxes import Box
from annotator.core.report.diagram import Diagram
from annotator.project.library.exports import PICTURES
from annotator.ui.features.reporting.diagram_view import DiagramView
from annotator.ui.features.reporting.saving import ask_to_save
from annotator.ui.services.scopes import Scope
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label
from annotator.ui.widgets.screen import Screen, centred

_WIDEST = 1280
_HINT = (
    "Click a box to list its papers. The report adds a methods paragraph, the searches, the included studies with "
    "their fields, and the excluded reports with their reasons."
)


@dataclass(frozen=True, slots=True)
class _Shown:
    diagram: Diagram
    shortcomings: list[str]
    hidden: frozenset[int]


class ReportScreen(Screen):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._hidden = frozenset[int]()
        self.view = DiagramView(services.theme)
        self.shortcomings = label(role="warning", wrap=True)
        self.shortcomings.setAccessibleName("What the report still lacks")
        self.shortcomings.hide()
        save = partial(ask_to_save, services)
        controls = [
            button("Word report…", partial(save, ".docx"), "primary"),
            button("Markdown report…", partial(save, ".md")),
            button("Searches…", partial(services.actions.run, "describe-search"), name="Describe the searches"),
            *(button(f"Save as {suffix[1:].upper()}…", partial(save, suffix)) for suffix in PICTURES),
        ]
        content = column(self.shortcomings, self.view, label(_HINT, "muted", wrap=True), None, spacing=12)
        self.lay_out("Report", controls, centred(content, "Flow diagram", _WIDEST))
        self.view.clicked.connect(self._list_papers)
        services.session.overview_changed.connect(self.open)

    def open(self) -> None:
        if self.isVisible():
            self._services.session.reporter.run(self._read, self._show, patience=0.1)

    def _read(self) -> _Shown:
        project = self._services.project
        with project.at_one_moment():
            prisma = project.reports.prisma()
            return _Shown(Diagram(prisma), project.reports.shortcomings(prisma), prisma.hidden)

    def _show(self, shown: _Shown) -> None:
        self._hidden = shown.hidden
        self.view.show_diagram(shown.diagram)
        self.shortcomings.setText("\n".join(shown.shortcomings))
        self.shortcomings.setVisible(bool(shown.shortcomings))

    def _list_papers(self, box: Box) -> None:
        papers = [paper for paper in box.papers if paper not in self._hidden]
        title = box.lines[0].text.removesuffix(":").removesuffix(" from")
        purpose = "None of this box’s papers can be listed."
        scope = Scope(title, "* OR is:trashed", "tree-structure", purpose, papers=papers, order_title="As imported")
        self._services.navigation.show_scope(scope)
