"""The options of `round` that name its outcomes, and how those are printed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import output
from annotator.core.errors import AnnotatorError
from annotator.core.outcomes import Outcome, against_quota, outcome_named
from annotator.core.rounds import Round
from annotator.core.totals import Totals
from annotator.core.verdicts import Decision
from annotator.core.wording import quoted

if TYPE_CHECKING:
    from annotator.project.project import Project

Naming = Annotated[
    list[str] | None,
    typer.Option("--outcome", metavar="NAME=WORD", help="An outcome that counts as include, maybe or exclude."),
]
Quotas = Annotated[
    list[str] | None, typer.Option("--quota", metavar="NAME=N", help="How many papers it is for; none clears it.")
]
Renaming = Annotated[list[str] | None, typer.Option("--rename-outcome", metavar="OLD=NEW", help="It keeps its papers.")]
Removing = Annotated[
    list[str] | None, typer.Option("--remove-outcome", metavar="NAME", help="Its papers keep their decision.")
]


def change_outcomes(
    project: "Project", named: Sequence[str], quotas: Sequence[str], renamed: Sequence[str], removed: Sequence[str]
) -> None:
    """Outcomes that are not mentioned stay. If all are named, they take that order."""
    gone = [project.outcomes.existing(name) for name in removed]
    pairs = _pairs(renamed, "--rename-outcome", "Oral=Talk")
    new_names = {project.outcomes.existing(old).id: new for old, new in pairs}
    kept = [replace(own, name=new_names.get(own.id, own.name)) for own in project.outcomes.all() if own not in gone]
    given = []
    for name, word in _pairs(named, "--outcome", "Oral=include"):
        if word.lower() not in tuple(Decision):
            raise typer.BadParameter(f"{quoted(word)} is not include, maybe or exclude.", param_hint="--outcome")
        counts_as = Decision(word.lower())
        given.append(replace(outcome_named(kept, name) or Outcome(name, counts_as), name=name, counts_as=counts_as))
    outcomes = given
    if not all(outcome_named(given, own.name) for own in kept):
        outcomes = [outcome_named(given, own.name) or own for own in kept] + [own for own in given if not own.id]
    for name, number in _pairs(quotas, "--quota", "Oral=10"):
        if (limited := outcome_named(outcomes, name)) is None:
            raise AnnotatorError(f"This round has no outcome called {quoted(name)}; name it with --outcome.")
        outcomes[outcomes.index(limited)] = replace(limited, quota=_quota(number))
    output.remark_on(project.outcomes.set(outcomes))


def outcome_lines(round_: Round, totals: Totals) -> Iterator[str]:
    for outcome in round_.outcomes:
        yield f"  {outcome.name} ({outcome.counts_as}): {against_quota(outcome, totals.round_outcomes[outcome.name])}"


def _pairs(given: Sequence[str], option: str, example: str) -> list[tuple[str, str]]:
    if any("=" not in text for text in given):
        raise typer.BadParameter(f"write two parts with = between them, such as {example}.", param_hint=option)
    return [(name.strip(), value.strip()) for name, _, value in (text.rpartition("=") for text in given)]


def _quota(text: str) -> int | None:
    if text.lower() == "none":
        return None
    if not (text.isdecimal() and len(text) < 10):
        raise typer.BadParameter(f"{quoted(text)} is not a number of papers, nor none.", param_hint="--quota")
    return int(text)
