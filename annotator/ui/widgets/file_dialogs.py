"""The system's dialogs for choosing files. They start in the folder that was used last."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from annotator.project import settings
from annotator.ui.widgets.theme import Theme

# Where the system has no dialog, Qt shows its own, whose black icons would be lost in the dark theme.
_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus",
    "listModeButton": "squares-four",
    "detailModeButton": "list",
}


class FileDialogs:
    """Each call returns at once, and calls `then` if something is chosen."""

    def __init__(self, host: QWidget, theme: Theme) -> None:
        self._host = host
        self._theme = theme

    def ask_file(self, title: str, kinds: str, then: Callable[[Path], object]) -> None:
        dialog = self._create(title, _or_any_file(kinds), lambda paths: then(paths[0]))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def ask_files(self, title: str, kinds: str, then: Callable[[list[Path]], object]) -> None:
        dialog = self._create(title, _or_any_file(kinds), then)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.open()

    def ask_folder(self, title: str, then: Callable[[Path], object], start: str = "") -> None:
        dialog = self._create(title, "", lambda paths: then(paths[0]))
        if start and Path(start).is_dir():
            dialog.setDirectory(start)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def ask_new_file(self, title: str, name: str, kind: str, suffix: str, then: Callable[[Path], object]) -> None:
        dialog = self._create(title, f"{kind} (*{suffix})", lambda paths: then(paths[0]))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        # A project is never replaced, so offering to would mislead.
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, suffix == ".annot")
        dialog.selectFile(name)
        dialog.open()

    def _create(self, title: str, kinds: str, then: Callable[[list[Path]], object]) -> QFileDialog:
        dialog = QFileDialog(self._host.window(), title, _starting_folder(), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, icon in _ICONS.items():
            if button := dialog.findChild(QToolButton, name):
                button.setIcon(self._theme.icon(icon))

        def accept() -> None:
            paths = [Path(name) for name in dialog.selectedFiles()]
            settings.put("folder", str(paths[0].parent))
            then(paths)

        dialog.accepted.connect(accept)
        return dialog


def _or_any_file(kinds: str) -> str:
    return f"{kinds};;All files (*)" if kinds else "All files (*)"


def _starting_folder() -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    for folder in (settings.get("folder", ""), documents):
        if folder and Path(folder).is_dir():
            return str(folder)
    return str(Path.home())
