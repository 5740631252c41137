"""Shows a round's criteria, which are Markdown, and what the points of its scale mean."""

import html

from annotator.core.rounds import Round
from annotator.ui.widgets.markdown_label import MarkdownLabel, rendered


class CriteriaText(MarkdownLabel):
    def __init__(self) -> None:
        super().__init__()
        self._round: Round | None = None

    def show_round(self, round_: Round) -> None:
        if round_ == self._round:
            return
        self._round = round_
        parts = [rendered(round_.criteria)] if round_.criteria else []
        if round_.labels:
            meanings = (f"<b>{point}</b>&nbsp;{html.escape(text)}" for point, text in sorted(round_.labels.items()))
            parts.append(f"<p>{' · '.join(meanings)}</p>")
        self.show_html("".join(parts))
