"""Attaches PDFs as a job, says what came of it, and looks for those that are missing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.core.pdfs.attachments import Attachment
from annotator.core.wording import count, quoted
from annotator.project import jobs
from annotator.project.library.inputs import Input
from annotator.ui.services.services import Services
from annotator.ui.widgets.blank import Advice
from annotator.ui.widgets.notice import Step

if TYPE_CHECKING:
    from annotator.project.library.import_report import ImportReport
    from annotator.project.library.pdfs.attaching import AttachReport

WAITING = "waiting-pdfs"
KINDS = "PDF (*.pdf)"


def ask_files(services: Services, paper: int | None = None) -> None:
    title = "Attach PDFs" if paper is None else "Attach a PDF to this paper"
    services.dialogs.files.ask_files(title, KINDS, partial(attach_paths, services, paper=paper))


def ask_folder(services: Services) -> None:
    services.dialogs.files.ask_folder("Attach a folder of PDFs", lambda folder: attach_paths(services, [folder]))


def attach_paths(services: Services, paths: Sequence[Path], paper: int | None = None) -> None:
    from annotator.project.library.pdfs.examining import pdfs_among

    services.session.reporter.run(partial(pdfs_among, paths), partial(attach, services, paper=paper), patience=0.05)


def attach(services: Services, inputs: Sequence[Input], paper: int | None = None) -> None:
    """Without a `paper`, each finds its own. Where there are no papers yet, they are imported."""
    if not services.session.overview.totals.papers:
        services.jobs.run(partial(jobs.import_inputs, inputs), partial(_tell_imported, services))
        return
    services.notices.dismiss()
    services.session.writer.write(services.project.reviewers.join, holds_keys=False)
    services.jobs.run(partial(jobs.attach, inputs, paper), partial(_tell, services, paper is not None))


def advice_on_missing(services: Services, file: Attachment, then: Callable[[], object]) -> Advice:
    """`then` is called if any has been found."""

    def tell(found: int) -> None:
        said = "None of the missing PDFs is in that folder. Only the very same file counts; attach any other anew."
        services.notices.tell(f"Found {count(found, 'PDF')} again." if found else said, trouble=not found)
        then()

    def look(folder: Path) -> None:
        services.jobs.run(partial(jobs.find_pdfs, folder), tell)

    if file.is_private:
        text = f"It was at {file.path}."
        return Advice(
            "file-x", "The linked PDF is missing", text, "Link it again…", partial(services.actions.run, "link-pdf")
        )
    if services.session.overview.made_for:
        why = "Ask for your file again, with its PDFs."
    elif services.project.syncing.folder:
        why = "It comes through the shared folder, once whoever has it has been online."
    else:
        why = f"It belongs in the folder {quoted(file.path.parent.name)}, beside the project."
    text = f"{file.name} is not on this computer. {why} If you have it under any name, choose its folder."
    ask = partial(services.dialogs.files.ask_folder, "A folder that has the missing PDFs", look)
    return Advice("file-x", "This PDF is missing", text, "Find it…", ask)


def _tell_imported(services: Services, report: "ImportReport") -> None:
    services.session.announce(report.changed)
    services.session.reload()
    left = f" {count(len(report.warnings), 'other')} could not be read: see Loose PDFs." if report.warnings else ""
    services.notices.tell(f"{report}.{left}")


def _tell(services: Services, is_for_one_paper: bool, report: "AttachReport") -> None:
    services.session.announce(report.changed)
    services.session.reload()  # a missing file may be back, and others may be waiting, with no change to tell of it
    if is_for_one_paper and report.changed and not (report.unmatched or report.warnings):
        return
    steps: list[Step] = []
    text = " ".join([f"{report}.", *(f"{warning}." for warning in report.warnings[:2])])
    current, paper = services.selection.current, report.attached[0].paper if report.attached else ""
    if len(report.unmatched) == 1 and not report.attached:
        file = report.unmatched[0]
        text = f"{file.name} was not attached: {file.reason}."
        if file.digest and current is not None and services.navigation.is_on_one_paper():
            to_current = partial(attach, services, [file.as_input()], current.number)
            steps.append((f"Attach it to {quoted(current.heading, 30)}", to_current))
    if report.unmatched:
        steps.append(
            (
                "Sort them out" if len(report.unmatched) > 1 else "Other choices",
                partial(services.navigation.show_screen, WAITING),
            )
        )
    if len(report.attached) == 1 and not is_for_one_paper:
        steps.append(("Show its paper", partial(services.navigation.show_paper, paper)))
    if report.titles and not services.session.overview.made_for:
        steps.append((f"Use the {count(report.titles, 'title')} found", partial(services.actions.run, "pdf-titles")))
    services.notices.tell(text, steps)
