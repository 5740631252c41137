"""The actions on PDFs."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from annotator.core.papers import Paper
from annotator.core.pdfs.attachments import Attachment, safe_stem
from annotator.core.wording import count
from annotator.project import jobs
from annotator.ui.features.pdfs import attaching, titles
from annotator.ui.features.pdfs.reading import PdfReading
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker
from annotator.ui.widgets.outside import open_outside


class PdfActions:
    def __init__(self, services: Services, reading: PdfReading, worker: Worker) -> None:
        self._services, self._reading, self._worker = services, reading, worker
        self._attachments = services.project.attachments

    def __iter__(self) -> Iterator[Action]:
        services, reading = self._services, self._reading
        on_paper = services.navigation.is_on_one_paper
        yield Action(
            "attach-pdfs", "Attach PDFs to their papers…", "File/2/Attach PDFs", partial(attaching.ask_files, services)
        )
        yield Action(
            "attach-folder", "Attach a folder of PDFs…", "File/2/Attach PDFs", partial(attaching.ask_folder, services)
        )
        yield Action(
            "pdf-titles",
            "Use the titles of the PDFs…",
            "File/2/Attach PDFs",
            partial(titles.ask_titles, services),
            enabled=lambda: not services.session.overview.made_for,
        )
        action = partial(Action, place="Paper/5/PDF", enabled=self._has_file, hides=True)
        yield Action("pdf", "Read the PDF", "Paper/5/PDF", self._toggle, ("P",), on_paper, lambda: reading.is_on)
        yield action(
            "attach-pdf",
            "Attach a PDF to this paper…",
            run=self._ask_pdf,
            keys=("Shift+P",),
            enabled=on_paper,
            hides=False,
        )
        yield action("link-pdf", "Link a PDF for yourself only…", run=self._ask_link, enabled=on_paper, hides=False)
        yield action("share-pdf", "Keep the linked PDF in the project", run=self._share, enabled=self._is_linked)
        yield action("pdf-title", "Use the PDF’s title", run=self._take_title, enabled=self._offers_title)
        yield action("pdf-outside", "Open the PDF in another program", run=self._open_outside)
        yield action("pdf-copy", "Save a copy with your highlights…", run=self._ask_copy)
        yield action("unlink-pdf", "Remove the PDF from this paper", run=self._remove)
        yield from self._viewer_actions()

    def _viewer_actions(self) -> Iterator[Action]:
        reading = self._reading
        action = partial(Action, place="Paper/5/PDF", enabled=lambda: reading.is_open, hides=True)
        yield action(
            "pdf-outline",
            "Outline and highlights",
            run=lambda: reading.viewer().toggle_contents(),
            keys=("Shift+O",),
            checked=lambda: reading.pane is not None and not reading.pane.contents.isHidden(),
            icon="list-bullets",
        )
        yield action("pdf-page", "Go to a page…", run=lambda: reading.viewer().ask_page(), keys=("Ctrl+G",))
        yield action(
            "pdf-back",
            "Back to where you were reading",
            run=lambda: reading.viewer().go_back(),
            keys=("Alt+Left",),
            enabled=lambda: reading.is_open and reading.viewer().can_go_back,
            icon="arrow-u-up-left",
        )

    @property
    def _paper(self) -> Paper:
        return self._services.selection.require_current()

    @property
    def _file(self) -> Attachment:
        file = self._reading.file_of(self._paper)
        assert file is not None
        return file

    def _has_file(self) -> bool:
        paper = self._services.selection.current
        return paper is not None and bool(paper.pdfs) and self._services.navigation.is_on_one_paper()

    def _is_linked(self) -> bool:
        return self._has_file() and self._file.is_private

    def _offers_title(self) -> bool:
        is_reviewers = bool(self._services.session.overview.made_for)
        return self._has_file() and not is_reviewers and bool(self._attachments.title_on_offer(self._paper))

    def _toggle(self) -> None:
        if self._reading.is_on:
            self._reading.end()
        elif self._paper.pdfs:
            self._reading.begin()
        else:
            self._ask_pdf()

    def _ask_pdf(self) -> None:
        attaching.ask_files(self._services, self._paper.number)

    def _ask_link(self) -> None:
        link = partial(self._services.project.pdfs.link, self._paper.number)
        edit = self._services.session.edit
        self._services.dialogs.files.ask_file("Link a PDF", attaching.KINDS, lambda path: edit(partial(link, path)))

    def _share(self) -> None:
        share = partial(self._attachments.share, self._paper.number, self._file)
        self._services.session.edit(lambda: share().changed)

    def _take_title(self) -> None:
        self._services.session.edit(partial(self._attachments.take_titles, [self._paper.number]))

    def _remove(self) -> None:
        self._services.session.edit(partial(self._attachments.remove, self._paper.number, self._file))

    def _open_outside(self) -> None:
        def hand_over(path: Path) -> None:
            if not open_outside(QUrl.fromLocalFile(path)):
                self._services.notices.warn(f"This computer has no program to open {path.name} with; install one.")

        def clear_status(_: Exception) -> None:
            self._services.notices.show_status("")

        file = self._file
        if self._services.session.overview.has_server and not (file.is_private or file.path.is_file()):
            self._services.notices.show_status("Fetching the PDF…")
        self._worker.run(partial(self._attachments.files.for_another_program, file), hand_over, clear_status)

    def _ask_copy(self) -> None:
        services, paper, file = self._services, self._paper.number, self._file

        def save(path: Path) -> None:
            def tell(marks: int) -> None:
                services.notices.tell_written(f"Wrote {path} with {count(marks, 'highlight')}.", path)

            services.jobs.run(partial(jobs.save_highlighted, paper, file, path, self._reading.password_of(file)), tell)

        name = f"{safe_stem(self._paper.heading)} (highlighted).pdf"
        services.dialogs.files.ask_new_file("Save a copy with your highlights", name, "PDF", ".pdf", save)
