"""A label that is as high as its text, for Markdown that somebody else wrote. Only links to the web open."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QLabel

from annotator.core.notes.links import without_links
from annotator.core.notes.markdown import to_html
from annotator.ui.widgets.outside import open_outside

_STYLE = """<style>h1, h2, h3, h4 { font-size: medium; margin: 6px 0 2px 0; } p, ul, ol { margin: 0 0 4px 0; }
ul, ol { -qt-list-indent: 0; margin-left: 16px; } blockquote { margin: 0 0 0 10px; font-style: italic; }</style>"""


def rendered(markdown: str) -> str:
    return to_html(without_links(markdown), paper_links=False)


class MarkdownLabel(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(1)
        self.linkActivated.connect(lambda address: open_outside(QUrl(address)))

    def show_html(self, html: str) -> None:
        """Whatever a person wrote must have been escaped, or `rendered`."""
        self.setText(_STYLE + html if html else "")
