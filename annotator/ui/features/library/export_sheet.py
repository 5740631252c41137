"""The sheet that asks what to export, for which papers, in which format, and where."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QCheckBox, QRadioButton
from shiboken6 import isValid

from annotator.core.wording import count
from annotator.project import settings
from annotator.project.library.export_tables import ExportKind
from annotator.ui.services.dialogs import Dialogs
from annotator.ui.services.overview import Overview
from annotator.ui.services.session import Session
from annotator.ui.widgets.controls import button, column, frame, label, row
from annotator.ui.widgets.dropdown import Dropdown

_KINDS = {
    ExportKind.DECISIONS: "A row for each paper: decision, mean rating, tags, notes and fields",
    ExportKind.RATINGS: "A row for each rating, with its comment, who gave it and when",
    ExportKind.REVIEWS: "A row for each review, done or not, with its answers. It can be imported again",
    ExportKind.ASSIGNMENTS: "Who was given which paper, and whether it is done",
    ExportKind.RECORDS: "A row for each imported entry, to join back to your own file",
}


@dataclass(frozen=True, slots=True)
class _Format:
    """A format without a `hint` holds one table, so the sheet asks which. One without a `suffix` is a folder."""

    title: str
    suffix: str
    hint: str = ""


_FORMATS = {
    "csv": _Format("CSV", ".csv"),
    "semicolons": _Format("CSV with semicolons, for Excel in Europe", ".csv"),
    "xlsx": _Format(
        "Excel workbook", ".xlsx", "A sheet each for decisions, ratings, assignments, records and a form’s reviews."
    ),
    "reviews": _Format(
        "Excel workbook of reviews, to fill in",
        ".xlsx",
        "With what the form asks, and the abstracts. It can be imported again.",
    ),
    "ris": _Format("RIS", ".ris", "For Zotero, EndNote, Mendeley or Rayyan, with tags, notes and decisions."),
    "bib": _Format("BibTeX", ".bib", "For LaTeX, JabRef or Zotero, with tags, notes and decisions."),
    "csl": _Format(
        "CSL-JSON", ".json", "For Pandoc and other citation tools. Zotero makes tags only from RIS or BibTeX."
    ),
    "notes": _Format(
        "Notes and highlights, as one document",
        ".md",
        "Markdown, of the papers that have a note or a highlight.",
    ),
    "pages": _Format(
        "Markdown pages for Obsidian",
        "",
        "A page for each paper, in a folder. Export there again at any time: what you wrote in the pages is kept.",
    ),
    "jsonl": _Format("JSON Lines", ".jsonl", "For scripts: a line for each paper, with everything about it."),
}


def ask_export(
    session: Session,
    dialogs: Dialogs,
    listed: Sequence[int] | None,
    export: Callable[[Path, ExportKind, Sequence[int] | None, bool, bool, str | None], None],
    first_format: str = "",
) -> None:
    """`listed` are the papers of the current search, or None if the list shows everything.

    Without a `first_format`, the one that was last used is offered.
    """
    tables, hint = column(spacing=2), label(role="muted", wrap=True)
    table_choice, has_reviews = frame(tables), session.overview.has_reviews
    is_offered = {ExportKind.REVIEWS: has_reviews, ExportKind.ASSIGNMENTS: session.overview.purpose.has_reviewers}
    offered_kinds = [kind for kind in _KINDS if is_offered.get(kind, True)]
    titles = {key: format_.title for key, format_ in _FORMATS.items() if has_reviews or key != "reviews"}

    def show_format(key: str) -> None:
        hint.setText(_FORMATS[key].hint)
        hint.setVisible(bool(hint.text()))
        table_choice.setVisible(not hint.text())
        show_whose()

    def show_whose() -> None:
        is_chosen = not hint.text() and offered_kinds[kinds.checkedId()] is ExportKind.REVIEWS
        whose.setVisible(session.overview.is_team and (is_chosen or formats.value == "reviews"))

    formats, last = Dropdown("Format", show_format), first_format or str(settings.get("export", "csv"))
    formats.offer(titles, last if last in titles else "csv")
    whose = Dropdown("Whose reviews")
    whose.offer({None: "Everyone’s reviews", **{name: f"Only for {name}" for name in session.overview.names}}, None)
    content = column(label("Export", "subtitle"), 6, formats, 4, hint, table_choice, 4, whose, 10, spacing=2)
    kinds, extents = QButtonGroup(content), QButtonGroup(content)
    kinds.idClicked.connect(show_whose)
    for kind in offered_kinds:
        tables.addSpacing(6)
        _add_option(tables, kinds, kind.capitalize())
        tables.addLayout(row(22, label(_KINDS[kind], "muted", wrap=True), spacing=0))
    content.addWidget(label("Which papers", "section"))
    content.addSpacing(4)
    _add_option(content, extents, f"All {count(session.overview.totals.papers, 'paper')}")
    size = "" if listed is None else f": {count(len(listed), 'paper')}"
    current = _add_option(content, extents, f"The current list{size}")
    current.setEnabled(listed is not None)
    private = QCheckBox("With my private notes")
    private.setAccessibleName(private.text())
    content.addSpacing(10)
    content.addWidget(private)
    _warn_of_gaps(session, content)

    def choose_file() -> None:
        key, papers = formats.value, listed if current.isChecked() else None
        format_, stem = _FORMATS[key], session.project.path.stem
        if key == "reviews":
            kind, name = ExportKind.REVIEWS, f"{stem} reviews.xlsx"
        elif format_.hint:
            kind = ExportKind.DECISIONS if format_.suffix else ExportKind.PAGES
            name = f"{stem}{format_.suffix}"
        else:
            kind = offered_kinds[kinds.checkedId()]
            name = f"{stem} {kind}{format_.suffix}"
        with_private, reviewer = private.isChecked(), whose.value if kind is ExportKind.REVIEWS else None
        settings.put("export", key)

        def export_to(path: Path) -> None:
            export(path, kind, papers, key == "semicolons" and path.suffix.lower() == ".csv", with_private, reviewer)

        def export_pages(path: Path) -> None:
            settings.put("vault", str(path))
            export_to(path)

        if kind is ExportKind.PAGES:
            dialogs.files.ask_folder("Export into the folder", export_pages, settings.get("vault", ""))
        else:
            dialogs.files.ask_new_file("Export to", name, format_.title, format_.suffix, export_to)

    go = button("Export…", dialogs.closing(choose_file), "primary")
    content.addSpacing(12)
    content.addLayout(row(None, button("Cancel", dialogs.dismiss), go))
    dialogs.open("Export", content, formats, default=go)
    show_format(formats.value)


def _warn_of_gaps(session: Session, content: QBoxLayout) -> None:
    """An export has only what its maker may see. The chair can open a blind round here."""
    overview = session.overview
    if not (overview.is_team and overview.purpose.has_reviewers) or overview.made_for:
        return
    if overview.blinding:
        text = _left_out(overview)
    elif not overview.you.is_chair:
        text = f"You are {overview.you.name}. It lacks the outcome wherever you have a conflict of interest."
    else:
        return
    said = label(text, "warning", wrap=True)
    line = row(said, margins=(0, 10, 0, 0))
    content.addWidget(warning := frame(line))

    def follow(_: object) -> None:
        """Another blind round may have the same papers."""
        if isValid(warning):
            said.setText(_left_out(session.overview))
            warning.setVisible(bool(session.overview.blinding))

    if overview.blinding and overview.you.is_chair:
        line.addWidget(button("Open the round", partial(session.edit, session.project.rounds.open_blinding, follow)))


def _left_out(overview: Overview) -> str:
    why = "the round is blind" if overview.round.blind else "an earlier or later round with these papers is blind"
    text = f"Others’ ratings, comments, tags and notes are left out, because {why}."
    return text + " So are their answers, and the final values that follow from those." * bool(overview.fields.form)


def _add_option(layout: QBoxLayout, group: QButtonGroup, title: str) -> QRadioButton:
    choice = QRadioButton(title)
    choice.setAccessibleName(title)
    choice.setChecked(not group.buttons())
    group.addButton(choice, len(group.buttons()))
    layout.addWidget(choice)
    return choice
