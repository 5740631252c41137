"""The commands of a paper's discussion."""

import textwrap
from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, PaperId, ProjectPath, opened
from annotator.core.papers import Paper
from annotator.core.wording import local_time


def comment(
    path: ProjectPath,
    paper: PaperId,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="Without it, the thread is printed.")] = None,
    edit: Annotated[
        str | None, typer.Option("--edit", metavar="COMMENT", help="Change this comment; empty text deletes it.")
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Add to a paper's discussion, or print it."""
    if edit is not None and text is None:
        raise typer.BadParameter('give the new TEXT, or "" to delete the comment.', param_hint="--edit")
    with opened(path, reviewer, round_) as project:
        if text is None:
            _print_thread(as_json, project.papers.get(paper))
        elif edit is None:
            output.changed(as_json, project.discussions.comment(paper, text))
        else:
            output.changed(as_json, project.discussions.edit(paper, edit, text))


def lead(
    path: ProjectPath,
    paper: Annotated[str | None, typer.Argument(metavar="ID", help="A paper's short number or id.")] = None,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="One of its reviewers, or none.")] = None,
    spread: Annotated[
        bool, typer.Option("--spread", help="Give every paper that has no lead one of its reviewers, evenly.")
    ] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Choose who leads a paper's discussion and writes its summary."""
    if (paper is not None) if spread else (name is None):
        raise typer.BadParameter("give either an ID and a NAME, or --spread.")
    with opened(path, reviewer, round_) as project:
        if paper is None or name is None:
            output.changed(as_json, project.discussions.spread_leads())
        else:
            output.changed(as_json, project.discussions.set_lead(paper, None if name.lower() == "none" else name))


def summary(
    path: ProjectPath,
    paper: PaperId,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Empty text deletes your summary.")],
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Set the summary of a paper's reviews, as its lead reviewer or as the chair."""
    with opened(path, reviewer, round_) as project:
        output.changed(as_json, project.discussions.summarise(paper, text))


def _print_thread(as_json: bool, paper: Paper) -> None:
    thread = [own for own in paper.comments if own.current]
    entries = [
        f"{own.reviewer}, {local_time(own.time)}  [{own.id}]\n{textwrap.indent(own.text, '  ')}" for own in thread
    ]
    data = [{"id": own.id, "reviewer": own.reviewer, "text": own.text, "time": own.time} for own in thread]
    output.result(as_json, data, "\n\n".join(entries) or f"#{paper.short_id} has no comments that you can see.")
