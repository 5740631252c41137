"""The form that takes the reader's place while a paper's fields are corrected."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QFrame, QPlainTextEdit

from annotator.core.papers import Paper
from annotator.core.records import FIELDS
from annotator.core.spellings import parse_year
from annotator.ui.widgets.controls import Field, button, column, label, row
from annotator.ui.widgets.offsets import to_qt

_TITLES = {"doi": "DOI", "url": "Link"}
_SIDE_BY_SIDE = {"year": "volume", "issue": "pages"}
_HINTS = {"authors": "Names, divided by semicolons", "title": "This paper came without a title"}


class CorrectionForm(QFrame):
    done = Signal()
    # Enter was pressed in a field, which keeps the focus.
    entered = Signal()
    reset_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        self.paper: int | None = None
        self._shown: dict[str, str] = {}
        self.fields = {name: Field(_title(name), _HINTS.get(name, "")) for name in FIELDS if name != "abstract"}
        self.abstract = QPlainTextEdit(tabChangesFocus=True)
        self.abstract.setAcceptDrops(False)
        self.abstract.setPlaceholderText("Abstract")
        self.abstract.setAccessibleName("Abstract, as source text")
        form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in self.fields.items():
            field.returnPressed.connect(self.entered)
            if name in _SIDE_BY_SIDE:
                beside = _SIDE_BY_SIDE[name]
                form.addRow(
                    label(_title(name), "muted"), row(field, label(_title(beside), "muted"), self.fields[beside])
                )
            elif name not in _SIDE_BY_SIDE.values():
                form.addRow(label(_title(name), "muted"), field)
        hint = label("Enter saves, and Esc saves and closes. What was imported is kept.", "muted", wrap=True)
        reset = button("Restore what was imported", self.reset_wanted.emit)
        buttons = row(reset, None, button("Done", self.done.emit, "primary"))
        self.setLayout(column(label("Correct this paper", "subtitle"), hint, form, self.abstract, buttons, margins=20))

    def open(self, paper: Paper) -> None:
        self.paper = paper.number
        for name, field in self.fields.items():
            value = getattr(paper.fields, name)
            field.setText("; ".join(value) if name == "authors" else str(value or ""))
            field.setCursorPosition(0)
        self.abstract.setPlainText(paper.fields.abstract)
        self._shown = self._values()
        if not paper.fields.title:
            # A start for a real title. Left as it is, it stays a derived heading.
            self._shown["title"] = paper.heading.removesuffix("…")
            self.fields["title"].setText(self._shown["title"])
        length = to_qt(self._shown["title"], len(self._shown["title"]))
        self.fields["title"].setSelection(length, -length)  # backwards, so that its start is in sight

    def take_changes(self) -> tuple[dict[str, str], str]:
        """Gives the fields that differ since this was last asked, and a year that had to be left out."""
        changes = {name: text for name, text in self._values().items() if text != self._shown[name]}
        year = changes.get("year", "")
        if year.strip() and parse_year(year) is None:
            del changes["year"]
        self._shown |= changes
        return changes, "" if "year" in changes else year

    def _values(self) -> dict[str, str]:
        return {**{name: field.text() for name, field in self.fields.items()}, "abstract": self.abstract.toPlainText()}


def _title(name: str) -> str:
    return _TITLES.get(name, name.capitalize())
