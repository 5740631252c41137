"""Takes the README's picture: the real window on the sample, with some work done. Needs a display."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from annotator import Project
from annotator.ui.app import Request, open_window

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "window.png"


def prepare(path: Path) -> None:
    with Project.open_or_create(path) as project:
        project.sources.import_sample()
        papers = project.papers.find()
        project.tags.add(papers[:1], "field work")
        project.tags.add(papers[1:2], "efficiency", "to discuss")
        project.tags.add(papers[2:3], "field work")
        for paper, rating in zip(papers, (5, 4, 3, 2), strict=False):
            project.ratings.set(paper, rating)
        project.decisions.set(papers[:2], "include", "Fits the theme")
        project.decisions.set(papers[3], "exclude")
        project.notes.set(papers[1], "Clear idea. Ask how it behaves on source code, where reuse is bursty.")
        project.keep_place({"paper": papers[1]})


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_HOME"] = folder
        prepare(path := Path(folder, "Sample.annot"))
        application = QApplication([])
        window = open_window(Request(path))
        window.resize(1366, 768)
        QTest.qWait(500)
        window.grab().save(str(PICTURE))
        window.close()
        application.shutdown()


if __name__ == "__main__":
    main()
