"""Puts an installation through its paces in the real window, on a project of its own."""

import csv
import html
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtWidgets import QApplication

from annotator.core.errors import AnnotatorError
from annotator.project.learning.learning import Learning
from annotator.project.learning_process import LearningProcess
from annotator.project.library.export_tables import ExportKind
from annotator.ui.app.request import Request
from annotator.ui.app.start import open_window
from annotator.ui.features.group.printing import to_pdf
from annotator.ui.features.library.exporting import export
from annotator.ui.features.library.importing.running import import_sample
from annotator.ui.features.pdfs.attaching import attach_paths
from annotator.ui.workspace.workspace import Workspace

_LONGEST_WAIT = 120  # seconds


def steps() -> Iterator[str]:
    """Says what has worked, and raises at the first thing that does not. The user's settings are left alone."""
    application = QApplication(["annotator"])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_HOME"] = folder
        window = open_window(Request(Path(folder, "check.annot")))
        workspace = window.workspace
        assert workspace
        try:
            yield f"Opened the window ({application.platformName()})"
            yield from _check(workspace, Path(folder))
        finally:
            window.close()
            _wait_until(lambda: window.workspace is None)


def _check(workspace: Workspace, folder: Path) -> Iterator[str]:
    services = workspace.services

    def require(condition: object, step: str) -> None:
        if not condition:
            remark = services.notices.strip.text
            raise AnnotatorError(f"This installation failed at {step}; install it again. {remark}".strip())

    def wait() -> None:
        require(_wait_until(lambda: workspace.idle), "waiting for a job")

    import_sample(services)
    wait()
    papers, current = len(services.selection.listed), services.selection.current
    require(current and current.text[:20] in workspace.reader.view.toPlainText(), "importing")
    yield f"Imported {papers} papers in a background job"
    services.actions.run("rate-5")
    wait()
    process = LearningProcess(services.project)
    ranked = len(process.ask(Learning.ranking, lambda *_: None))
    process.stop()
    require(ranked == papers, "learning")
    yield "Stored a rating, and learned from it in another process"
    assert current is not None
    (folder / "paper.pdf").write_bytes(to_pdf(f"<p>{html.escape(current.text)}</p>"))
    attach_paths(services, [folder / "paper.pdf"], current.number)
    wait()
    require(any(pdf.pages for pdf in services.project.papers.get(current.id).pdfs), "reading a PDF")
    yield "Read a PDF in another process"

    export(services, folder / "out.csv", ExportKind.DECISIONS)
    wait()
    require((folder / "out.csv").exists(), "exporting")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        unrated = sum(row["rating_count"] == "0" for row in csv.DictReader(stream))
    require(unrated == papers - 1, "exporting")
    yield f"Exported {papers} decisions"


def _wait_until(condition: Callable[[], bool]) -> bool:
    """Returns False if it takes too long."""
    deadline = time.monotonic() + _LONGEST_WAIT
    while not condition() and time.monotonic() < deadline:
        QApplication.processEvents()
        time.sleep(0.01)
    return condition()
