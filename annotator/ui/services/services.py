"""Creates the services of one open project."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QPlainTextEdit

from annotator.project.project import Project
from annotator.ui.services.actions import Actions
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.input_gate import InputGate
from annotator.ui.services.jobs import Jobs
from annotator.ui.services.listing import Listing
from annotator.ui.services.navigation import Navigation
from annotator.ui.services.notices import Notices
from annotator.ui.services.panes import Panes
from annotator.ui.services.passage import Passage
from annotator.ui.services.selection import Selection
from annotator.ui.services.session import Session
from annotator.ui.widgets.theme import Theme


class Services(QObject):
    """All that a feature is handed. The actions, dialogs, gate and theme are the window's, and outlive a project."""

    def __init__(self, project: Project, actions: Actions, dialogs: Dialogs, gate: InputGate, theme: Theme) -> None:
        super().__init__()
        self.project = project
        self.actions = actions
        self.dialogs = dialogs
        self.gate = gate
        self.theme = theme
        self.notices = Notices(self)
        self.session = Session(project, self.notices, dialogs, gate, self)
        self.panes = Panes(self)
        self.jobs = Jobs(self.session, self.notices)
        self.selection = Selection(self.session)
        self.passage = Passage(self)
        self.listing = Listing(self.session, self.selection, self._is_typing_a_text)
        self.navigation = Navigation(self.session, self.selection, self.listing, self.notices)

    def _is_typing_a_text(self) -> bool:
        focused = self.dialogs.window().focusWidget()
        return self.dialogs.sheet is None and isinstance(focused, QPlainTextEdit) and not focused.isReadOnly()

    def is_project_unused(self) -> bool:
        """Whether every thread and job has let go of the project."""
        return not (self.session.is_working or self.jobs.busy)
