"""The team's part in a paper: who is assigned, what they rated, and what they wrote."""

import html

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel

from annotator.core.papers import Paper
from annotator.ui.parts.controls import button, column, label, row
from annotator.ui.theme import Theme


class Others(QFrame):
    assign_wanted = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.lines = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.lines.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lines.setMinimumWidth(1)
        self.assign = button("Assign…", self.assign_wanted.emit, "link", name="Assign by hand")
        self.assign.setToolTip("Assign by hand (A)")
        self.setLayout(column(row(label("Reviewers", "section"), None, self.assign), self.lines, spacing=2))

    def show_paper(self, paper: Paper | None) -> None:
        self.lines.setText("" if paper is None else self._table(paper))

    def _table(self, paper: Paper) -> str:
        """Everything that a person wrote goes through `_escaped`."""
        muted = f"color: {self._theme['muted'].name()}"
        ratings = [rating for rating in paper.ratings if rating.current]
        notes = [note for note in paper.notes if not note.yours]
        assigned = [assignment.reviewer for assignment in paper.assignments if assignment.current]
        done = {assignment.reviewer for assignment in paper.assignments if assignment.current and assignment.done}
        states = dict.fromkeys(assigned, "not yet rated") | dict.fromkeys(done, "rated (hidden)")
        states |= dict.fromkeys(paper.declined, "declined") | dict.fromkeys(
            paper.conflicts_of_interest, "conflict of interest"
        )
        rows = []
        for name in sorted({*states, *(r.reviewer for r in ratings), *(n.reviewer for n in notes)}, key=str.casefold):
            own = [rating for rating in ratings if rating.reviewer == name]
            verdict = " or ".join(str(rating.value) for rating in own)
            state = f"rated <b>{verdict}</b>" if own else f"<span style='{muted}'>{states.get(name, '')}</span>"
            rows.append(f"<tr><td>{_escaped(name)}</td><td align=right>{state}</td></tr>")
            remarks = [r.comment for r in own if r.comment] + [note.text for note in notes if note.reviewer == name]
            rows += [
                f"<tr><td colspan=2 style='{muted}; padding: 0 0 4px 8px'>{_escaped(r)}</td></tr>" for r in remarks
            ]
        if not rows:
            return f"<span style='{muted}'>Nobody is assigned.</span>"
        return f"<table width='100%' cellspacing=0 cellpadding=1>{''.join(rows)}</table>"


def _escaped(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")
