"""Says above a paper that you have a conflict of interest with it, and what follows from that."""

from annotator.core.papers import Paper
from annotator.ui.workspace.reader.parts import Additions, PaperNotice, ReaderPart

_TEXT = "You have a conflict of interest with this paper. Your rating does not count, and others’ reviews are hidden."


class OwnConflictNotice(ReaderPart):
    def additions(self, paper: Paper) -> Additions:
        if self._services.session.overview.you.name in paper.conflicts_of_interest:
            return Additions(notice=PaperNotice(_TEXT, []))
        return Additions()
