"""The section of the panel with the team's part in a paper: who is assigned, what they rated, and what they wrote."""

import html
from collections.abc import Sequence
from functools import partial

from annotator.core.papers import Note, Paper, Rating
from annotator.ui.features.reviewing.team.choosing import ask_assignees
from annotator.ui.services.overview import Overview
from annotator.ui.services.services import Services
from annotator.ui.widgets.controls import button, column, label, row
from annotator.ui.widgets.markdown_label import MarkdownLabel, rendered
from annotator.ui.workspace.panel import PanelSection, only_paper


class ReviewersSection(PanelSection):
    order = 19

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.lines = MarkdownLabel()
        self._title = label(role="section")
        self._assign = button("Assign…", partial(ask_assignees, services, self), "link", name="Assign by hand")
        self._assign.setToolTip("Assign by hand (A)")
        self.setLayout(column(row(self._title, None, self._assign), self.lines, margins=(0, 0, 0, 8), spacing=2))

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        """Whoever hands out no papers sees it only where somebody else has said something."""
        overview, paper = self._services.session.overview, only_paper(selected, papers)
        hands_out = overview.is_team and overview.purpose.has_reviewers and not overview.made_for
        work: list[Rating | Note] = (
            [*(rating for rating in paper.ratings if rating.current), *paper.notes] if paper else []
        )
        is_wanted = hands_out or any(not own.yours for own in work)
        self._title.setText(overview.purpose.words.people)
        self._assign.setVisible(hands_out)
        self.setEnabled(bool(selected))
        self.setVisible(is_wanted)
        self.lines.show_html(self._table(paper) if paper and is_wanted else "")

    def _table(self, paper: Paper) -> str:
        """Everything that a person wrote goes through `_escape` or `rendered`."""
        muted = f"color: {self._services.theme['muted'].name()}"
        ratings = [rating for rating in paper.ratings if rating.current]
        notes = [note for note in paper.notes if not note.yours]
        overview = self._services.session.overview
        states, rows, is_in_reader = _states(paper, overview), [], overview.round.in_discussion
        for name in sorted({*states, *(r.reviewer for r in ratings), *(n.reviewer for n in notes)}, key=str.casefold):
            theirs = [rating for rating in ratings if rating.reviewer == name]
            verdict = " or ".join(str(rating.value) for rating in theirs)
            state = f"<b>{verdict}</b>" if theirs else f"<span style='{muted}'>{states.get(name, '')}</span>"
            if absence := next((rating.absence for rating in theirs if rating.absence), None):
                state = f"<span style='{muted}'><s>{verdict}</s> {absence}</span>"
            rows.append(f"<tr><td>{_escape(name)}</td><td align=right>{state}</td></tr>")
            remarks = [_escape(r.comment) for r in theirs if r.comment and not is_in_reader]
            remarks += [rendered(note.text) for note in notes if note.reviewer == name]
            for remark in remarks:
                rows.append(f"<tr><td colspan=2 style='{muted}; padding: 0 0 4px 8px'>{remark}</td></tr>")
        if not rows:
            return f"<span style='{muted}'>Nobody is assigned.</span>"
        return f"<table width='100%' cellspacing=0 cellpadding=1>{''.join(rows)}</table>"


def _states(paper: Paper, overview: Overview) -> dict[str, str]:
    """What to say of each reviewer whose rating is not shown. A later state replaces an earlier one."""
    assignments = [assignment for assignment in paper.assignments if assignment.current]
    answered = "voted" if overview.round.scale.three_way else "rated"
    waiting, done = f"not yet {answered}", f"{answered} (hidden)"
    if overview.fields.form:
        waiting, done = "not yet done", "done"
    states = {assignment.reviewer: done if assignment.done else waiting for assignment in assignments}
    states |= dict.fromkeys(paper.declined, "declined")
    states |= dict.fromkeys(paper.conflicts_of_interest, "conflict of interest")
    return states


def _escape(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")
