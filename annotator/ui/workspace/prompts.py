"""What the keys ask before they act: a reason, a comment, or which tag to remove."""

from functools import partial
from typing import TYPE_CHECKING

from annotator.core.verdicts import Decision
from annotator.ui.parts.picker import Line, Picker

if TYPE_CHECKING:
    from annotator.ui.workspace.screen import Workspace


def comment(w: "Workspace") -> None:
    if not w.panel.begin_comment():
        w.session.told.emit("A comment belongs to a rating: rate the paper first.", False)


def give_reason(w: "Workspace") -> None:
    """An undecided paper asks for its decision first, so that the reason is not typed as keys."""

    def decide(decision: Decision) -> None:
        w.gestures.decide(decision)
        w.panel.begin_reason()

    if not w.panel.begin_reason():
        lines = [Line(decision.capitalize(), partial(decide, decision)) for decision in Decision]
        Picker(w.sheets, "Decide", "A reason belongs to a decision: choose one first", lines)


def remove_tag(w: "Workspace") -> None:
    shown = [tag.name for tag in w.panel.chips.tags]
    if names := shown if w.gestures.selected_papers() else [tag.name for tag in w.session.overview.tags]:
        Picker(w.sheets, "Remove a tag", "Which tag to remove", [Line(n, partial(w.gestures.untag, n)) for n in names])
    else:
        w.session.told.emit("There is no tag to remove.", False)
