"""The system's dialogs for choosing files. They start in the folder that was used last."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.project import settings


def ask_files(parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object], *, several: bool) -> None:
    dialog = _dialog(parent, title, f"{kinds};;All files (*)".removeprefix(";;"), then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object], start: str = "") -> None:
    dialog = _dialog(parent, title, "", lambda paths: then(paths[0]))
    if start and Path(start).is_dir():
        dialog.setDirectory(start)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def ask_new_file(
    parent: QWidget, title: str, name: str, kind: str, suffix: str, then: Callable[[Path], object]
) -> None:
    dialog = _dialog(parent, title, f"{kind} (*{suffix})", lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    # A project is never replaced, so offering to would mislead.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, suffix == ".annot")
    dialog.selectFile(name)
    dialog.open()


def _dialog(parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = next((f for f in (settings.get("folder", ""), documents) if f and Path(f).is_dir()), str(Path.home()))
    dialog = QFileDialog(parent, title, folder, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def chosen() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        settings.put("folder", str(paths[0].parent))
        then(paths)

    dialog.accepted.connect(chosen)
    return dialog
