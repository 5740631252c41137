"""How the facts of a kind reach a person: as part of a paper, and as a line in its history."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.store.expressions import Query
from annotator.store.viewpoint import Viewpoint

# The nouns of the kinds that a report of what was received lumps together, and of those that it leaves out.
OTHER_VALUE = "other change"
NOT_COUNTED = ""


@dataclass(frozen=True)
class PaperPart:
    """`statement` selects rows for the wanted papers, each starting with its paper's number.

    Their order is the same in every copy. `read` turns one paper's rows into attributes of its `Paper`.
    """

    statement: Callable[[], Query]
    read: Callable[[Viewpoint, Sequence[Any]], Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class PastFact:
    """A fact that a paper's history is to tell of. `value` is None for a deletion, and `names` are by id."""

    subject: str
    key: str
    value: Any
    names: Mapping[str, str]
    view: Viewpoint

    @property
    def named(self) -> str:
        """The tag, round or reviewer whose id the key ends in."""
        return self.names.get(self.key.split(" ")[-1], "")

    def remark(self, part: str) -> str:
        """A part of the value after a colon, if the value has that part."""
        return f": {self.value[part]}" if self.value.get(part) else ""
