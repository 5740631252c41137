"""Puts an installation through its paces in the real window, on a project of its own."""

import csv
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QApplication

from annotator.core.errors import AnnotatorError
from annotator.project.learning.learning import Learning
from annotator.project.learning.process import LearningProcess
from annotator.project.library.export_tables import ExportKind
from annotator.ui.app import Request, open_window
from annotator.ui.workspace.screen import Workspace

_PATIENCE = 120


def steps() -> Iterator[str]:
    """Says what has worked, and raises at the first thing that does not. The user's settings are left alone."""
    application = QApplication(["annotator"])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_HOME"] = folder
        window = open_window(Request(Path(folder, "check.annot")))
        assert window.workspace
        try:
            yield f"Opened the window ({application.platformName()})"
            yield from _work(window.workspace, Path(folder))
        finally:
            window.close()


def _work(w: Workspace, folder: Path) -> Iterator[str]:
    w.transfers.import_sample()
    _wait(w)
    papers = len(w.table.papers.numbers)
    _require(papers and w.table.current and w.table.current.text[:20] in w.reader.view.toPlainText(), w, "importing")
    yield f"Imported {papers} papers in a background job"
    w.gestures.rate(5)
    _wait(w)
    process = LearningProcess(w.session.project)
    ranked = len(process.ask(Learning.ranking, lambda *_: None))
    process.stop()
    _require(ranked == papers, w, "learning")
    yield "Stored a rating, and learned from it in another process"
    w.transfers.export(folder / "out.csv", ExportKind.DECISIONS, None, False, False)
    _wait(w)
    _require((folder / "out.csv").exists(), w, "exporting")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        _require([row["rating_count"] for row in csv.DictReader(stream)].count("0") == papers - 1, w, "exporting")
    yield f"Exported {papers} decisions"


def _wait(w: Workspace) -> None:
    end = time.monotonic() + _PATIENCE
    while not w.idle:
        _require(time.monotonic() < end, w, "waiting for a job")
        QApplication.processEvents()
        time.sleep(0.01)


def _require(condition: object, w: Workspace, step: str) -> None:
    if not condition:
        raise AnnotatorError(f"This installation failed at {step}; install it again. {w.notice.text}".strip())
