"""Asks before what cannot be taken back on a server. Each question leads back to the sheet that it came from."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from annotator.core.serving import Opens
from annotator.core.wording import count, quoted
from annotator.project import jobs
from annotator.project.teamwork.deliveries import ExchangeReport
from annotator.ui.features.teamwork.server.link import ServerLink
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.widgets.controls import Item, button, column, label, row


def ask(
    dialogs: Dialogs,
    title: str,
    content: Sequence[Item | str],
    verb: str,
    then: Callable[[], object],
    focus: QWidget | None = None,
) -> None:
    """Without a `focus` it is on Cancel, so that a second Enter confirms nothing."""

    def confirm() -> None:
        dialogs.go_back()
        then()

    cancel, go = button("Cancel", dialogs.go_back), button(verb, confirm, "primary")
    lines = [label(item, wrap=True) if isinstance(item, str) else item for item in content]
    layout = column(label(title, "subtitle", wrap=True), *lines, 4, row(None, cancel, go))
    dialogs.open(title, layout, focus or cancel, default=go if focus else None)


def ask_to_open_round(link: ServerLink) -> None:
    state, prospect = link.server.state(), link.server.prospect()
    lines: list[Item | str] = [label(str(prospect), "strong", wrap=True)]
    if prospect.to_everyone:
        lines.append("To give each only some, cancel and assign the papers first.")
    if state and state.round not in ("", prospect.round):
        lines.append(f"Reviewers move on from {quoted(state.round)}. What they did there is kept.")
    lines.append(f"{prospect.caveat} What a reviewer has fetched cannot be taken back.".strip())

    def tell(report: ExchangeReport) -> None:
        link.succeed(report)
        if not (report.warnings or report.advice):
            link.tell(f"The round {quoted(prospect.round)} is open to reviewers now.")

    open_round = partial(link.run_job, partial(jobs.exchange, None, Opens.ALWAYS), tell)
    ask(link.services.dialogs, f"Open {quoted(prospect.round)} to reviewers?", lines, "Open the round", open_round)


def ask_to_leave(link: ServerLink) -> None:
    dialogs, state = link.services.dialogs, link.server.state()
    if state is None:
        return
    lines: list[Item | str] = [
        "This copy keeps all that it has, and no longer exchanges. The server is not changed"
        + (", and whoever is invited keeps their access." if state.is_chair else "."),
        f"To go on later you need {'the address' if state.is_chair else 'your invitation'} again.",
    ]
    if state.unsent:
        lines.append(label(f"Not yet on the server: {count(state.unsent, 'change')}.", "warning", wrap=True))

    def leave() -> None:
        dialogs.dismiss()
        link.leave()

    ask(dialogs, "Stop using the server?", lines, "Stop using it", leave)
