"""A marked passage, and what was said of it."""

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
