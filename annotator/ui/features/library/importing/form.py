"""Shows how one file is read, and lets each choice be changed."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QFrame

from annotator.project.library.inputs import MAPPABLE, Format, Layout, ReadOptions
from annotator.project.library.previews import Preview
from annotator.ui.widgets.controls import label
from annotator.ui.widgets.dropdown import Dropdown

FORMATS = {
    Format.TEXT: "Plain text",
    Format.CSV: "CSV or TSV",
    Format.WORKBOOK: "Workbook",
    Format.WORD: "Word document",
    Format.RIS: "RIS",
    Format.BIBTEX: "BibTeX",
    Format.MEDLINE: "PubMed (MEDLINE)",
    Format.PUBMED_XML: "PubMed XML",
    Format.ENDNOTE: "EndNote tagged",
    Format.ENDNOTE_XML: "EndNote XML",
    Format.WOS: "Web of Science",
    Format.REFWORKS: "RefWorks tagged",
    Format.ATOM: "Atom (arXiv)",
    Format.NOTEEXPRESS: "NoteExpress",
    Format.EMBASE: "Embase text",
    Format.PROQUEST: "ProQuest text",
    Format.TAGGED: "Other tagged text",
    Format.ZOTERO_RDF: "Zotero RDF",
    Format.ICTRP: "WHO ICTRP",
    Format.XML: "Other XML",
    Format.JSON: "JSON or JSON Lines",
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
}
_LAYOUTS = {
    Layout.PARAGRAPHS: "One to a paragraph",
    Layout.LINES: "One to a line",
    Layout.TITLED: "Each under its title",
    Layout.NUMBERED: "Numbered",
    Layout.LABELLED: "“Title:” and “Abstract:”",
    Layout.MARKDOWN: "Markdown headings",
}
_WORD_LAYOUTS = {Layout.MARKDOWN: "Under marked titles"}
_DELIMITERS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar"}
_HEADERS = {0: "None", **{row: f"Row {row}" for row in range(1, 31)}}
_FIRST_LINES = {0: "None", 1: "The first line"}
_CHOICES = {
    "format": "Format",
    "encoding": "Encoding",
    "layout": "Abstracts",
    "delimiter": "Delimiter",
    "sheet": "Sheet",
    "header": "Header",
}
_FIELD_TITLES = {"doi": "DOI", "url": "Link", "id": "Its id"}


class ReadingForm(QFrame):
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        self._options = ReadOptions()
        self._format: Format | None = None
        self._form = QFormLayout(self, horizontalSpacing=12, verticalSpacing=4)
        self._form.setContentsMargins(0, 0, 4, 0)
        self._choices = {name: Dropdown(title, partial(self._choose, name)) for name, title in _CHOICES.items()}
        self._columns = {field: Dropdown(f"Column for {field}", partial(self._map, field)) for field in MAPPABLE}
        self._columns_title = label("Columns", "section")
        self._columns_title.setContentsMargins(0, 12, 0, 0)
        self._others = label(role="muted", wrap=True)
        for name, box in self._choices.items():
            self._form.addRow(label(_CHOICES[name]), box)
        self._form.addRow(self._columns_title)
        for field, box in self._columns.items():
            self._form.addRow(label(_FIELD_TITLES.get(field, field.capitalize())), box)
        self._form.addRow(self._others)
        self.show_reading(self._options, Preview())

    def show_reading(self, options: ReadOptions, preview: Preview) -> None:
        self._options, self._format = options, preview.format
        detected, format_ = preview.choices, preview.format or options.format
        header = int(detected["header"]) if "header" in detected else options.header
        is_prose = format_ is Format.TEXT or "layout" in detected
        sheets = {"": "All that have papers", **{name: name for name in preview.sheets}}
        offers: dict[str, tuple[Mapping[Any, str], object, bool]] = {
            "format": (FORMATS, format_, True),
            "encoding": (
                _ENCODINGS,
                detected.get("encoding", options.encoding),
                "encoding" in detected or not detected,
            ),
            "layout": (
                _LAYOUTS | (_WORD_LAYOUTS if format_ is Format.WORD else {}),
                detected.get("layout", options.layout),
                is_prose,
            ),
            "delimiter": (_DELIMITERS, detected.get("delimiter", options.delimiter), format_ is Format.CSV),
            "sheet": (sheets, options.sheet or "", len(preview.sheets) > 1 or bool(options.sheet)),
            "header": (
                _FIRST_LINES if is_prose else _HEADERS,
                header,
                "header" in detected or header is not None,
            ),
        }
        for name, (titles, value, applies) in offers.items():
            self._choices[name].offer(titles, value)
            self._form.setRowVisible(self._choices[name], applies)
        has_columns = bool(preview.columns) and not is_prose
        titles = {"": "—", **{name: name[:60] for name in preview.columns}}
        for field, box in self._columns.items():
            box.offer(titles, preview.mapping.get(field, ""))
            self._form.setRowVisible(box, has_columns)
        others = [name[:24] for name in preview.columns if name not in preview.mapping.values()]
        more = f" and {len(others) - 8} more" if len(others) > 8 else ""
        self._others.setText(f"Also kept: {', '.join(others[:8])}{more}.")
        self._form.setRowVisible(self._columns_title, has_columns)
        self._form.setRowVisible(self._others, has_columns and bool(others))

    def _choose(self, name: str, value: Any) -> None:
        """Another way of dividing the file makes other columns and other entries."""
        kept = ReadOptions(encoding=self._options.encoding) if name == "format" else self._options
        if name != "encoding":
            kept = replace(kept, format=self._format, columns={}, join=frozenset(), drop=frozenset())
        self.changed.emit(replace(kept, **{name: value}))

    def _map(self, field: str, column: str) -> None:
        others = {name: chosen for name, chosen in self._options.columns.items() if chosen != column or not chosen}
        columns = others | {field: column}
        self.changed.emit(replace(self._options, columns=columns, join=frozenset(), drop=frozenset()))
