"""The sheet of a project's server: the chair's, with everybody's access, and a reviewer's small one."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from annotator.core.serving import ServerState
from annotator.core.wording import quoted
from annotator.ui.features.teamwork.server.connecting import ConnectSheet
from annotator.ui.features.teamwork.server.link import PLACE, ServerLink, SheetNotice
from annotator.ui.features.teamwork.server.members import Members
from annotator.ui.features.teamwork.server.parts import Activity, Standing
from annotator.ui.features.teamwork.server.questions import ask_to_leave, ask_to_open_round
from annotator.ui.widgets.controls import button, column, frame, label, row, tab_as_laid_out
from annotator.ui.widgets.flow_layout import FlowLayout

_FOR_REVIEWERS = (
    "Your work goes out, and new papers and comments come in, three times a minute. You can also work offline."
)


def show_server(link: ServerLink) -> None:
    if (state := link.server.state()) is None:
        ConnectSheet(link, partial(show_server, link))
    elif state.is_chair:
        _show_to_chair(link, state)
    else:
        _show_to_reviewer(link, state)


def _show_to_chair(link: ServerLink, state: ServerState) -> None:
    dialogs, members = link.services.dialogs, Members(link)
    again = button("Give the address again…", dialogs.closing(partial(_ask_address, link)), "link")
    foot = row(FlowLayout(*_links(link, again), spacing=2), button("Close", dialogs.dismiss))
    foot.setStretch(0, 1)
    content = column(
        label(PLACE, "subtitle"),
        Standing(link, state),
        _Offer(link, state),
        SheetNotice(),
        Activity(link),
        4,
        members,
        foot,
    )
    content.setStretchFactor(members, 1)
    dialogs.open(PLACE, content, members.filter, default=members.invite, wide=True)
    tab_as_laid_out(content)


def _show_to_reviewer(link: ServerLink, state: ServerState) -> None:
    dialogs, standing = link.services.dialogs, Standing(link, state)
    join = dialogs.closing(partial(link.services.actions.run, "join-invitation"))
    content = column(
        label(PLACE, "subtitle"),
        label(_FOR_REVIEWERS, "muted", wrap=True),
        standing,
        SheetNotice(),
        Activity(link),
        frame(FlowLayout(*_links(link, button("Open a new invitation…", join, "link")), spacing=2)),
        row(None, button("Close", dialogs.dismiss)),
    )
    dialogs.open(PLACE, content, standing.now, default=standing.now)
    tab_as_laid_out(content)


def _links(link: ServerLink, login: QPushButton) -> list[QPushButton]:
    leave = button("Stop using it…", link.services.dialogs.closing(partial(ask_to_leave, link)), "link")
    has_pdfs = link.services.project.attachments.files.has_any()
    return [*([button("Fetch all PDFs", link.fetch_pdfs, "link")] if has_pdfs else []), login, leave]


def _ask_address(link: ServerLink) -> None:
    ConnectSheet(link, partial(show_server, link))


class _Offer(QFrame):
    """What reviewers get, and the way to open the current round if that is not the one that they get."""

    def __init__(self, link: ServerLink, state: ServerState) -> None:
        super().__init__()
        self.setObjectName("card")
        self._link = link
        self._text = label(wrap=True)
        ask = link.services.dialogs.closing(partial(ask_to_open_round, link))
        self._open = button("Open this round to reviewers…", ask)
        layout = row(self._text, self._open, margins=(12, 8, 12, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        link.changed.connect(self._follow)
        self._show(state)

    def _follow(self) -> None:
        if self._link.state is not None:
            self._show(self._link.state)

    def _show(self, state: ServerState) -> None:
        overview = self._link.services.session.overview
        current, lines = overview.round.name, [state.offer]
        if current != state.round:
            lines.append(f"You are in {quoted(current)}, which is not open.")
        elif state.awaits_opening:
            lines.append("None is assigned, so they get none.")
        self._text.setText(" ".join(lines))
        self._open.setVisible(len(lines) > 1)
        self._open.setEnabled(overview.you.is_chair and not self._link.is_busy)
