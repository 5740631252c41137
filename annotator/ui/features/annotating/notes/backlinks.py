"""Lists below a paper the notes that link to it."""

from annotator.core.markup import Span
from annotator.core.notes.links import PAPER
from annotator.core.papers import Paper
from annotator.ui.widgets.paper_page import Line, Section
from annotator.ui.workspace.reader.parts import Additions, ReaderPart

_MOST_SHOWN = 50


class Backlinks(ReaderPart):
    def additions(self, paper: Paper) -> Additions:
        links = self._services.project.notebook.links_to(paper.number)[:_MOST_SHOWN]
        lines = [Line([Span(heading[:200], link=PAPER + id_)]) for id_, heading in links]
        return Additions(sections=[Section(15, "Linked from the notes on", lines)])
