"""Starts Qt and opens the window on what the command line asked for."""

import gc
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QObject, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from annotator.bundled import bundled
from annotator.core.errors import AnnotatorError, DamagedError
from annotator.project import settings
from annotator.project.project import Project
from annotator.ui.shell.crashes import CrashReporter
from annotator.ui.shell.main_window import MainWindow
from annotator.version import VERSION


@dataclass(frozen=True, slots=True)
class Request:
    project: Path | None = None
    files: tuple[Path, ...] = ()
    reviewer: str | None = None
    round: str | None = None


class _Finder(QObject):
    """macOS hands over a double-clicked file as an event, and not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.take_files([Path(event.file())])
        return False


def run(request: Request) -> int:
    application = _start_qt()
    window = open_window(request)
    if sys.platform == "darwin":
        application.installEventFilter(_Finder(window))
    sys.excepthook = CrashReporter(window)
    gc.freeze()  # what is loaded by now stays, and no later collection should spend a frame on it
    gc.enable()
    sys.setswitchinterval(0.001)  # a key press never waits longer than this for a background thread
    return application.exec()


def open_window(request: Request) -> MainWindow:
    """A project that was named and cannot be opened is refused before any window shows, unless it is damaged."""
    QApplication.setStyle("Fusion")
    QApplication.setApplicationName("Annotator")
    QApplication.setDesktopFileName("annotator")
    QApplication.setApplicationVersion(VERSION)
    QApplication.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    path = request.project or (settings.default_project() if request.files else None)
    project, trouble = None, None
    recent = None if path else next(iter(settings.recent_projects()), None)
    if wanted := path or recent:
        try:
            project = Project.open_or_create(wanted, reviewer=request.reviewer, round=request.round)
        except AnnotatorError as error:
            if path and not isinstance(error, DamagedError):
                raise
            trouble = error
    window = MainWindow()
    if trouble:
        window.warn(str(trouble))
    if project is not None:
        window.show_project(project, where_left=not request.files)
    elif window.notice is None:
        window.show_welcome()
    window.show()
    window.activateWindow()
    if wanted and isinstance(trouble, DamagedError):
        window.offer_rescue(wanted)
    elif window.workspace and request.files:
        copies = [file for file in request.files if window.workspace.session.project.exchange.is_copy(file)]
        if others := [file for file in request.files if file not in copies]:
            window.workspace.transfers.import_files(others)
        if copies:
            window.workspace.files.receive(copies)
    return window


def _start_qt() -> QApplication:
    """Qt aborts when it cannot reach the display. This turns that into a sentence and an ordinary exit."""
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        said.append(message.strip())
        if kind == QtMsgType.QtFatalMsg:
            remedy = "check DISPLAY, or run “python3 packaging/launch.py”, which installs missing system libraries"
            print(f"The window cannot open ({said[0].rstrip('.')}); {remedy}.", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(listen)
    try:
        return QApplication(["annotator"])
    finally:
        qInstallMessageHandler(None)
