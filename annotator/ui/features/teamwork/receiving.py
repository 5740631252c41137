"""Receives what comes back: copies, workbooks, and the replies that pages give."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.library.inputs import Input, pasted
from annotator.project.teamwork.deliveries import Delivery, ExchangeReport
from annotator.project.teamwork.exchange import SUFFIX
from annotator.ui.features.teamwork.conflicts import CONFLICTS
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import (
    ElidedLabel,
    TextBox,
    button,
    column,
    label,
    row,
)
from annotator.ui.widgets.tables import Table

_KINDS = f"Copies, replies and workbooks (*{SUFFIX} *.txt *.xlsx *.ods *.eml *.zip)"
_ADVICE = (
    "Choose the files that came back, or paste the text of a message. You can also drop them on the window, or paste "
    "there. You will see what they bring before anything changes."
)


def ask_copies(services: Services) -> None:
    dialogs, text = services.dialogs, TextBox("Pasted replies", "[Annotator reply begins] …", 5)
    ask_files = partial(dialogs.files.ask_files, "Receive", _KINDS, partial(receive, services))
    if services.session.overview.made_for:
        ask_files()
        return

    def read_text() -> None:
        if text.text().strip():
            receive(services, [pasted(text.text())])
        else:
            ask_files()

    choose = button("Choose files…", dialogs.closing(ask_files))
    dialogs.form("Receive", [label(_ADVICE, "muted", wrap=True), text], "Read the text", read_text, choose, [choose])


def receive(
    services: Services, paths: Sequence[Path | Input], open_instead: Callable[[], object] | None = None
) -> None:
    """Shows first what the files would bring."""
    services.jobs.run(_receiving(paths, everything=False, trial=True), partial(_preview, services, paths, open_instead))


def _receiving(paths: Sequence[Path | Input], *, everything: bool, trial: bool) -> jobs.Task:
    return partial(jobs.receive, paths, everything, trial)


def _preview(
    services: Services, paths: Sequence[Path | Input], open_instead: Callable[[], object] | None, report: ExchangeReport
) -> None:
    dialogs = services.dialogs
    table = Table("Files to receive", {"File": 0, "From": 130, "Brings": 0, "Held back": 0})
    cells = [[d.name, _origin(services, d), str(d), d.held_in_words] for d in report.deliveries]
    table.show_rows(len(cells), lambda at: cells[at])
    everything = QCheckBox("Take those too")
    everything.setAccessibleName(everything.text())
    content = column(label(f"Receive {count(len(report.deliveries), 'file')}", "subtitle"), table)
    if report.can_be_taken:
        changes, verb = count(report.can_be_taken, "other change"), "is" if report.can_be_taken == 1 else "are"
        text = f"A reviewer’s file brings only their own work. {changes} {verb} held back."
        content.addLayout(row(label(text, "warning", wrap=True), everything))
    if report.conflicts:
        text = f"{count(report.conflicts, 'paper')} will have a value to check. Every version is kept."
        content.addWidget(label(text, "warning", wrap=True))
    if report.pdfs:
        content.addWidget(label(f"New to this copy: {count(report.pdfs, 'PDF')}.", "muted"))
    for warning in (*report.warnings, *report.advice):
        content.addWidget(label(warning, "warning", wrap=True))

    def merge() -> None:
        task = _receiving(paths, everything=everything.isChecked(), trial=False)
        services.jobs.run(task, partial(_tell_received, services))

    go = button("Merge", dialogs.closing(merge), "primary")
    go.setEnabled(bool(report.changed or report.pdfs or report.can_be_taken))
    instead = [button("Open it instead", dialogs.closing(open_instead), "link")] if open_instead else []
    hint = "Merging is one step, and can be undone." if go.isEnabled() else "Everything in it is here already."
    content.addLayout(row(ElidedLabel(hint, "muted"), None, *instead, button("Cancel", dialogs.dismiss), go))
    dialogs.open("Receive", content, table, default=go, wide=True)


def _origin(services: Services, delivery: Delivery) -> str:
    if not delivery.reviewer:
        return "a whole copy"
    return "a file for you" if services.session.overview.made_for else delivery.reviewer


def _tell_received(services: Services, report: ExchangeReport) -> None:
    services.session.announce(report.changed)
    steps = [("See the conflicts", partial(services.navigation.show_scope, CONFLICTS))] if report.conflicts else []
    services.notices.tell(
        " ".join([f"{report}.", *report.warnings, *report.advice]), steps, trouble=bool(report.warnings)
    )
    services.session.reload()  # the round may be another
