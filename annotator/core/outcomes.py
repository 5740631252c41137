"""The outcomes that a round names, such as Oral, Poster and Reject."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import folded
from annotator.core.ids import tidy
from annotator.core.verdicts import Decision
from annotator.core.wording import count, quoted

# In a query and in `decide`, this word stands for having no outcome.
NO_OUTCOME = "none"
_LONGEST_NAME = 40
_MOST_OUTCOMES = 20
_LARGEST_QUOTA = 1_000_000


@dataclass(frozen=True, slots=True)
class Outcome:
    """Everything that counts papers goes by the decision that it `counts_as`. A `quota` of None is no limit.

    Decisions name it by its `id`, so renaming it loses nothing. One without an `id` has not been stored yet.
    """

    name: str
    counts_as: Decision
    quota: int | None = None
    id: str = ""


def outcome_named(outcomes: Sequence[Outcome], name: str) -> Outcome | None:
    return next((outcome for outcome in outcomes if folded(outcome.name) == folded(name)), None)


def outcome_given(outcomes: Sequence[Outcome], word: str, id_: str) -> Outcome | None:
    """The outcome of a stored decision. It has none if that was removed, or has come to count as another word."""
    return next((outcome for outcome in outcomes if outcome.id == id_ and outcome.counts_as == word), None)


def only_outcome(outcomes: Sequence[Outcome], word: Decision | None) -> Outcome | None:
    """The outcome that a plain decision means, because no other counts as it."""
    fitting = [outcome for outcome in outcomes if outcome.counts_as is word]
    return fitting[0] if len(fitting) == 1 else None


def over_quota(outcomes: Sequence[Outcome], papers: Mapping[str, int]) -> list[str]:
    """A sentence for each outcome that more `papers` have than its quota allows."""
    return [
        f"{quoted(outcome.name)} has {count(number, 'paper')}, which is {number - outcome.quota:,} over its quota."
        for outcome in outcomes
        if outcome.quota is not None and (number := papers.get(outcome.name, 0)) > outcome.quota
    ]


def against_quota(outcome: Outcome, papers: int) -> str:
    """As in "3", "3 of 10" and "11 of 10, over"."""
    if outcome.quota is None:
        return f"{papers:,}"
    return f"{papers:,} of {outcome.quota:,}" + (", over" if papers > outcome.quota else "")


def checked_outcomes(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """They come back with tidy names, if they are fit to be those of one round."""
    if len(outcomes) > _MOST_OUTCOMES:
        raise AnnotatorError(f"A round has at most {_MOST_OUTCOMES} outcomes; use a field or tags for finer sorting.")
    checked: list[Outcome] = []
    for given in outcomes:
        outcome = replace(given, name=tidy(given.name), counts_as=_checked_word(given))
        name, key = quoted(outcome.name), folded(outcome.name)
        if not (key and len(outcome.name) <= _LONGEST_NAME and outcome.name.isprintable()):
            raise AnnotatorError(f"An outcome’s name needs 1 to {_LONGEST_NAME} printable characters; give another.")
        if key == NO_OUTCOME or (key in tuple(Decision) and key != outcome.counts_as):
            raise AnnotatorError(f"{name} already means another decision; give the outcome another name.")
        if outcome_named(checked, outcome.name):
            raise AnnotatorError(f"Two outcomes are called {name}; give each a name of its own.")
        if outcome.quota is not None and not 0 <= outcome.quota <= _LARGEST_QUOTA:
            raise AnnotatorError(f"The quota of {name} cannot be {outcome.quota}; give a number of papers, or none.")
        checked.append(outcome)
    return checked


def _checked_word(outcome: Outcome) -> Decision:
    if outcome.counts_as not in tuple(Decision):
        said = f"{quoted(outcome.name)} cannot count as {quoted(outcome.counts_as)}"
        raise AnnotatorError(f"{said}; give include, maybe or exclude.")
    return Decision(outcome.counts_as)
