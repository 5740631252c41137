"""The parts of a project that the list can show. Features define more of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotator.ui.widgets.key_names import with_key_names


@dataclass(frozen=True, slots=True)
class Scope:
    """`purpose` is what the list says when it is empty. A scope with `papers` has just those, in that order.

    In one that `moves_on`, as in the queue, a rating goes on to the next paper.
    """

    title: str
    query: str
    icon: str
    purpose: str
    is_queue: bool = False
    papers: Sequence[int] | None = field(default=None, compare=False)
    order_title: str = "Closest first"
    moves_on: bool = False

    @property
    def key(self) -> str:
        if self.is_queue:
            return "queue"
        return self.query if self.papers is None else f"papers {self.title}"


ALL = Scope(
    "All papers", "", "files", with_key_names("Drop files of abstracts or PDFs here, or paste abstracts with Ctrl+V.")
)
QUEUE = Scope("My queue", "", "tray", "The papers you have left to rate appear here.", is_queue=True)
TRASH = Scope("Trash", "is:trashed", "trash", "Papers you delete wait here, and can be restored at any time.")
