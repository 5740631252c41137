"""The card of one comment, or of a summary."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame

from annotator.ui.widgets.controls import ElidedLabel, button, column, frame, label, row
from annotator.ui.widgets.markdown_label import MarkdownLabel, rendered


def card(title: str, aside: str, text: str, *, is_new: bool, steps: Mapping[str, Callable[[], object]]) -> QFrame:
    """`steps` are by their name for a screen reader, whose first word stands on the button."""
    head = row(ElidedLabel(title, "strong"), None, ElidedLabel(aside, "muted"), spacing=6)
    if is_new:
        head.insertWidget(1, label("New", "new"))
    body = MarkdownLabel()
    body.show_html(rendered(text))
    lines = column(head, body, margins=(8, 6, 8, 2 if steps else 6), spacing=2)
    if steps:
        links = [button(name.split()[0], run, "quiet", name=name) for name, run in steps.items()]
        lines.addLayout(row(None, *links, spacing=0))
    return frame(lines, "boxed")
