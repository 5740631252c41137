"""Starts Qt and shows the window, and only then loads what a project needs."""

import builtins
import gc
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from annotator.bundled import bundled
from annotator.core.errors import AnnotatorError
from annotator.project import settings
from annotator.ui.app.crashes import CrashReporter
from annotator.ui.app.main_window import MainWindow
from annotator.ui.app.request import Request
from annotator.version import VERSION

_LONGEST_WAIT_TO_APPEAR = 0.1  # seconds
_PAUSE_IN_TYPING_MS = 400


def run(request: Request) -> int:
    application = _start_qt()
    _remove_import_hook()
    window = open_window(request)
    sys.excepthook = CrashReporter(window)
    gc.freeze()  # what is loaded by now stays, and no later collection should spend a frame on it
    gc.enable()
    sys.setswitchinterval(0.0002)  # a key waits this long for a background thread, each time that it needs the GIL
    return application.exec()


def open_window(request: Request) -> MainWindow:
    """If a project that was named is refused, the window is closed again and the error is raised."""
    window = _show_empty_window()
    _show_last_screen(window, request)
    from annotator.ui.app.first_project import fill_window  # this imports the store, which is slow

    was_covered = window.last_screen.cover is not None
    try:
        fill_window(window, request)
    except AnnotatorError:
        window.close()
        raise
    if was_covered:
        _drop_early_input(window)
    return window


def _drop_early_input(window: MainWindow) -> None:
    """Keys and clicks so far were meant for the picture, whose paper, rows and focus the window need not have."""
    clicks, keys = window.gate.hold("open the project"), window.gate.hold_keys()

    def release_at_a_pause() -> None:
        QApplication.processEvents()  # the event loop runs timers before it delivers input
        clicks.release()
        if not window.gate.drop_keys():
            keys.release()
            return
        if window.workspace is not None:
            window.workspace.services.notices.show_status("Keys that were pressed while opening were ignored.")
        QTimer.singleShot(_PAUSE_IN_TYPING_MS, window, release_at_a_pause)

    QTimer.singleShot(0, window, release_at_a_pause)


def _show_empty_window() -> MainWindow:
    QApplication.setStyle("Fusion")
    QApplication.setApplicationName("Annotator")
    QApplication.setDesktopFileName("annotator")
    QApplication.setApplicationVersion(VERSION)
    QApplication.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    window = MainWindow()
    window.show()
    window.activateWindow()
    deadline = time.monotonic() + _LONGEST_WAIT_TO_APPEAR
    while not window.windowHandle().isExposed() and time.monotonic() < deadline:
        time.sleep(0.001)
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    return window


def _show_last_screen(window: MainWindow, request: Request) -> None:
    """Only a window that has appeared knows its size, if it is maximised."""
    window.last_screen.is_kept = request.reviewer is None and request.round is None
    project = request.project or next(iter(settings.recent_projects()), None)
    if project is not None and window.last_screen.is_kept and not request.files:
        window.last_screen.show(Path(project), window.theme)
    if window.last_screen.cover is not None:
        window.repaint()
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _remove_import_hook() -> None:
    """PySide reads the source of every module that is imported after it, to look for a `__feature__` we do not use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def _start_qt() -> QApplication:
    """Qt aborts when it cannot reach the display. This turns that into a sentence and an ordinary exit."""
    messages: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        messages.append(message.strip())
        if kind == QtMsgType.QtFatalMsg:
            remedy = "check DISPLAY, or run “python3 packaging/launch.py”, which installs missing system libraries"
            print(f"The window cannot open ({messages[0].rstrip('.')}); {remedy}.", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(listen)
    try:
        return QApplication(["annotator"])
    finally:
        qInstallMessageHandler(None)
