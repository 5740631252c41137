"""What a report says of the search that a source came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class SourceKind(StrEnum):
    DATABASE = "database"
    REGISTER = "register"
    OTHER = "other"  # such as citation searching, a website or a colleague's hint


@dataclass(frozen=True, slots=True)
class Description:
    """`update` is the update of the review that the search belongs to, and 0 for its first version.

    Unless a person has said so, that `is_inferred` from how far the review had come when the search was imported.
    """

    label: str = ""
    kind: SourceKind = SourceKind.DATABASE
    searched: date | None = None
    strategy: str = ""
    update: int = 0
    is_inferred: bool = True


def latest_update(searches: Iterable[Description]) -> int:
    """Other methods follow the screening, as citation searching does. So they start no update by coming late."""
    return max((own.update for own in searches if own.kind is not SourceKind.OTHER or not own.is_inferred), default=0)
