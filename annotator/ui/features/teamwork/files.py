"""Sends copies to people, and receives what comes back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from annotator.core.purposes import Purpose
from annotator.core.wording import count
from annotator.project import jobs, settings
from annotator.project.teamwork.deliveries import Delivery, ExchangeReport
from annotator.project.teamwork.exchange import SUFFIX, Sent
from annotator.ui.features.teamwork.conflicts import CONFLICTS
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import ElidedLabel, button, column, label, row, scrolling_if_long, without_mnemonics
from annotator.ui.widgets.tables import Table

_EACH = (
    "Each gets one small file with only their papers in this round and their own work. "
    "Email it; they open it in Annotator, rate, and send it back."
)
_FOR_BIDS = (
    "No papers are assigned yet, so each gets a file with all of them, to bid on and to mark conflicts of interest. "
    "Email it; they open it in Annotator, and send it back."
)
_SAVED_HERE = "Your work is saved in this file as you go."


def greet_reviewer(services: Services) -> None:
    """In a reviewer's copy, says what to do, or that an earlier copy has more."""
    exchange, is_bidding = services.project.exchange, services.session.overview.asks_for_bids
    earlier = next((path for path in settings.recent_projects() if exchange.is_copy(path, alike=True)), None)
    if earlier and exchange.is_ahead(earlier):
        text = f"{earlier.name} has work that is not in this file."
        services.notices.tell(text, [("Bring it in", partial(receive, services, [earlier]))])
    else:
        job = "You are bidding: say which papers you would like to review." if is_bidding else ""
        text = " ".join(filter(None, (f"These papers are for {exchange.made_for}.", job, _SAVED_HERE)))
        services.notices.tell(text, [("Send back…", partial(send_copy, services))])


def ask_reviewers(services: Services) -> None:
    """Offers those who have assignments, or everyone who may get some if nobody has."""
    dialogs, everyone = services.dialogs, services.session.overview.reviewers
    people = [person for person in everyone if person.assigned] or [person for person in everyone if person.assignable]
    if not people:
        add = [("Add people", partial(services.actions.run, "team"))]
        services.notices.tell("There is nobody to send to yet.", add)
        return
    boxes = {}
    for person in people:
        left = f"  ·  {person.assigned - person.done:,} to rate" if person.assigned else ""
        boxes[person.name] = box = QCheckBox(without_mnemonics(person.name) + left)
        box.setAccessibleName(person.name)
        box.setChecked(not person.is_you)

    with_pdfs = _create_pdfs_box(services, "With the PDFs of their papers inside")

    def ask_folder() -> None:
        if names := [name for name, box in boxes.items() if box.isChecked()]:
            dialogs.dismiss()
            dialogs.files.ask_folder(
                "Where to put the files", partial(_send_each, services, names, with_pdfs.isChecked())
            )

    go = button("Choose a folder…", ask_folder, "primary")
    listed = scrolling_if_long(list(boxes.values()), "Reviewers")
    buttons = row(None, button("Cancel", dialogs.dismiss), go)
    overview = services.session.overview
    is_for_bids = overview.purpose is Purpose.COMMITTEE and overview.round.whole and not overview.has_assignments
    title = label("Ask for bids" if is_for_bids else f"Send to {overview.purpose.words.person}s", "subtitle")
    content = column(title, label(_FOR_BIDS if is_for_bids else _EACH, "muted", wrap=True), 4, listed, 4, buttons)
    if with_pdfs.isEnabled():
        content.insertWidget(content.count() - 1, with_pdfs)
    dialogs.open("Send to reviewers", content, go, default=go)


