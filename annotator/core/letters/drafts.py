"""A message that is ready to be written as a draft."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Draft:
    """`to` and `sender` are bare addresses, and may be empty."""

    to: Sequence[str]
    subject: str
    body: str
    sender: str = ""
