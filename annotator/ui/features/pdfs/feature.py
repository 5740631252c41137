"""What PDFs add to the workspace."""

from annotator.core.papers import Paper
from annotator.ui.widgets.chips import Chip
from annotator.ui.workspace.feature import Feature


class PdfsFeature(Feature):
    def chips(self, paper: Paper) -> list[Chip]:
        return [Chip(25, "PDF", "muted")] if paper.pdfs else []
