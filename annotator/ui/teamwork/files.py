"""Sending copies to people, and receiving what comes back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from annotator.core.wording import count
from annotator.project import jobs, settings
from annotator.project.teamwork.exchange import SUFFIX, ExchangeReport
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import button, column, frame, label, row, scrolling, without_mnemonics
from annotator.ui.parts.notice import Step
from annotator.ui.parts.tables import Table
from annotator.ui.sidebar import scopes

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace

_EACH = (
    "Each gets one small file with only their papers in this round and their own work. "
    "Email it; they open it in Annotator, rate, and send it back."
)
_HELD_BACK = "A reviewer’s copy brings only their own work. {} {} held back."


class FileExchange:
    def __init__(self, workspace: "Workspace") -> None:
        self._w = workspace
        self._exchange = workspace.session.project.exchange

    def greet(self) -> None:
        """In a reviewer's copy: says what to do, or that an earlier copy has more."""
        earlier = next(filter(partial(self._exchange.is_copy, alike=True), settings.recent_projects()), None)
        if earlier and self._exchange.is_ahead(earlier):
            step: Step = "Bring it in", partial(self.receive, [earlier])
            self._w.notice.tell(f"{earlier.name} has work that is not in this file.", [step])
        else:
            text = f"These papers are for {self._exchange.made_for}. Your work is saved in this file as you go."
            self._w.notice.tell(text, [("Send back…", self.send_back)])

    def ask_reviewers(self) -> None:
        w, people = self._w, self._w.session.overview.reviewers
        has_assignments = any(person.assigned for person in people)
        boxes = {}
        for person in people:
            if person.assigned if has_assignments else person.assignable:
                left = f"  ·  {person.assigned - person.done:,} to rate" * has_assignments
                boxes[person.name] = box = QCheckBox(without_mnemonics(person.name) + left)
                box.setAccessibleName(person.name)
                box.setChecked(not person.is_you)
        if not boxes:
            w.notice.tell("There is nobody to send to yet. Add reviewers first, with Ctrl+R.")
            return

        def choose() -> None:
            if names := [name for name, box in boxes.items() if box.isChecked()]:
                w.sheets.dismiss()
                file_dialogs.ask_folder(w.window(), "Where to put the files", partial(self._send_each, names))

        go = button("Choose a folder…", choose, "primary")
        listed = frame(column(*boxes.values()))
        people_ = listed if len(boxes) < 12 else scrolling(listed, "Reviewers")
        buttons = row(None, button("Cancel", w.sheets.dismiss), go)
        content = column(
            label("Send to reviewers", "subtitle"), label(_EACH, "muted", wrap=True), 4, people_, 4, buttons
        )
        w.sheets.open("Send to reviewers", content, go, default=go)

    def send_back(self) -> None:
        """Also the whole project, for a co-chair or another computer."""
        w, is_part = self._w, bool(self._exchange.made_for)
        name = f"{w.session.project.path.stem} {'returned' if is_part else 'copy'}{SUFFIX}"
        advice = "Email it to the chair." if is_part else "It has everything except private notes."

        def send(path: Path) -> None:
            w.transfers.run(partial(jobs.send, path), lambda _: w.transfers.wrote(f"Wrote {path}. {advice}", path))

        file_dialogs.ask_new_file(w.window(), "Write the file to send", name, "Annotator project", SUFFIX, send)

    def ask_returns(self) -> None:
        kinds = f"Annotator projects (*{SUFFIX})"
        file_dialogs.ask_files(self._w.window(), "Receive copies", kinds, self.receive, several=True)

    def receive(self, paths: Sequence[Path], open_instead: Callable[[], object] | None = None) -> None:
        """Shows first what they would bring."""
        trial = partial(jobs.receive, paths, False, True)
        self._w.transfers.run(trial, partial(self._preview, paths, open_instead))

    def _send_each(self, names: list[str], folder: Path) -> None:
        def done(paths: list[Path]) -> None:
            text = f"Wrote {count(len(paths), 'file')} to {folder}. Drop what comes back on this window."
            self._w.transfers.wrote(text, paths[0])

        self._w.transfers.run(partial(jobs.send_each, folder, names), done)

    def _preview(
        self, paths: Sequence[Path], open_instead: Callable[[], object] | None, report: ExchangeReport
    ) -> None:
        w, deliveries = self._w, report.deliveries
        table = Table("Files to receive", {"File": 240, "From": 130, "Brings": 0, "Held back": 0})
        cells = [[d.name, d.reviewer or "a whole copy", str(d), d.held_in_words] for d in deliveries]
        table.show_rows(len(cells), cells.__getitem__)
        everything = QCheckBox("Take those too")
        everything.setAccessibleName(everything.text())
        content = column(label(f"Receive {count(len(paths), 'file')}", "subtitle"), table)
        if report.held_back:
            held = _HELD_BACK.format(count(report.held_back, "other change"), "is" if report.held_back == 1 else "are")
            content.addLayout(row(label(held, "warning"), everything, None))
        if report.conflicts:
            text = f"{count(report.conflicts, 'paper')} will have two versions of a value. Both are kept."
            content.addWidget(label(text, "warning", wrap=True))

        def merge() -> None:
            task = partial(jobs.receive, paths, everything.isChecked(), False)
            w.sheets.dismiss()
            w.transfers.run(task, self._received)

        go = button("Merge", merge, "primary")
        go.setEnabled(bool(report.changed or report.held_back))
        instead = [button("Open it instead", w.sheets.closing(open_instead), "link")] if open_instead else []
        hint = "Merging is one step, and can be undone." if go.isEnabled() else "Everything in it is here already."
        content.addLayout(row(label(hint, "muted"), None, *instead, button("Cancel", w.sheets.dismiss), go))
        w.sheets.open("Receive", content, table, default=go, wide=True)

    def _received(self, report: ExchangeReport) -> None:
        w = self._w
        w.session.report(report.changed)
        steps: list[Step] = [("See the conflicts", partial(w.show_scope, scopes.CONFLICTS))] if report.conflicts else []
        w.notice.tell(" ".join([f"{report}.", *report.warnings]), steps, trouble=bool(report.warnings))
        w.session.reload()  # the round may be another
