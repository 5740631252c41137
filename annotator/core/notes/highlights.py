"""A marked passage, and what was said of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core.anchors import Anchor

COLOURS = ("green", "blue", "pink", "orange")


@dataclass(frozen=True, slots=True)
class Highlight:
    """It is the evidence for the `tags` that it names, and with `decides` for the paper's decision.

    `questions` are the titles of those for whose answers it is the evidence.
    """

    passage: Anchor
    colour: str = COLOURS[0]
    comment: str = ""
    tags: tuple[str, ...] = ()
    decides: bool = False
    questions: tuple[str, ...] = ()

    @property
    def remarks(self) -> str:
        tags = [f"the tag {tag}" for tag in self.tags]
        supported = ", ".join([*tags, *self.questions, *["the decision"] * self.decides])
        return " · ".join(filter(None, (self.comment, supported and f"Evidence for {supported}")))


def joined(parts: Sequence[Highlight], passage: Anchor) -> Highlight:
    """One highlight on a passage, with all that was said of the parts that it covers."""
    return Highlight(
        passage,
        parts[0].colour if parts else COLOURS[0],
        " ".join(dict.fromkeys(part.comment for part in parts if part.comment)),
        tuple(dict.fromkeys(tag for part in parts for tag in part.tags)),
        any(part.decides for part in parts),
        tuple(dict.fromkeys(question for part in parts for question in part.questions)),
    )
