"""The sheet that asks what to export, for which papers, and where."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QRadioButton

from annotator.core.wording import count
from annotator.project.export_tables import ExportKind
from annotator.ui.parts import file_dialogs
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.parts.sheets import Sheets
from annotator.ui.session import Session

_KINDS = {
    ExportKind.DECISIONS: "A row for each paper: decision, mean rating, tags and notes",
    ExportKind.RATINGS: "A row for each rating, with who gave it and when",
    ExportKind.ASSIGNMENTS: "Who was given which paper, and whether it is done",
    ExportKind.RECORDS: "A row for each imported entry, to join back to your own file",
}


def ask_export(
    session: Session,
    sheets: Sheets,
    listed: Sequence[int] | None,
    export: Callable[[Path, ExportKind, Sequence[int] | None], None],
) -> None:
    """`listed` are the papers of the current search, or None if the list shows everything."""
    content = column(label("Export to CSV", "subtitle"), 4, spacing=2)
    kinds, extents = QButtonGroup(content), QButtonGroup(content)

    def option(group: QButtonGroup, title: str) -> QRadioButton:
        choice = QRadioButton(title)
        choice.setAccessibleName(title)
        choice.setChecked(not group.buttons())
        group.addButton(choice, len(group.buttons()))
        content.addWidget(choice)
        return choice

    for kind, description in _KINDS.items():
        content.addSpacing(6)
        option(kinds, kind.capitalize())
        content.addLayout(row(22, label(description, "muted", wrap=True), spacing=0))
    content.addSpacing(14)
    content.addWidget(label("Which papers", "section"))
    content.addSpacing(4)
    option(extents, f"All {count(session.overview.totals.papers, 'paper')}")
    current = option(extents, "The current list" + ("" if listed is None else f": {count(len(listed), 'paper')}"))
    current.setEnabled(listed is not None)

    def choose_file() -> None:
        kind, papers = list(_KINDS)[kinds.checkedId()], listed if current.isChecked() else None
        name = f"{session.project.path.stem} {kind}.csv"
        file_dialogs.ask_new_file(
            sheets.window(), "Export to", name, "CSV", ".csv", lambda path: export(path, kind, papers)
        )

    go = button("Export…", sheets.closing(choose_file), "primary")
    content.addSpacing(12)
    content.addLayout(row(None, button("Cancel", sheets.dismiss), go))
    sheets.open("Export", content, kinds.button(0), default=go)
