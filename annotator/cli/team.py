"""The commands for reviewers, assignments and queues."""

from contextlib import nullcontext
from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, Limit, ProjectPath, opened
from annotator.core.wording import count


def reviewers(
    path: ProjectPath,
    add: Annotated[list[str] | None, typer.Option("--add", metavar="NAME", help="Add a reviewer; repeatable.")] = None,
    retire: Annotated[
        str | None, typer.Option("--retire", metavar="NAME", help="Take back their unrated papers.")
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """List, add or retire reviewers. The chair is listed once added, or once they have rated."""
    with opened(path, reviewer, round_) as project:
        with project.all_or_nothing() if add and retire else nullcontext():
            if add:
                project.reviewers.add(*add)
            if retire is not None:
                project.reviewers.retire(retire)
        everyone = project.reviewers.all()
    onlookers = [p for p in everyone if p.is_chair or (p.is_you and reviewer is None)]
    people = [p for p in everyone if p.assignable or p.assigned or p.rated or p not in onlookers]
    output.result(
        as_json,
        [{"name": p.name, "assigned": p.assigned, "rated": p.rated, "assignable": p.assignable} for p in people],
        "\n".join(f"{p.name}: {p.assigned:,} assigned, {p.rated:,} rated" for p in people)
        or "There are no reviewers yet; add one with --add NAME.",
    )


def assign(
    path: ProjectPath,
    per_paper: Annotated[int, typer.Option("--per-paper", metavar="N", min=1, help="Reviewers for each paper.")],
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Top every paper up to N reviewers, with even loads."""
    with opened(path, reviewer, round_) as project:
        report = project.assignments.top_up(per_paper)
    if report.unfilled:
        output.warn(f"{count(report.unfilled, 'review')} unfilled: {report.reason}")
    data = {"added": report.added, "assignments": report.assignments, "unfilled": report.unfilled}
    text = f"Assigned {count(report.added, 'review')}; {report.assignments:,} in all."
    output.result(as_json, {**data, "reason": report.reason or None}, text)


def queue(
    path: ProjectPath, limit: Limit = None, reviewer: As = None, round_: InRound = None, as_json: Json = False
) -> None:
    """List what you have left to rate, in order."""
    with opened(path, reviewer, round_) as project:
        output.papers(as_json, project.papers.each(project.papers.queue()[:limit]))
