"""Logs an unexpected exception and says so, instead of ending the program or passing in silence."""

import traceback
from contextlib import suppress
from datetime import UTC, datetime
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from annotator.core.errors import AnnotatorError, ReplacedError
from annotator.project import settings
from annotator.version import VERSION


class CrashReporter:
    """Install it as `sys.excepthook`. One dialog shows at a time, so a fault in painting cannot pile them up."""

    def __init__(self, window: QWidget) -> None:
        self.dialog = QMessageBox(QMessageBox.Icon.Warning, "Annotator", "", parent=window)
        self.dialog.setTextFormat(Qt.TextFormat.PlainText)

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.closeAllWindows()
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        where = ""
        with suppress(OSError, AnnotatorError):
            path = settings.data_folder() / "errors.log"
            with path.open("a", encoding="utf-8", errors="replace") as log:
                log.write(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} Annotator {VERSION}\n{details}\n")
            where = f" The details are in {path}."
        if isinstance(error, ReplacedError):  # the session notices that within a second, and rescues the work
            return
        if not self.dialog.isVisible():
            known = isinstance(error, AnnotatorError)
            self.dialog.setText(str(error) if known else "Something went wrong that should not have.")
            self.dialog.setInformativeText(
                "Everything you did before is saved. Check that your last step took effect; "
                f"if the window misbehaves, close it and open it again.{where}"
            )
            self.dialog.setDetailedText(details)
            self.dialog.open()
