"""The outcomes that a round names, such as Oral, Poster and Reject."""

from dataclasses import dataclass

from annotator.core.verdicts import Decision


@dataclass(frozen=True, slots=True)
class Outcome:
    """Everything that counts papers goes by the decision that it `counts_as`. A `quota` of None is no limit."""

    name: str
    counts_as: Decision
    quota: int | None = None
