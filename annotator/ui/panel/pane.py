"""Lays out the panel, and shows in it what the selected papers have in common."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from annotator.core.papers import Paper
from annotator.core.verdicts import Decision, Scale
from annotator.core.wording import count
from annotator.ui.panel.choices import Choice, Choices
from annotator.ui.panel.note_editor import NoteEditor
from annotator.ui.panel.others import Others
from annotator.ui.panel.tag_chips import ShownTag, TagChips
from annotator.ui.parts.completing import CompletingField
from annotator.ui.parts.controls import ElidedLabel, Item, button, column, frame, label, row, scrolling
from annotator.ui.parts.verdict_marks import KEYS
from annotator.ui.session import Session
from annotator.ui.theme import Theme

T = TypeVar("T")


class Panel(QFrame):
    """The rating and decision stay where they are; only what is below them scrolls."""

    left = Signal()
    skip_wanted = Signal()
    tags_entered = Signal(list)
    # With the papers it was typed for, since it may be sent as the selection moves on.
    reason_entered = Signal(list, str)

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session = session
        self._selected: list[int] = []
        self._shown_reason = ""
        self.rating, self.decision = Choices(), Choices()
        self.decision.offer([Choice(d.value, d.capitalize(), d.capitalize(), KEYS[d]) for d in Decision])
        self.reason = CompletingField("Reason for the decision", "", lambda: session.overview.reasons)
        self.chips = TagChips(theme)
        self.tag_field = CompletingField(
            "Add a tag", "Add a tag  (T; Tab completes)", lambda: (tag.name for tag in session.overview.tags)
        )
        self.note = NoteEditor(session)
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
            8,
            label("Decision", "section"),
            self.decision,
        ]
        below = column(
            *(
                label("Tags", "section"),
                self.chips,
                self.tag_field,
                8,
                label("Notes", "section"),
                self.note,
                4,
                self.others,
            ),
            margins=(16, 14, 16, 16),
            spacing=6,
        )
        below.setStretchFactor(self.note, 1)
        top = column(*verdicts, self.reason, margins=(16, 8, 16, 0), spacing=6)
        self.setLayout(column(top, scrolling(frame(below, "scrolled"), "Tags and notes"), spacing=0))
        self.setMinimumWidth(250)
        self.tag_field.entered.connect(self._on_tags)
        self.reason.entered.connect(self._on_reason)
        self.reason.editingFinished.connect(self.save_reason)
        for field in (self.tag_field, self.reason):
            field.escaped.connect(self.left)

    def show_papers(self, selected: list[int], papers: Sequence[Paper], in_queue: bool) -> None:
        """`papers` are the `selected` ones, or none of them if they are too many to look at."""
        if selected != self._selected:
            self.save_reason()
            self.tag_field.clear()
            self._selected = selected
        overview, single = self._session.overview, papers[0] if len(selected) == len(papers) == 1 else None
        self._rating_title.setText(
            "Your rating" + (f" of {count(len(selected), 'paper')}" if len(selected) > 1 else "")
        )
        self.skip.setVisible(in_queue and bool(selected))
        self.rating.offer(_points(overview.round.scale))
        self.rating.show_value(_shared(p.your_rating.value if p.your_rating else None for p in papers))
        self.decision.show_value(_shared(paper.decision for paper in papers))
        decided = any(paper.decision for paper in papers) or len(papers) < len(selected)
        self.reason.setEnabled(decided)
        differ = len({paper.reason for paper in papers}) > 1
        hint = "Several reasons" if differ else "Reason  (R)" if decided else "Reason, once decided"
        self.reason.setPlaceholderText(hint)
        if not self.reason.isModified():
            self._shown_reason = _shared(paper.reason for paper in papers) or ""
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
        self.note.show_note(single, "Select one paper to write a note" if len(selected) > 1 else "Write a note  (N)")

    def begin_reason(self) -> bool:
        """False if nothing is decided, and so there is nothing to give a reason for."""
        self._session.writer.finish()  # the decision that was just made enables the field
        if self.reason.isEnabled():
            self.reason.setFocus()
            self.reason.selectAll()
        return self.reason.isEnabled()

    def save_reason(self) -> None:
        if self.reason.isModified():
            self.reason.setModified(False)
            self.reason_entered.emit(self._selected, self.reason.text())

    def _on_reason(self) -> None:
        self.reason.setModified(self.reason.text() != self._shown_reason)
        self.save_reason()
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


def _points(scale: Scale) -> list[Choice]:
    if scale.three_way:
        return [Choice(d.value, d.capitalize(), f"Rate {d}") for d in Decision]
    return [Choice(point, str(point), f"Rate {point}", str(point) if 0 < point < 10 else "") for point in scale.points]
