"""A picture of the window as it was closed, which is shown at the next start while the store is still loading."""

import hashlib
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from annotator.project import settings
from annotator.ui.widgets.theme import Theme
from annotator.version import VERSION

_LIGHTLY_PACKED = 80  # as a PNG's quality. Packing tightly would delay closing
_VEIL = 0.35


class LastScreen:
    """There is one picture at most. Its name is a hash of all that must be the same for it to be true."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.cover: QLabel | None = None
        # It is false where a reviewer or round was named for this once: the next start must not show their work.
        self.is_kept = True

    def show(self, project: Path, theme: Theme) -> None:
        """Covers the window with the picture, if there is one of this project as it is now."""
        with suppress(OSError):
            picture = QPixmap(_file_for(project, theme.name, self._window.size()))
            if not picture.isNull():
                picture.setDevicePixelRatio(picture.width() / self._window.width())
                self._mark_as_loading(picture, theme)
                self.cover = QLabel(self._window, pixmap=picture)
                self.cover.setCursor(Qt.CursorShape.BusyCursor)
                self.cover.resize(self._window.size())
                self.cover.show()

    def hide(self) -> None:
        if self.cover is not None:
            self.cover.hide()
            self.cover.deleteLater()
            self.cover = None

    def keep(self, picture: QPixmap | None, project: Path, theme: Theme) -> None:
        """Call it once the project is closed. Without a picture, it only deletes the earlier one."""
        with suppress(OSError):
            for earlier in _folder().glob("*.png"):
                earlier.unlink()
            if picture is not None and self.is_kept:
                _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
                picture.save(str(_file_for(project, theme.name, self._window.size())), "PNG", _LIGHTLY_PACKED)

    def _mark_as_loading(self, picture: QPixmap, theme: Theme) -> None:
        """It can be read, but must not look as if it answered keys. The old status line is covered."""
        whole, veil = self._window.rect(), QColor(theme["surface"])
        veil.setAlphaF(_VEIL)
        status = whole.adjusted(0, whole.height() - self._window.fontMetrics().height() - 11, 0, 0)
        with QPainter(picture) as painter:
            painter.fillRect(whole, veil)
            painter.fillRect(status, theme["panel"])
            painter.setFont(self._window.font())
            painter.setPen(theme["text"])
            painter.drawText(status.adjusted(16, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, "Opening…")


def _folder() -> Path:
    return settings.cache_folder().with_name("last screen")


def _file_for(project: Path, theme: str, size: QSize) -> Path:
    """A project that has a log is open elsewhere, and may have changed although its file has not."""
    project = project.resolve()
    status = project.stat()
    file = project, status.st_size, status.st_mtime_ns, Path(f"{project}-wal").exists()
    state = file, settings.get("you", {}), theme, size.toTuple(), VERSION
    return _folder() / f"{hashlib.sha256(ascii(state).encode()).hexdigest()[:24]}.png"
