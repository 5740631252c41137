"""One attaching: reads the files, finds their papers, and stores it all as one step."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.pdfs.matching import Match
from annotator.core.progress import Progress, part_of
from annotator.core.wording import count
from annotator.project.context import Context
from annotator.project.library.inputs import Input
from annotator.project.library.pdfs import storing
from annotator.project.library.pdfs.examining import Examined, examined
from annotator.project.library.pdfs.finding_papers import find_papers
from annotator.project.library.pdfs.waiting import WaitingPdf
from annotator.store.kinds.pdf import PDF
from annotator.store.reads import library


@dataclass(frozen=True, slots=True)
class Attached:
    """`paper` is an id, and `reason` says how it was found."""

    file: str
    paper: str
    reason: str


@dataclass(frozen=True, slots=True)
class AttachReport:
    """`attached` also has those that were before, and `new` counts the others. `warnings` name scans and the like.

    `titles` counts the untitled papers whose PDFs have a title.
    """

    attached: Sequence[Attached] = ()
    unmatched: Sequence[WaitingPdf] = ()
    new: int = 0
    changed: Changed = field(default_factory=Changed)
    warnings: Sequence[str] = ()
    titles: int = 0

    def __str__(self) -> str:
        parts = [f"Attached {count(self.new, 'PDF')}"]
        if earlier := len(self.attached) - self.new:
            parts.append(f"{earlier:,} {'was' if earlier == 1 else 'were'} attached already")
        if self.unmatched:
            parts.append(f"{len(self.unmatched):,} found no paper")
        return "; ".join(parts)


def attach(
    context: Context, inputs: Sequence[Input], paper: int | None, progress: Progress, *, ends_link: bool = False
) -> AttachReport:
    """With `ends_link`, the file is the one that you had linked to the paper, and takes the link's place."""
    with examined(inputs, part_of(progress, 0, 0.6)) as files:
        if paper is None:
            matches = find_papers(context, files, part_of(progress, 0.6, 0.9))
        else:
            matches = [_as_told(file, paper, item) for file, item in zip(files, inputs, strict=True)]
        found = [(own.paper, file, own.reason) for file, own in zip(files, matches, strict=True) if own.paper]
        progress("Copying", 0.9)
        storing.keep_files(context, (file for _, file, _ in found))
        with context.gesture() as gesture:
            new = storing.write_on_papers(gesture, [(number, file) for number, file, _ in found])
            if ends_link and paper is not None:
                gesture.set_on_papers(PDF, [paper], None)
            changed = gesture.commit(f"Attached {found[0][1].file_name if len(found) == 1 else count(new, 'PDF')}")
            numbers = library.papers_of(gesture.connection, (number for number, _, _ in found))
            titles = library.titles(gesture.connection, set(numbers))
        unmatched = storing.leave_waiting(
            context, (pair for pair in zip(files, matches, strict=True) if not pair[1].paper)
        )
    attached = [
        Attached(file.name, titles[now].id, reason) for now, (_, file, reason) in zip(numbers, found, strict=True)
    ]
    warnings = [file.complaint for _, file, _ in found if file.obstacle]
    return AttachReport(attached, unmatched, new, changed, warnings)


def _as_told(file: Examined, paper: int, item: Input) -> Match:
    if file.can_be_attached:
        return Match("as you said", paper)
    if item.optional:
        return Match(file.obstacle)
    raise AnnotatorError(f"{file.complaint}.")
