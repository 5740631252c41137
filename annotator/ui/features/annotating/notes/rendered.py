"""Shows a note's Markdown, rendered."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, QUrl, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QTextCursor

from annotator.core.markup import Formula
from annotator.core.notes.formulas import END, START
from annotator.core.notes.links import PAPER
from annotator.core.notes.markdown import to_window_html
from annotator.core.notes.tasks import TASK
from annotator.ui.features.annotating.notes.checkboxes import Checkbox, set_checkboxes
from annotator.ui.widgets import fonts
from annotator.ui.widgets.formula_browser import FormulaBrowser, FormulaRange
from annotator.ui.widgets.outside import open_outside
from annotator.ui.widgets.theme import Theme

_STYLE = """h1, h2, h3, h4 {{ font-size: medium; margin: 8px 0 2px 0; }} p, ul, ol {{ margin: 0 0 6px 0; }}
ul, ol {{ -qt-list-indent: 0; margin-left: 20px; }} li {{ margin-bottom: 2px; }} td, th {{ padding: 0 8px 0 0; }}
blockquote {{ margin: 0 0 0 10px; color: {muted}; font-style: italic; }} a {{ color: {accent}; }}
code, pre {{ font-family: "{fixed}"; }}"""


class RenderedNote(FormulaBrowser):
    paper_wanted = Signal(str)
    # A click that was on no link or checkbox, and selected nothing.
    clicked = Signal()
    # The checkbox on this line of the note was clicked, and `can_tick` is set.
    ticked = Signal(int)

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("note")
        self.setAccessibleName(name)
        self._theme = theme
        self._note = ""
        self.can_tick = False
        self.checkboxes: list[Checkbox] = []
        self.anchorClicked.connect(self._follow)
        theme.changed.connect(self._render)

    def show_note(self, note: str) -> None:
        if note != self._note:
            self._note = note
            self._render()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_plain = not self.anchorAt(event.position().toPoint()) and not self.textCursor().hasSelection()
        super().mouseReleaseEvent(event)
        if is_plain:
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On a checkbox it is a second click, and selects no word."""
        if self.anchorAt(event.position().toPoint()).startswith(TASK):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for checkbox in self.checkboxes:
                if (box := checkbox.box.translated(-self.scrolled_by)).intersects(QRectF(event.rect())):
                    checkbox.paint(painter, box, self._theme)

    def _render(self) -> None:
        html, formulas = to_window_html(self._note) if self._note else ("", [])
        colours = {name: self._theme[name].name() for name in ("muted", "accent")}
        self.forget_formulas()
        self.checkboxes = []
        self.document().setDefaultStyleSheet(_STYLE.format(fixed=fonts.FIXED, **colours))
        self.setHtml(html.strip())
        edit = QTextCursor(self.document())
        edit.beginEditBlock()
        ranges = list(self._take_marks(formulas))
        self.checkboxes = list(set_checkboxes(self.document())) if TASK in html else []
        edit.endEditBlock()
        self.typeset(ranges)

    def _take_marks(self, formulas: Sequence[Formula]) -> Iterator[FormulaRange]:
        """Removes the marks around each formula, and gives the place that they marked."""
        position = 0
        for formula in formulas:
            opening = self.document().find(START, position)
            start, style = opening.selectionStart(), opening.charFormat()
            opening.removeSelectedText()
            closing = self.document().find(END, start)
            position = closing.selectionStart()
            closing.removeSelectedText()
            yield FormulaRange(formula, start, position, style)

    def _tick(self, line: int) -> None:
        """The note comes back changed, and is shown from where it was."""
        scrolled = self.verticalScrollBar().value()
        self.ticked.emit(line)
        self.verticalScrollBar().setValue(scrolled)

    def _follow(self, address: QUrl) -> None:
        link = address.toString()
        if address.scheme() in ("http", "https"):
            open_outside(address)
        elif link.startswith(PAPER):
            self.paper_wanted.emit(link.removeprefix(PAPER))
        elif link.startswith(TASK) and self.can_tick:
            self._tick(int(link.removeprefix(TASK)))
