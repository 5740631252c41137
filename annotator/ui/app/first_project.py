"""Fills the empty window: its actions, and then the project that was asked for or the welcome screen."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from annotator.core.errors import AnnotatorError, DamagedError
from annotator.project import settings
from annotator.project.project import Project
from annotator.ui.app.actions import window_actions
from annotator.ui.app.intake import Intake
from annotator.ui.app.joining import invitations_among
from annotator.ui.app.main_window import MainWindow
from annotator.ui.app.projects import Projects
from annotator.ui.app.recovering import offer_rescue
from annotator.ui.app.request import Request


class _FileOpenFilter(QObject):
    """macOS hands over a double-clicked file as an event, and not as an argument."""

    def __init__(self, intake: Intake) -> None:
        super().__init__(intake)
        self._intake = intake

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._intake.take_files([Path(event.file())])
        return False


def fill_window(window: MainWindow, request: Request) -> None:
    """Raises if a project that was named cannot be opened, unless it is damaged or the request has that shown."""
    projects = Projects(window)
    intake = Intake(window, projects)
    window.commands.add(window_actions(window, projects, intake))
    projects.rescue_wanted.connect(partial(offer_rescue, window.dialogs, projects))
    if sys.platform == "darwin" and (application := QApplication.instance()):
        application.installEventFilter(_FileOpenFilter(intake))
    if not (invited := invitations_among(request.files)):
        missing = None if request.project or request.files else settings.missing_last_project()
        _show_first(projects, intake, request)
        if missing:
            text = f"{missing.name}, which was open last, is no longer in {missing.parent}."
            projects.notices.tell(text, [("Open a project…", partial(window.commands.run, "open"))])
        return
    if request.project:
        _show_first(projects, intake, replace(request, files=()))
    else:
        projects.show_welcome()
    intake.joining.open(invited)


def _show_first(projects: Projects, intake: Intake, request: Request) -> None:
    named = request.project or (settings.default_project() if request.files else None)
    path = named or next(iter(settings.recent_projects()), None)
    if path is None:
        projects.show_welcome()
        return
    try:
        project = Project.open_or_create(path, reviewer=request.reviewer, round=request.round)
    except AnnotatorError as error:
        if named and not request.shows_refusal and not isinstance(error, DamagedError):
            raise
        projects.show_welcome()
        projects.warn(str(error))
        if isinstance(error, DamagedError):
            projects.rescue_wanted.emit(path)
    except Exception as error:
        projects.show_welcome()
        QTimer.singleShot(0, projects, partial(_report, error))
    else:
        intake.take_arguments(projects.show_project(project, where_left=not request.files), request.files)


def _report(error: Exception) -> None:
    """Once the event loop runs, it is logged and shown like any other fault."""
    sys.excepthook(type(error), error, error.__traceback__)
