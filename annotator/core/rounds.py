"""A pass of reviewing, and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from annotator.core.errors import AnnotatorError
from annotator.core.fields.literals import read_period
from annotator.core.outcomes import Outcome
from annotator.core.verdicts import Scale
from annotator.core.wording import quoted


@dataclass(frozen=True, slots=True)
class Round:
    """`labels` name points of the scale, and `reasons` are those for exclusion.

    A round that is not `whole` has only the papers that were put into it. `per_paper` is what was last assigned.
    A stage also has every paper that the rounds before it include, whenever they do.
    A round that has a form need not ask for a rating beside it. It then `follows_inclusions` as a stage does, but
    no paper awaits its decision. In a stage that reads the `full_text`, every exclusion has one reason.
    Once it is `in_discussion`, a paper's reviewers are sent each other's reviews. The `deadline` for those is a date.
    """

    name: str
    scale: Scale
    labels: Mapping[int, str] = field(default_factory=dict)
    criteria: str = ""
    reasons: tuple[str, ...] = ()
    blind: bool = False
    hides_authors: bool = False
    whole: bool = True
    per_paper: int = 0
    is_shortlist: bool = False
    is_stage: bool = False
    asks_rating: bool = True
    follows_inclusions: bool = False
    full_text: bool = False
    in_discussion: bool = False
    outcomes: tuple[Outcome, ...] = ()
    deadline: str = ""

    @property
    def due(self) -> date | None:
        """The deadline as a day."""
        return _day(self.deadline)


def read_deadline(text: str) -> str:
    """The day in ISO 8601. Empty text, or "none", is no deadline."""
    if text.strip().lower() in ("", "none"):
        return ""
    if (day := _day(read_period(text.strip()) or "")) is None:
        raise AnnotatorError(f"{quoted(text)} is not a day; give the deadline as in 2027-03-04.")
    return day.isoformat()


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def assessing_stage(rounds: Mapping[str, Round]) -> str | None:
    """The id of the stage from which on reports are assessed: the first that reads full texts, or else the last."""
    stages = [id_ for id_, round_ in rounds.items() if round_.is_stage]
    return next((id_ for id_ in stages if rounds[id_].full_text), stages[-1] if stages else None)
