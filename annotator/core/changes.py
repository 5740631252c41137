"""What a change did, and how it reads in a paper's history."""

from dataclasses import dataclass
from enum import Flag, auto

from annotator.core.wording import count

# How the label of an undo and of a redo starts. That is all that marks them as such.
UNDID = "Undid:"
REDID = "Redid:"


class Effect(Flag):
    """What a change may have made out of date, besides the papers that it wrote to."""

    NONE = 0
    LISTS = auto()
    TAGS = auto()
    VIEWPOINT = auto()
    QUEUE_PLACES = auto()


@dataclass(frozen=True, slots=True)
class Changed:
    """What a gesture did. It is false if it changed nothing.

    `papers` counts the papers it wrote to. `reshaped` says that papers came, went, merged or were
    corrected, so that lists need to be fetched again. `skipped` counts what an undo left alone.
    `touched` has the numbers of the papers that look different now, unless that may be any of them.
    `remarks` say what of a file was left out.
    """

    label: str = ""
    kinds: frozenset[str] = frozenset()
    papers: int = 0
    reshaped: bool = False
    skipped: int = 0
    change: int = 0
    touched: tuple[int, ...] | None = None
    effects: Effect = Effect.NONE
    remarks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.change)

    @property
    def message(self) -> str:
        left = (
            f" Left alone {count(self.skipped, 'value')} that changed since or that others rely on."
            if self.skipped
            else ""
        )
        return f"{self.label or 'Nothing needed changing'}.{left}"

    @property
    def changes_lists(self) -> bool:
        """Whether papers came, went or merged. A corrected paper keeps its place in a list."""
        return Effect.LISTS in self.effects

    @property
    def changes_tags(self) -> bool:
        """Whether the tags, or how many papers have each, may be different now."""
        return Effect.TAGS in self.effects

    @property
    def changes_viewpoint(self) -> bool:
        """Whether the purpose, the scale, the blinding or the order of the queue may be different now."""
        return Effect.VIEWPOINT in self.effects

    @property
    def moves_in_queue(self) -> bool:
        """Whether papers were skipped, or a skip was taken back."""
        return Effect.QUEUE_PLACES in self.effects


@dataclass(frozen=True, slots=True)
class Event:
    """`time` is ISO 8601 in UTC, by the clock of the computer that made the change."""

    time: str
    reviewer: str
    text: str
