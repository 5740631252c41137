"""Says above a paper that it is in the trash, or that it may be a copy of another."""

from functools import partial

from annotator.core.papers import Paper
from annotator.ui.features.library.duplicates.checking import show_copies, show_duplicates
from annotator.ui.widgets.paper_sections import COPIES
from annotator.ui.workspace.reader.parts import Additions, PaperNotice, ReaderPart


class LibraryReaderPart(ReaderPart):
    def additions(self, paper: Paper) -> Additions:
        services = self._services
        if paper.trashed:
            restore = partial(services.session.edit, partial(services.project.papers.restore, paper.number))
            return Additions(notice=PaperNotice("This paper is in the trash.", [("Restore", restore)]))
        if questions := services.project.duplicates.questions(paper.number):
            text = f"This may be a copy of another paper: {questions[0].reason}."
            return Additions(notice=PaperNotice(text, [("Compare", partial(show_duplicates, services, questions[0]))]))
        return Additions()

    def follow_link(self, link: str) -> None:
        if link == COPIES:
            show_copies(self._services)
