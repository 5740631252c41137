"""The commands that tag, note, rate and decide, and take that back."""

from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, PaperId, ProjectPath, Query, opened
from annotator.core.outcomes import NO_OUTCOME
from annotator.core.verdicts import Decision
from annotator.core.wording import quoted

if TYPE_CHECKING:
    from annotator.core.changes import Changed


def tag(
    path: ProjectPath,
    query: Query,
    tags: Annotated[list[str], typer.Argument(metavar="TAG...")],
    remove: Annotated[bool, typer.Option("--remove", help="Remove the tags instead.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Tag every paper that matches."""
    with opened(path, reviewer, round_) as project:
        apply = project.tags.remove if remove else project.tags.add
        output.changed(as_json, apply(project.papers.select(query), *tags))


def note(
    path: ProjectPath,
    paper: PaperId,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Empty text deletes the note.")],
    private: Annotated[bool, typer.Option("--private", help="The note that never leaves this copy.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Set your note on a paper."""
    with opened(path, reviewer, round_) as project:
        output.changed(as_json, project.notes.set(paper, text, private=private))


def rate(
    path: ProjectPath,
    paper: PaperId,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="A point on the round's scale; none clears it.")],
    comment: Annotated[str | None, typer.Option("--comment", metavar="TEXT")] = None,
    reason: Annotated[str | None, typer.Option("--reason", metavar="TEXT", help="Why you exclude it.")] = None,
    in_turn: Annotated[
        bool, typer.Option("--in-turn", help="It was first in your queue: count it for stopping.")
    ] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Set your rating of a paper."""
    with opened(path, reviewer, round_) as project:
        point = None if value.lower() == "none" else value
        output.changed(as_json, project.ratings.set(paper, point, comment, in_turn=in_turn, reason=reason))


def decide(
    path: ProjectPath,
    query: Query,
    verdict: Annotated[str, typer.Argument(metavar="DECISION", help="include, exclude, maybe, none, or an outcome.")],
    reason: Annotated[str | None, typer.Option("--reason", metavar="TEXT")] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Set the decision on every paper that matches."""
    with opened(path, reviewer, round_) as project:
        is_word = verdict.lower() in (*Decision, NO_OUTCOME)
        if not (is_word or project.outcomes.all()):
            remedy = "give include, exclude, maybe or none, or name the round’s outcomes first"
            raise typer.BadParameter(f"{quoted(verdict)} is not a decision; {remedy}.", param_hint="DECISION")
        decision = verdict.lower() if is_word else verdict
        changed = project.decisions.set(
            project.papers.select(query), None if decision == NO_OUTCOME else decision, reason
        )
        output.remark_on(changed)
        if (word := query.strip()).isdigit() and project.papers.find(f"#{word}"):
            output.warn(f"{word} was searched for as a word. If you meant the paper with that number, give id:{word}.")
        output.changed(as_json, changed)


def undo(path: ProjectPath, reviewer: As = None, round_: InRound = None, as_json: Json = False) -> None:
    """Take back your last change."""
    with opened(path, reviewer, round_) as project:
        _print_step(project.history.undo(), as_json)


def redo(path: ProjectPath, reviewer: As = None, round_: InRound = None, as_json: Json = False) -> None:
    """Make again the change that you last took back."""
    with opened(path, reviewer, round_) as project:
        _print_step(project.history.redo(), as_json)


def _print_step(step: "Changed", as_json: bool) -> None:
    output.result(as_json, {"label": step.label, "changed": step.papers, "skipped": step.skipped}, step.message)
