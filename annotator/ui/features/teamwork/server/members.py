"""The table of who has access to the server, with a filter and the buttons that change it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from annotator.core.ids import fold_name
from annotator.core.serving import Access, Member
from annotator.ui.features.teamwork.server import inviting
from annotator.ui.features.teamwork.server.link import ServerLink
from annotator.ui.widgets.controls import ElidedLabel, Field, button, column, label, row
from annotator.ui.widgets.flow_layout import FlowLayout
from annotator.ui.widgets.tables import Table

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 10, Qt.Key.Key_PageUp: -10}
_ADVICE = "An invitation is a small file that holds a password. Send each to its person alone."
_NOBODY = "There is nobody to invite yet. Add the reviewers to the project first."


class _Filter(Field):
    """The arrows move through the table while the focus stays here."""

    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class Members(QFrame):
    def __init__(self, link: ServerLink) -> None:
        super().__init__()
        self._link = link
        dialogs, run = link.services.dialogs, link.services.actions.run
        self._everyone: Sequence[Member] = ()
        self._listed: Sequence[Member] = ()
        self._uninvited: Sequence[str] = ()
        self._is_reading = self._is_stale = False
        self.filter = _Filter("Find a person", "Find a name, or an access such as “not invited”")
        self._count = ElidedLabel(role="muted")
        self._table = Table("People and their access", {"Name": 300, "Access": 0})
        self._table.setMinimumHeight(3 * self._table.verticalHeader().defaultSectionSize())
        self.invite = button("Replace the invitation…", self._invite, "primary")
        # It keeps the width of its longer title, so that its neighbours do not move under the pointer.
        self.invite.setMinimumWidth(self.fontMetrics().horizontalAdvance(self.invite.text()) + 40)
        self._revoke = button("Revoke…", dialogs.closing(self._ask_to_revoke))
        self._invite_all = button("Invite everyone not yet invited…", self._invite_the_rest)
        self._co_chair = button("Add a co-chair…", dialogs.closing(lambda: inviting.ask_co_chair(link, self._everyone)))
        self._advice = label(_ADVICE, "muted", wrap=True)
        team = button("Add reviewers…", dialogs.closing(lambda: run("team")))
        finding = row(self.filter, self._count)
        finding.setStretch(0, 1)
        buttons = FlowLayout(self.invite, self._revoke, self._invite_all)
        if any(action.id == "invitations" and action.enabled() for action in link.services.actions):
            buttons.addWidget(button("As emails to all…", dialogs.closing(lambda: run("invitations"))))
        buttons.addWidget(self._co_chair)
        buttons.addWidget(team)
        layout = column(finding, self._table, buttons, self._advice)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.filter.textChanged.connect(self._filter_anew)
        self.filter.stepped.connect(self._step)
        self._table.selectionModel().currentChanged.connect(self._enable)
        self._table.doubleClicked.connect(self.invite.click)
        link.changed.connect(self._read)
        self._enable()

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    @property
    def _current(self) -> Member | None:
        return self._listed[self._table.row] if 0 <= self._table.row < len(self._listed) else None

    def _read(self) -> None:
        """One read is under way at a time, and another follows if anything has changed meanwhile."""
        self._enable()
        self._is_stale = self._is_reading
        if self.isVisible() and not self._is_reading:
            server, self._is_reading = self._link.server, True
            reader = self._link.reader
            reader.run(lambda: (server.members(), server.uninvited()), lambda found: self._take(*found))

    def _take(self, everyone: Sequence[Member], uninvited: Sequence[str]) -> None:
        if not isValid(self):
            return
        self._is_reading, self._uninvited = False, uninvited
        if everyone != self._everyone:
            current, self._everyone = self._current, everyone
            self._list(current.name if current else "")
        self._advice.setText(_ADVICE if len(everyone) > 1 else _NOBODY)
        self._enable()
        if self._is_stale:
            self._read()

    def _filter_anew(self) -> None:
        self._list("")

    def _list(self, selected: str) -> None:
        """Words that start an access, as "invited" does, find those who have it and not those who are "not invited"."""
        sought = fold_name(self.filter.text())
        self._listed = listed = [
            member
            for member in self._everyone
            if all(word in fold_name(member.name) for word in sought.split())
            or fold_name(member.access.value).startswith(sought)
        ]
        listed.sort(key=lambda member: not fold_name(member.name).startswith(sought))  # a name typed in full is first
        self._table.show_rows(len(listed), lambda at: (listed[at].name, listed[at].access.value))
        self._table.go_to(next((at for at, member in enumerate(listed) if member.name == selected), 0))
        everyone = len(self._everyone)
        with_access = f"{sum(member.may_connect for member in self._everyone):,} of {everyone:,} have access"
        self._count.setText(f"{len(listed):,} of {everyone:,} match" if sought else with_access)
        self._enable()

    def _step(self, rows: int) -> None:
        self._table.go_to(self._table.row + rows)

    def _enable(self) -> None:
        member, you = self._current, self._link.services.session.overview.you
        may_act = you.is_chair and not self._link.is_busy
        is_other = member is not None and member.access is not Access.OWNER and member.name != you.name
        has_invitation = is_other and member is not None and member.may_connect
        title = "Replace the invitation" if has_invitation else "Invite"
        self.invite.setText(f"{title}…")
        self.invite.setAccessibleName(title)
        wanted = {
            self.invite: is_other,
            self._revoke: has_invitation,
            self._invite_all: bool(self._uninvited),
            self._co_chair: True,
        }
        for control, is_wanted in wanted.items():
            if control.hasFocus() and not (may_act and is_wanted):
                self.filter.setFocus()
            control.setEnabled(may_act and is_wanted)

    def _invite(self) -> None:
        if (member := self._current) is None:
            return
        if member.may_connect:
            self._link.services.dialogs.closing(lambda: inviting.invite(self._link, member))()
        else:
            inviting.invite(self._link, member)

    def _invite_the_rest(self) -> None:
        inviting.invite_the_rest(self._link, len(self._uninvited))

    def _ask_to_revoke(self) -> None:
        if member := self._current:
            inviting.ask_to_revoke(self._link, member)
