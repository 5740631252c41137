"""Takes what is dropped, pasted or chosen, and opens, receives or imports it. No project need be open."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject

from annotator.project import settings
from annotator.project.library.inputs import Input, gathered, pasted
from annotator.project.project import SUFFIX, Project
from annotator.project.teamwork.server import invitations
from annotator.ui.app.joining import Joining, invitations_among
from annotator.ui.app.main_window import MainWindow
from annotator.ui.app.projects import Projects
from annotator.ui.features.library.importing.running import import_files, import_inputs, import_sample
from annotator.ui.features.pdfs.attaching import attach
from annotator.ui.features.teamwork.receiving import receive
from annotator.ui.services.services import Services
from annotator.ui.services.worker import Worker

if TYPE_CHECKING:
    from annotator.ui.features.library.importing.sheet import ImportSheet

_LISTING_PATIENCE = 0.05
# Imported as an abstract, the password in an address or an invitation would go to everybody.
_LOGIN = re.compile(r"postgres(ql)?(\+\w+)?://[^\s:/]+:\S+@", re.IGNORECASE)
_LONGEST_LOGIN = 20_000
_NO_ABSTRACT = (
    "That holds a server’s password. Paste an address in File > Share > Server; open an invitation as a file."
)


class Intake(QObject):
    def __init__(self, window: MainWindow, projects: Projects) -> None:
        super().__init__(window)
        self._window = window
        self._projects = projects
        self.sheet: ImportSheet | None = None
        self.joining = Joining(window, projects)
        self._worker = Worker("previews", self)
        self._worker.failed.connect(projects.warn)
        window.dropped.connect(self.take_data)

    @property
    def busy(self) -> bool:
        return self._worker.busy or self.joining.busy or (self.sheet is not None and self.sheet.is_reading)

    def take_data(self, data: QMimeData | None) -> None:
        files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
        if files:
            self.take_files(files, attaches=True)
        elif data is None or not data.text().strip():
            self._projects.warn("There is no text to paste. Copy some abstracts first, with a blank line between them.")
        elif len(data.text()) < _LONGEST_LOGIN and _LOGIN.search(data.text()):
            self._projects.warn(_NO_ABSTRACT)
        else:
            self._sort(partial(list, [pasted(data.text())]))

    def take_files(self, paths: Sequence[Path], *, attaches: bool = False) -> None:
        """Offers to receive what has come back, opens a project or an invitation, and offers to import other files.

        If it `attaches`, as a drop does, PDFs that come alone look for their papers, and make none unasked.
        """
        if found := invitations_among(paths):
            self.joining.open(found)
            return
        projects = [path for path in paths if path.suffix.lower() == SUFFIX]
        others = [path for path in paths if path not in projects]
        services = self._projects.services
        if services and any(services.project.exchange.is_copy(path) for path in projects):
            self._receive_copies(services, projects, others)
        elif projects:
            self._projects.open(projects[0], lambda _: self._preview_files(others))
        else:
            self._preview_files(others, attaches=attaches)

    def open_file(self, path: Path) -> None:
        """A project, or an invitation."""
        if invitations.is_invitation(path):
            self.joining.open([path])
        else:
            self._projects.open(path)

    def take_arguments(self, services: Services, paths: Sequence[Path]) -> None:
        """Files that the command line names are imported without a preview."""
        copies = [path for path in paths if services.project.exchange.is_copy(path)]
        if others := [path for path in paths if path not in copies]:
            import_files(services, others)
        if copies:
            receive(services, copies)

    def open_sample(self) -> None:
        def fill(services: Services) -> None:
            if not services.session.overview.sources:
                import_sample(services)

        self._projects.open(settings.data_folder() / f"Sample{SUFFIX}", fill, opener=Project.open_or_create)

    def _receive_copies(self, services: Services, copies: Sequence[Path], others: Sequence[Path]) -> None:
        """Of the files that came with the copies, replies and workbooks are received too, and the rest is named."""

        def receive_with(inputs: Sequence[Input]) -> None:
            receive(services, [*copies, *(replace(item, optional=True) for item in inputs)])

        if others:
            self._worker.run(partial(gathered, others), receive_with, patience=_LISTING_PATIENCE)
        else:
            receive(services, copies, partial(self._projects.open, copies[0]) if len(copies) == 1 else None)

    def _preview_files(self, paths: Sequence[Path], *, attaches: bool = False) -> None:
        if paths:
            self._sort(partial(gathered, paths), attaches=attaches)

    def _sort(self, gather: Callable[[], Sequence[Input]], *, attaches: bool = False) -> None:
        """If any of the inputs has come back from a reviewer, they are received and not imported."""

        def look() -> tuple[Sequence[Input], list[bool]]:
            from annotator.project.teamwork.handouts.recognising import is_returned

            inputs = [item for item in gather() if not item.name.lower().endswith(invitations.SUFFIX)]
            return inputs, [is_returned(item) for item in inputs]

        def take(found: tuple[Sequence[Input], list[bool]]) -> None:
            inputs, are_returned = found
            if not inputs:
                self._projects.warn("There are only invitations in there. Open your own, by itself.")
            elif not any(are_returned):
                self._preview(inputs, attaches=attaches)
            elif services := self._projects.services:
                marked = zip(inputs, are_returned, strict=True)
                receive(
                    services, [item if is_returned else replace(item, optional=True) for item, is_returned in marked]
                )
            else:
                self._projects.warn("That has come back from a reviewer. Open the project that it was sent from first.")

        self._worker.run(look, take, patience=_LISTING_PATIENCE)

    def _preview(self, inputs: Sequence[Input], *, attaches: bool = False) -> None:
        from annotator.ui.features.library.importing.sheet import ImportSheet

        if self.sheet is not None and self.sheet.is_open:
            self.sheet.add(inputs)
        elif all(item.is_pdf for item in inputs):  # there is nothing to choose about how they are read
            services = self._projects.services
            if services and attaches and services.session.overview.totals.papers:
                attach(services, inputs)
            else:
                self._import(inputs)
        else:
            self.sheet = ImportSheet(self._window.dialogs, self._window.theme, self._worker, inputs, self._import)

    def _import(self, inputs: Sequence[Input]) -> None:
        """Imports into the open project, or else into the default one."""
        start = partial(import_inputs, inputs=inputs)
        if services := self._projects.services:
            start(services)
        else:
            self._projects.open(settings.default_project(), start, opener=Project.open_or_create, where_left=False)
