"""Drafting mail and writing the programme, as tasks for a `Job`."""

from pathlib import Path

from annotator.core.progress import Progress
from annotator.project.letters.to_authors import WrittenLetters
from annotator.project.letters.to_reviewers import WrittenDrafts
from annotator.project.project import Project


def letters(folder: Path, project: Project, progress: Progress) -> WrittenLetters:
    return project.letters.write(folder, progress=progress)


def invitations(folder: Path, suffix: str, pdfs: bool, project: Project, progress: Progress) -> WrittenDrafts:
    return project.reviewer_mail.write_invitations(folder, suffix, progress=progress, pdfs=pdfs)


def reminders(folder: Path, project: Project, progress: Progress) -> WrittenDrafts:
    return project.reviewer_mail.write_reminders(folder, progress=progress)


def programme(path: Path, abstracts: bool, show_authors: bool, project: Project, progress: Progress) -> int:
    progress("Writing the programme", 0)
    return project.accepted.save(path, abstracts=abstracts, show_authors=show_authors).size
