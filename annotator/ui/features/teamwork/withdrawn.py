"""Tells a reviewer that the paper before them is not theirs to review, which a server may change at any moment."""

from functools import partial

from annotator.core.papers import Paper
from annotator.core.wording import quoted
from annotator.ui.services import scopes
from annotator.ui.workspace.reader.parts import Additions, PaperNotice, ReaderPart


class WithdrawnNotice(ReaderPart):
    def additions(self, paper: Paper) -> Additions:
        overview = self._services.session.overview
        if not (overview.made_for and overview.has_server and (why := self._why_it_is_not_yours(paper))):
            return Additions()
        show_queue = partial(self._services.navigation.show_scope, scopes.QUEUE)
        return Additions(notice=PaperNotice(why, [("Go to my queue", show_queue)]))

    def _why_it_is_not_yours(self, paper: Paper) -> str:
        overview = self._services.session.overview
        you, leader = overview.you.name, overview.purpose.words.leader
        if you in paper.conflicts_of_interest or you in paper.declined:  # the panel says that, and takes it back
            return ""
        if not overview.round.whole and not self._services.project.rounds.has_paper(paper.number):
            return f"This paper is not in {quoted(overview.round.name)}, so a rating now would not count."
        is_assigned = any(own.current and own.reviewer == you for own in paper.assignments)
        if paper.trashed or not paper.sightings or (overview.has_assignments and not is_assigned):
            return f"The {leader} no longer asks you to review this paper. What you have written on it is kept."
        return ""
