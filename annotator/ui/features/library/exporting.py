"""Exports papers to a file, or copies them to the clipboard."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.library.export_tables import ExportKind
from annotator.ui.services.actions import Action
from annotator.ui.services.services import Services

if TYPE_CHECKING:
    from annotator.project.library.vault import VaultReport


def actions(services: Services) -> Iterator[Action]:
    on_paper = services.navigation.is_on_paper
    cite, markdown = partial(_copy, services, as_markdown=False), partial(_copy, services, as_markdown=True)
    yield Action("export", "Export…", "File/2", partial(_ask_what, services), ("Ctrl+E",))
    yield Action("export-notes", "Export notes…", "File/2", partial(_ask_what, services, "notes"))

    def shows_table() -> bool:
        return services.panes.has_table and on_paper()

    yield Action(
        "export-table", "Export this table…", "File/2", partial(_ask_table, services), (), shows_table, hides=True
    )
    yield Action("cite", "Copy as citations", "Edit/2", cite, ("Ctrl+Shift+C",), on_paper, list_menu_order=140)
    yield Action("markdown", "Copy as Markdown", "Edit/2", markdown, ("Ctrl+Shift+M",), on_paper, list_menu_order=150)


def export(
    services: Services,
    path: Path,
    kind: ExportKind,
    papers: Sequence[int] | None = None,
    semicolons: bool = False,
    private: bool = False,
    reviewer: str | None = None,
) -> None:
    """Without `papers`, all are exported. `private` adds your private notes."""

    def tell_pages(report: "VaultReport") -> None:
        services.notices.tell_written(f"Wrote {count(report.pages, 'page')} to {path}. {report.remark}", path)

    def tell_rows(rows: int) -> None:
        services.notices.tell_written(services.project.exports.describe_saved(path, rows), path)

    if kind is ExportKind.PAGES:
        services.jobs.run(partial(jobs.export_pages, path, papers, private), tell_pages)
    else:
        services.jobs.run(partial(jobs.export, path, kind, papers, semicolons, private, reviewer), tell_rows)


def _ask_what(services: Services, first_format: str = "") -> None:
    from annotator.ui.features.library.export_sheet import ask_export

    listed = services.listing.narrowed_papers()
    ask_export(services.session, services.dialogs, listed, partial(export, services), first_format)


def _ask_table(services: Services) -> None:
    papers, fields = list(services.selection.listed), services.listing.table_fields()

    def write(path: Path) -> None:
        def tell(rows: int) -> None:
            services.notices.tell_written(services.project.exports.describe_saved(path, rows), path)

        services.jobs.run(partial(jobs.export_table, path, papers, fields), tell)

    name = f"{services.project.path.stem} table.xlsx"
    services.dialogs.files.ask_new_file("Export the table to", name, "Excel workbook", ".xlsx", write)


def _copy(services: Services, *, as_markdown: bool) -> None:
    papers, exports = services.selection.numbers(), services.project.exports
    if as_markdown:
        compose, form = exports.markdown, "Markdown"
    else:
        compose, form = exports.citations, "citations" if len(papers) > 1 else "a citation"

    def put_on_clipboard(text: str) -> None:
        QApplication.clipboard().setText(text)
        services.notices.show_status(f"Copied {count(len(papers), 'paper')} as {form}.")

    services.session.save_typing()
    services.session.writer.run(partial(compose, papers), put_on_clipboard)
