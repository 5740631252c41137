"""Lays out the panel, and shows in it what the selected papers have in common."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from annotator.core.papers import Paper
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.core.wording import count
from annotator.ui.panel.choices import Choice, Choices
from annotator.ui.panel.guide import Guide
from annotator.ui.panel.note_box import NoteBox
from annotator.ui.panel.note_editor import NoteEditor
from annotator.ui.panel.others import Others
from annotator.ui.panel.suggestions import Suggestions
from annotator.ui.panel.tag_chips import ShownTag, TagChips
from annotator.ui.parts.completing import CompletingField
from annotator.ui.parts.controls import ElidedLabel, Field, Item, button, column, frame, label, row, scrolling
from annotator.ui.parts.verdict_marks import KEYS, WORDS
from annotator.ui.session import Session
from annotator.ui.theme import Theme

T = TypeVar("T")

_BIDS = [
    Choice(2, "Want", "Bid: want", "+"),
    Choice(1, "Willing", "Bid: willing", "="),
    Choice(-2, "No", "Bid: no", "-"),
]


class Panel(QFrame):
    """The rating and decision stay where they are; only what is below them scrolls."""

    left = Signal()
    skip_wanted = Signal()
    tags_entered = Signal(list)
    # With the papers it was typed for, since it may be sent as the selection moves on.
    reason_entered = Signal(list, str)
    comment_entered = Signal(list, str)
    decline_wanted = Signal(bool)
    paper_wanted = Signal(str)
    versions_wanted = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session = session
        self._selected: list[int] = []
        self._shown_reason = ""
        self.rating, self.decision = Choices(), Choices()
        self.decision.offer([Choice(d.value, d.capitalize(), d.capitalize(), KEYS[d]) for d in Decision])
        self.reason = CompletingField("Reason for the decision", "", lambda: session.overview.reasons)
        self.comment = Field("Comment on your rating")
        self.guide = Guide()
        self.bid = Choices()
        self.bid.offer(_BIDS)
        self._declined = False
        self.decline = button("", lambda: self.decline_wanted.emit(not self._declined), "link", name="Decline")
        self._stance = frame(column(row(label("Your bid", "section"), None, self.decline), self.bid, spacing=4))
        self.chips = TagChips(theme)
        self.tag_field = CompletingField(
            "Add a tag", "Add a tag  (T; Tab completes)", lambda: (tag.name for tag in session.overview.tags)
        )
        add_tag = QAction("Add this tag", self, visible=False)
        theme.give_icon(add_tag, "plus-circle")
        add_tag.triggered.connect(lambda: self._on_tags(self.tag_field.text()))
        self.tag_field.addAction(add_tag, Field.ActionPosition.TrailingPosition)
        self.tag_field.textChanged.connect(lambda text: add_tag.setVisible(bool(text.strip())))
        self.suggestions = Suggestions()
        self.note = NoteEditor(session)
        self.private_note = NoteEditor(session, private=True)
        self._note_box, self._private_box = NoteBox(self.note, theme), NoteBox(self.private_note, theme)
        self.rendered_note = self._note_box.rendered
        for box in (self._note_box, self._private_box):
            box.rendered.paper_wanted.connect(self.paper_wanted)
        self._versions = button("Versions…", self.versions_wanted.emit, "link", name="Earlier versions of the note")
        self._single: Paper | None = None
        self._private_title = label("Private note", "section")
        self._add_private = button("Private…", self.begin_private_note, "link", name="Write a private note")
        self._add_private.setToolTip("A note that never leaves this copy (Shift+N)")
        self._decision_title = label("Decision", "section")
        self.others = Others(theme)
        self._rating_title = ElidedLabel(role="section")
        self.skip = button("Skip", self.skip_wanted.emit, "link", name="Skip for now")
        self.skip.setToolTip("Move it to the end of your queue (S)")
        policy = self.skip.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.skip.setSizePolicy(policy)
        verdicts: list[Item] = [
            row(self._rating_title, None, self.skip),
            self.rating,
            self.comment,
            8,
            self._decision_title,
            self.decision,
        ]
        below = column(
            *(
                self.guide,
                label("Tags", "section"),
                self.chips,
                self.tag_field,
                self.suggestions,
                8,
                row(label("Notes", "section"), None, self._versions, self._add_private, spacing=0),
                self._note_box,
                self._private_title,
                self._private_box,
                4,
                self.others,
                self._stance,
            ),
            margins=(16, 14, 16, 16),
            spacing=6,
        )
        below.setStretchFactor(self._note_box, 1)
        top = column(*verdicts, self.reason, margins=(16, 8, 16, 0), spacing=6)
        self.setLayout(column(top, scrolling(frame(below, "scrolled"), "Tags and notes"), spacing=0))
        self.setMinimumWidth(250)
        self.tag_field.entered.connect(self._on_tags)
        self.reason.entered.connect(self._on_reason)
        self.comment.returnPressed.connect(self.left)
        for field in (self.reason, self.comment):
            field.editingFinished.connect(self.save_remarks)
        for field in (self.tag_field, self.reason):
            field.escaped.connect(self.left)

    def show_papers(self, selected: list[int], papers: Sequence[Paper], in_queue: bool) -> None:
        """`papers` are the `selected` ones, or none of them if they are too many to look at."""
        if selected != self._selected:
            self.save_remarks()
            self.tag_field.clear()
            self._selected = selected
        overview, single = self._session.overview, papers[0] if len(selected) == len(papers) == 1 else None
        self._rating_title.setText(
            "Your rating" + (f" of {count(len(selected), 'paper')}" if len(selected) > 1 else "")
        )
        self.skip.setVisible(in_queue and bool(selected))
        self.rating.offer(_points(overview.round))
        self.rating.show_value(_shared(p.your_rating.value if p.your_rating else None for p in papers))
        self._single = single
        self._show_private_note(wanted=self.private_note.hasFocus())
        self._show_comment(single)
        self._versions.setVisible(single is not None and any(note.yours for note in single.notes))
        for widget in (
            self._decision_title,
            self.decision,
            self.reason,
        ):  # or there would be two rows of the same words
            widget.setVisible(not (in_queue and overview.round.scale.three_way))
        self.guide.show_round(overview.round)
        self.decision.show_value(_shared(paper.round_decision for paper in papers))
        decided = any(paper.round_decision for paper in papers) or len(papers) < len(selected)
        self.reason.setEnabled(decided)
        differ = len({paper.round_reason for paper in papers}) > 1
        hint = "Several reasons" if differ else "Reason  (R)" if decided else "Reason, once decided"
        if single and single.decision and not decided:
            hint = f"{WORDS[single.decision]} in another round"
        self.reason.setPlaceholderText(hint)
        if not self.reason.isModified():
            self._shown_reason = _shared(paper.round_reason for paper in papers) or ""
            self.reason.setText(self._shown_reason)
            self.reason.setCursorPosition(0)
        tags = sorted(Counter(tag for paper in papers for tag in paper.tags).items(), key=lambda t: t[0].casefold())
        self.chips.show_tags(
            [
                ShownTag(tag, self._session.tag_colour(tag), f"{n} of {len(papers)}" if n < len(papers) else "")
                for tag, n in tags
            ]
        )
        for control in (self.rating, self.decision, self.tag_field, self.others):
            control.setEnabled(bool(selected))
        self.others.setVisible(overview.is_team)
        self.others.show_paper(single if overview.is_team else None)
        self._stance.setVisible(overview.you.assignable and bool(selected))
        self._declined = bool(papers) and all(overview.you.name in paper.declined for paper in papers)
        self.decline.setText("Declined: take back" if self._declined else "Decline")
        self.bid.show_value(_shared(min(max(round(p.your_bid), -2), 2) if p.your_bid >= 0 else -2 for p in papers))
        self.note.show_note(
            single,
            "Select one paper to write a note"
            if len(selected) > 1
            else "Write a note  (N)\nMarkdown works, and [[ links to a paper",
        )

    def begin_private_note(self) -> None:
        self._show_private_note(wanted=True)
        self.private_note.begin()

    def _show_private_note(self, *, wanted: bool) -> None:
        """It takes room only where there is one."""
        paper = self._single
        shown = paper is not None and (wanted or any(note.private for note in paper.notes))
        self.private_note.show_note(paper if shown else None, "Never sent or exported")
        for widget in (self._private_title, self._private_box):
            widget.setVisible(shown)
        self._add_private.setEnabled(paper is not None and not shown)

    def _show_comment(self, paper: Paper | None) -> None:
        rating = paper.your_rating if paper else None
        self.comment.setEnabled(rating is not None)
        self.comment.setPlaceholderText("Comment  (Shift+C)" if rating else "Comment, once rated")
        if not self.comment.isModified():
            self.comment.setText(rating.comment if rating else "")
            self.comment.setCursorPosition(0)

    def begin_reason(self) -> bool:
        """False if nothing is decided, and so there is nothing to give a reason for."""
        return self._begin(self.reason)

    def begin_comment(self) -> bool:
        return self._begin(self.comment)

    def _begin(self, field: Field) -> bool:
        self._session.writer.finish()  # the verdict that was just given enables the field
        if field.isEnabled():
            field.setFocus()
            field.selectAll()
        return field.isEnabled()

    def save_remarks(self) -> None:
        for field, entered in ((self.reason, self.reason_entered), (self.comment, self.comment_entered)):
            if field.isModified():
                field.setModified(False)
                entered.emit(self._selected, field.text())

    def _on_reason(self) -> None:
        self.reason.setModified(self.reason.text() != self._shown_reason)
        self.save_remarks()
        self.left.emit()

    def _on_tags(self, text: str) -> None:
        """Commas divide several tags, unless a tag with that very name exists."""
        known = any(tag.name == text for tag in self._session.overview.tags)
        names = [name.strip() for name in ([text] if known else text.split(",")) if name.strip()]
        self.tag_field.clear()
        if names:
            self.tags_entered.emit(names)
        self.left.emit()


def _shared(values: Iterable[T]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _points(round_: Round) -> list[Choice]:
    scale = round_.scale
    if scale.three_way:
        return [Choice(d.value, d.capitalize(), f"Rate {d}") for d in Decision]
    return [Choice(point, str(point), f"Rate {point}", str(point) if 0 < point < 10 else "") for point in scale.points]
