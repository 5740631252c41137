"""Imports files among which there are PDFs. A PDF goes to its paper, and one that belongs to none makes one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import PurePosixPath

from annotator.core.errors import AnnotatorError
from annotator.core.pdfs.matching import Match
from annotator.core.progress import Progress, part_of
from annotator.core.records import Record
from annotator.project.context import Context
from annotator.project.library.import_report import ImportReport
from annotator.project.library.importing import Import
from annotator.project.library.inputs import Input
from annotator.project.library.pdfs import storing
from annotator.project.library.pdfs.examining import Examined, examined
from annotator.project.library.pdfs.finding_papers import find_papers


def import_with_pdfs(context: Context, inputs: Sequence[Input], progress: Progress) -> ImportReport:
    """The other files come first, as a step of their own, so that the PDFs can find the papers in them."""
    given, others = [item for item in inputs if item.is_pdf], [item for item in inputs if not item.is_pdf]
    with examined(given, part_of(progress, 0, 0.4)) as files:
        for item, file in zip(given, files, strict=True):
            if not (item.optional or file.can_be_attached):
                raise _refusal(file)
        earlier = Import(context, part_of(progress, 0.4, 0.7))
        first = earlier.run(others, may_be_empty=True) if others else None
        new = [file for item, file in zip(given, files, strict=True) if item.makes_paper]
        settled = earlier.named_pdfs | {file.digest for file in new}
        rest = [file for file in files if file.digest not in settled]
        pairs = list(zip(rest, find_papers(context, rest, part_of(progress, 0.7, 0.8)), strict=True))
        matched = [(found.paper, file) for file, found in pairs if found.paper]
        new += [file for file, found in pairs if _is_new_paper(file, found)]
        left = [(file, found) for file, found in pairs if not (found.paper or _is_new_paper(file, found))]
        if not (matched or new or (first and first.read)) and all(file.obstacle for file, _ in left):
            raise _refusal(left[0][0])
        report = Import(context, part_of(progress, 0.8, 1)).run_with_pdfs(
            [(_record_of(file), file) for file in new], matched
        )
        storing.leave_waiting(context, left)
    report = replace(report, warnings=(*report.warnings, *starmap(_why_it_is_left, left)))
    return first.followed_by(report) if first else report


def _record_of(file: Examined) -> Record:
    """One without text is called after its file. Of several DOIs none is taken, as they may be other papers'."""
    front = file.front
    title = front.title or ("" if front.abstract else PurePosixPath(file.name).stem)
    return Record(title, front.abstract, doi=front.dois[0] if len(front.dois) == 1 else "")


def _is_new_paper(file: Examined, found: Match) -> bool:
    return not (found.paper or found.suggested or file.obstacle)


def _refusal(file: Examined) -> AnnotatorError:
    remedy = "; no paper can be made of that PDF, but it can be attached to one" if file.can_be_attached else ""
    return AnnotatorError(f"{file.complaint}{remedy}.")


def _why_it_is_left(file: Examined, found: Match) -> str:
    if file.can_be_attached:
        return f"{file.name} waits for you to choose its paper: {found.reason}"
    return f"Left out: {file.complaint}"