def send_copy(services: Services) -> None:
    """A reviewer sends their part back. Anyone else sends the whole project, to a co-chair or another computer."""
    if is_returning := bool(services.project.exchange.made_for):
        ending, advice = "returned", f"Email it to the {services.session.overview.purpose.words.leader}."
    else:
        ending, advice = "copy", "It has everything except private notes."

    with_pdfs = _create_pdfs_box(services, "With the PDFs inside")

    def send(path: Path) -> None:
        def tell(sent: Sent) -> None:
            inside = f" with {count(sent.packed.pdfs, 'PDF')} inside" if sent.packed.pdfs else ""
            services.notices.tell_written(" ".join([f"Wrote {path}{inside}.", advice, *sent.packed.warnings]), path)

        services.jobs.run(partial(jobs.send, path, with_pdfs.isChecked() and not is_returning), tell)

    name = f"{services.project.path.stem} {ending}{SUFFIX}"
    ask = partial(
        services.dialogs.files.ask_new_file, "Write the file to send", name, "Annotator project", SUFFIX, send
    )
    if with_pdfs.isEnabled() and not is_returning:
        services.dialogs.form(
            "Send a whole copy", [label(advice, "muted", wrap=True), with_pdfs], "Choose a place…", ask, with_pdfs
        )
    else:
        ask()


def _create_pdfs_box(services: Services, title: str) -> QCheckBox:
    """It is disabled if the project has no PDFs."""
    number, size = services.project.attachments.files.extent()
    box = QCheckBox(f"{title} ({count(number, 'PDF')} in all, {max(size / 2**20, 1):,.0f} MB)")
    box.setAccessibleName(title)
    box.setEnabled(bool(number))
    box.setChecked(bool(number))
    return box


def ask_copies(services: Services) -> None:
    services.dialogs.files.ask_files("Receive copies", f"Annotator projects (*{SUFFIX})", partial(receive, services))


def receive(services: Services, paths: Sequence[Path], open_instead: Callable[[], object] | None = None) -> None:
    """Shows first what the files would bring."""
    services.jobs.run(_receiving(paths, everything=False, trial=True), partial(_preview, services, paths, open_instead))


def _receiving(paths: Sequence[Path], *, everything: bool, trial: bool) -> jobs.Task:
    return partial(jobs.receive, paths, everything, trial)


def _send_each(services: Services, names: list[str], with_pdfs: bool, folder: Path) -> None:
    def tell(files: list[Sent]) -> None:
        text = f"Wrote {count(len(files), 'file')} to {folder}. Drop what comes back on this window."
        warnings = dict.fromkeys(warning for sent in files for warning in sent.packed.warnings)
        services.notices.tell_written(" ".join([text, *warnings]), files[0].path)

    services.jobs.run(partial(jobs.send_each, folder, names, with_pdfs), tell)


def _preview(
    services: Services, paths: Sequence[Path], open_instead: Callable[[], object] | None, report: ExchangeReport
) -> None:
    dialogs = services.dialogs
    table = Table("Files to receive", {"File": 0, "From": 130, "Brings": 0, "Held back": 0})
    cells = [[d.name, _origin(services, d), str(d), d.held_in_words] for d in report.deliveries]
    table.show_rows(len(cells), lambda at: cells[at])
    everything = QCheckBox("Take those too")
    everything.setAccessibleName(everything.text())
    content = column(label(f"Receive {count(len(paths), 'file')}", "subtitle"), table)
    if report.can_be_taken:
        changes, verb = count(report.can_be_taken, "other change"), "is" if report.can_be_taken == 1 else "are"
        text = f"A reviewer’s copy brings only their own work. {changes} {verb} held back."
        content.addLayout(row(label(text, "warning", wrap=True), everything))
    if report.conflicts:
        text = f"{count(report.conflicts, 'paper')} will have a value to check. Every version is kept."
        content.addWidget(label(text, "warning", wrap=True))
    if report.pdfs:
        content.addWidget(label(f"New to this copy: {count(report.pdfs, 'PDF')}.", "muted"))
    for warning in report.warnings:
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
    services.notices.tell(" ".join([f"{report}.", *report.warnings]), steps, trouble=bool(report.warnings))
    services.session.reload()  # the round may be another
