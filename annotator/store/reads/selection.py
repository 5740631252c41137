"""A query for the numbers of some papers."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Select:
    """`statement` gives one column of paper numbers, which may repeat and may include absent papers.

    One that `is_steady` depends on the papers' texts alone, and on nobody's work.
    """

    statement: str
    parameters: Mapping[str, object] = field(default_factory=dict)
    is_steady: bool = False


def like(text: str) -> str:
    """A pattern for `LIKE ... ESCAPE '\\'` that matches exactly this text."""
    return text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
