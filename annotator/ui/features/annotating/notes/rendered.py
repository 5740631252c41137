"""Shows a note's Markdown, rendered."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTextBrowser

from annotator.core.notes.links import PAPER
from annotator.core.notes.markdown import to_html
from annotator.ui.widgets.outside import open_outside
from annotator.ui.widgets.theme import Theme

_STYLE = """h1, h2, h3, h4 {{ font-size: medium; margin: 8px 0 2px 0; }} p, ul, ol {{ margin: 0 0 6px 0; }}
ul, ol {{ -qt-list-indent: 0; margin-left: 16px; }} td, th {{ padding: 0 8px 0 0; }}
blockquote {{ margin: 0 0 0 10px; color: {muted}; font-style: italic; }} a {{ color: {accent}; }}"""


class RenderedNote(QTextBrowser):
    paper_wanted = Signal(str)
    # A click that was on no link and selected nothing.
    clicked = Signal()

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("note")
        self.setAccessibleName(name)
        self._theme = theme
        self._note = ""
        self.anchorClicked.connect(self._follow)
        theme.changed.connect(self._render)

    def show_note(self, note: str) -> None:
        if note != self._note:
            self._note = note
            self._render()

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Nothing in a note may load a file."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_plain = not self.anchorAt(event.position().toPoint()) and not self.textCursor().hasSelection()
        super().mouseReleaseEvent(event)
        if is_plain:
            self.clicked.emit()

    def _render(self) -> None:
        self.document().setDefaultStyleSheet(_STYLE.format(**{c: self._theme[c].name() for c in ("muted", "accent")}))
        self.setHtml(to_html(self._note).strip() if self._note else "")

    def _follow(self, address: QUrl) -> None:
        if address.scheme() in ("http", "https"):
            open_outside(address)
        elif address.toString().startswith(PAPER):
            self.paper_wanted.emit(address.toString().removeprefix(PAPER))
