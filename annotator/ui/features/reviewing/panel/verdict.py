"""The section of the panel with your rating and the decision. It stays in place while the others scroll."""

from collections.abc import Callable, Sequence
from functools import partial

from annotator.core.papers import Paper
from annotator.core.verdicts import Decision, Scale
from annotator.core.wording import count
from annotator.ui.features.reviewing.verdicts import Verdicts
from annotator.ui.services.services import Services
from annotator.ui.widgets.choices import Choice, Choices
from annotator.ui.widgets.completing import CompletingField
from annotator.ui.widgets.controls import ElidedLabel, Field, button, column, frame, row
from annotator.ui.widgets.picker import Line
from annotator.ui.widgets.verdict_marks import KEYS, WORDS
from annotator.ui.workspace.panel import PanelSection, only_paper, shared_value


class VerdictSection(PanelSection):
    order = 10
    is_pinned = True

    def __init__(self, services: Services, verdicts: Verdicts) -> None:
        super().__init__(services)
        self._verdicts = verdicts
        self._session = session = services.session
        self._selected: list[int] = []
        self._shown_reason = ""
        self._rating_title, self._decision_title = ElidedLabel(role="section"), ElidedLabel("Decision", "section")
        self._skip = button("Skip", verdicts.skip, "link", name="Skip for now")
        self._skip.setToolTip("Move it to the end of your queue (S)")
        policy = self._skip.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._skip.setSizePolicy(policy)
        self.rating, self._decision = Choices(), Choices()
        self._decision.offer([Choice(d.value, d.capitalize(), d.capitalize(), KEYS[d]) for d in Decision])
        self._comment = Field("Comment on your rating")
        self._reason = CompletingField("Reason for the decision", "", lambda: session.overview.reasons)
        rating = row(self._rating_title, None, self._skip), self.rating, self._comment
        self._decide = button("Decide…", self.ask_decision, "link", name="Decide for the team")
        self._decide.setToolTip("The final word, which is not your rating (Shift+I)")
        decision = row(self._decision_title, None, self._decide), self._decision, self._reason
        self._decision_part = frame(column(8, *decision, spacing=6))
        self.setLayout(column(*rating, self._decision_part, spacing=6))
        self.rating.picked.connect(verdicts.rate)
        self._decision.picked.connect(verdicts.decide)
        self._comment.returnPressed.connect(services.navigation.back_to_list)
        self._reason.entered.connect(self._on_reason_entered)
        self._reason.escaped.connect(services.navigation.back_to_list)
        for signal in (self._reason.editingFinished, self._comment.editingFinished, session.saving_typing):
            signal.connect(self._save_remarks)

    def show_papers(self, selected: list[int], papers: Sequence[Paper]) -> None:
        if selected != self._selected:
            self._save_remarks()
            self._selected = selected
        scale, in_queue = self._session.overview.round.scale, self._services.listing.scope.is_queue
        title = f"Your rating of {count(len(selected), 'paper')}" if len(selected) > 1 else "Your rating"
        self._rating_title.setText(title)
        self._skip.setVisible(in_queue and bool(selected))
        self.rating.offer(_points(scale))
        self.rating.show_value(shared_value(p.your_rating.value if p.your_rating else None for p in papers))
        self._show_comment(only_paper(selected, papers))
        decision = shared_value(paper.round_decision for paper in papers)
        self._decision.show_value(decision)
        # In a three-way round its buttons would be a second row of the same words, so it is only named.
        self._decision_part.setVisible(not (self._session.overview.made_for or (in_queue and scale.three_way)))
        self._decision.setVisible(not scale.three_way)
        self._decide.setVisible(scale.three_way and bool(selected))
        self._decision_title.setText(f"Decision: {WORDS[decision]}" if decision and scale.three_way else "Decision")
        self._show_reason(selected, papers)
        for choices in (self.rating, self._decision):
            choices.setEnabled(bool(selected))

    def begin_comment(self) -> None:
        explain = partial(self._services.notices.show_status, "A comment belongs to a rating: rate the paper first.")
        self._begin_typing(self._comment, "take your comment", explain)

    def begin_reason(self) -> None:
        """Where the decision is not shown, the reason belongs to your rating."""
        if self._decision_part.isHidden():
            self.begin_comment()
        else:
            self._begin_typing(self._reason, "take your reason", self._ask_decision_for_reason)

    def ask_decision(self) -> None:
        lines = [Line(decision.capitalize(), partial(self._verdicts.decide, decision)) for decision in Decision]
        lines.append(Line("Clear the decision", partial(self._verdicts.decide, None)))
        self._services.dialogs.pick("Decide", "The final word, which changes nobody’s rating", lines)

    def _begin_typing(self, field: Field, purpose: str, if_disabled: Callable[[], object]) -> None:
        """The verdict that enables the field may still be on its way to the file."""

        def begin() -> None:
            if field.isEnabled():
                field.setFocus()
                field.selectAll()
            else:
                if_disabled()

        self._session.writer.after_edits(purpose, begin)

    def _ask_decision_for_reason(self) -> None:
        """An undecided paper asks for its decision first, so that the reason is not typed as commands."""

        def decide(decision: Decision) -> None:
            self._verdicts.decide(decision)
            self._begin_typing(self._reason, "take your reason", self._services.gate.drop_keys)

        lines = [Line(decision.capitalize(), partial(decide, decision)) for decision in Decision]
        self._services.dialogs.pick("Decide", "A reason belongs to a decision: choose one first", lines)

    def _show_comment(self, paper: Paper | None) -> None:
        rating = paper.your_rating if paper else None
        self._comment.setEnabled(rating is not None)
        self._comment.setPlaceholderText("Comment  (Shift+C)" if rating else "Comment, once rated")
        if not self._comment.isModified():
            self._comment.setText(rating.comment if rating else "")
            self._comment.setCursorPosition(0)

    def _show_reason(self, selected: list[int], papers: Sequence[Paper]) -> None:
        may_be_decided = any(paper.round_decision for paper in papers) or len(papers) < len(selected)
        single = only_paper(selected, papers)
        if single and single.decision and not may_be_decided:
            hint = f"{WORDS[single.decision]} in {single.decided_in}"
        elif len({paper.round_reason for paper in papers}) > 1:
            hint = "Several reasons"
        else:
            hint = "Reason  (R)" if may_be_decided else "Reason, once decided"
        self._reason.setEnabled(may_be_decided)
        self._reason.setPlaceholderText(hint)
        if not self._reason.isModified():
            self._shown_reason = shared_value(paper.round_reason for paper in papers) or ""
            self._reason.setText(self._shown_reason)
            self._reason.setCursorPosition(0)

    def _save_remarks(self) -> None:
        """They go to the papers that they were typed for, even if the selection has just moved on."""
        project = self._services.project
        for field, store in ((self._reason, project.decisions.set_reason), (self._comment, project.ratings.comment)):
            if field.isModified():
                field.setModified(False)
                self._session.edit(partial(store, self._selected, field.text()))

    def _on_reason_entered(self) -> None:
        self._reason.setModified(self._reason.text() != self._shown_reason)
        self._services.navigation.back_to_list()


def _points(scale: Scale) -> list[Choice]:
    if scale.three_way:
        return [
            Choice(decision.value, decision.capitalize(), f"Rate {decision}", KEYS[decision]) for decision in Decision
        ]
    return [Choice(point, str(point), f"Rate {point}", str(point) if 0 < point < 10 else "") for point in scale.points]
