"""Runs an import as a job, and says what came of it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPlainTextEdit

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.library.inputs import Input, gathered
from annotator.ui.features.library.duplicates.checking import show_duplicates
from annotator.ui.features.library.importing import later_search
from annotator.ui.features.library.sources import source_scope
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.notice import Step

if TYPE_CHECKING:
    from annotator.project.library.import_report import ImportReport

_LISTING_PATIENCE = 0.05


def import_files(services: Services, paths: Sequence[Path]) -> None:
    services.session.reporter.run(
        partial(gathered, paths), partial(import_inputs, services), patience=_LISTING_PATIENCE
    )


def import_inputs(services: Services, inputs: Sequence[Input]) -> None:
    _start(services, partial(jobs.import_inputs, inputs))


def import_sample(services: Services) -> None:
    _start(services, jobs.import_sample)


def _start(services: Services, task: jobs.Task) -> None:
    services.notices.dismiss()
    services.session.writer.write(services.project.reviewers.join, holds_keys=False)
    services.jobs.run(task, partial(_tell_outcome, services))


def _tell_outcome(services: Services, report: "ImportReport") -> None:
    services.session.announce(report.changed)
    text = f"{report}."
    if report.brought:
        services.session.announce(report.brought)
        text += f" {report.brought.message}"
    elif not report.changed:
        text += " Everything was here already, so nothing changed."
    remark, screening = later_search.offer(services, report)
    steps = [*screening, *_next_steps(services, report, offers_list=not screening)]
    services.notices.tell(text + remark, steps, trouble=bool(report.problems))


def _next_steps(services: Services, report: "ImportReport", *, offers_list: bool) -> list[Step]:
    steps: list[Step] = []
    remarks = [f"{warning}." for warning in report.warnings] + [f"Skipped {problem}." for problem in report.problems]
    if remarks:
        title = "See what was skipped" if report.problems else f"See {count(len(remarks), 'remark')}"
        steps.append((title, partial(_show_remarks, services.dialogs, remarks)))
    if report.to_check:
        steps.append(("Check them", partial(show_duplicates, services)))
    elif report.duplicates and report.changed and services.project.papers.totals().has_merges:
        steps.append(("See the merges", partial(show_duplicates, services)))
    if offers_list and len(report.sources) == 1 and report.papers > report.added:
        steps.append(("Show these papers", partial(services.listing.show, source_scope(report.sources[0]))))
    return steps


def _show_remarks(dialogs: Dialogs, remarks: Sequence[str]) -> None:
    lines = QPlainTextEdit("\n".join(remarks), readOnly=True)
    lines.setAccessibleName("Import report")
    close = row(None, button("Close", dialogs.dismiss))
    dialogs.open("Import report", column(label("Import report", "subtitle"), lines, close), lines)
