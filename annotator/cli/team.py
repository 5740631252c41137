"""The commands for reviewers, assignments and queues."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, Limit, ProjectPath, opened
from annotator.core.order import QueueOrder
from annotator.core.wording import count


def _file(name: str, metavar: str, help_: str) -> object:
    return typer.Option(name, metavar=metavar, help=help_, readable=False)


def reviewers(
    path: ProjectPath,
    add: Annotated[
        list[str] | None, typer.Option("--add", metavar="NAME", help="A name, or Name <address>; repeatable.")
    ] = None,
    roster: Annotated[Path | None, _file("--import", "FILE", "From CSV, a workbook or JSON Lines.")] = None,
    retire: Annotated[
        str | None, typer.Option("--retire", metavar="NAME", help="Take back their unrated papers.")
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """List, add, import or retire reviewers. The chair is listed once added, or once they have rated."""
    with opened(path, reviewer, round_) as project:
        with project.all_or_nothing() if add or roster or retire else nullcontext():
            if add:
                output.remark_on(project.reviewers.add(*add))
            if roster is not None:
                output.remark_on(project.reviewers.import_file(roster))
            if retire is not None:
                project.reviewers.retire(retire)
        everyone = project.reviewers.all()
    onlookers = [p for p in everyone if p.is_chair or (p.is_you and reviewer is None)]
    people = [p for p in everyone if p.assignable or p.assigned or p.rated or p not in onlookers]
    output.result(
        as_json,
        [
            {
                "name": p.name,
                "assigned": p.assigned,
                "rated": p.rated,
                "assignable": p.assignable,
                "email": p.email or None,
                "capacity": p.capacity,
            }
            for p in people
        ],
        "\n".join(f"{p.name}: {p.assigned:,} assigned, {p.rated:,} rated" for p in people)
        or "There are no reviewers yet; add one with --add NAME.",
    )


def assign(
    path: ProjectPath,
    per_paper: Annotated[int, typer.Option("--per-paper", metavar="N", min=1, help="Reviewers for each paper.")],
    conflicts: Annotated[Path | None, _file("--conflicts", "CSV", "With the columns paper and reviewer.")] = None,
    bids: Annotated[
        Path | None, _file("--bids", "CSV", "With paper, reviewer and bid, or from HotCRP, EasyChair or CMT.")
    ] = None,
    query: Annotated[str | None, typer.Option("--query", metavar="QUERY", help="Only these papers.")] = None,
    afresh: Annotated[bool, typer.Option("--afresh", help="Plan again all that is not pinned or rated.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Top every paper up to N reviewers, with even loads and the best total of bids and expertise."""
    with opened(path, reviewer, round_) as project, project.all_or_nothing(), output.progress_bar() as progress:
        if conflicts is not None:
            output.remark_on(project.stances.import_conflicts(conflicts))
        if bids is not None:
            output.remark_on(project.stances.import_bids(bids))
        papers = None if query is None else project.papers.select(query)
        report = project.assignments.top_up(per_paper, papers, progress, afresh=afresh)
    if report.unfilled:
        output.warn(f"{count(report.unfilled, 'review')} unfilled: {report.reason}")
    data = {"added": report.added, "assignments": report.assignments, "unfilled": report.unfilled}
    text = f"Assigned {count(report.added, 'review')}; {report.assignments:,} in all."
    output.result(as_json, {**data, "reason": report.reason or None}, text)


def affinity(path: ProjectPath, reviewer: As = None, round_: InRound = None, as_json: Json = False) -> None:
    """List each reviewer's expertise for each paper, from 0 to 1."""
    with opened(path, reviewer, round_) as project, output.progress_bar() as progress:
        scores = project.assignments.affinity(progress)
        if as_json:
            output.array({"reviewer": who, "paper": paper, "score": round(score, 6)} for who, paper, score in scores)
            return
        for who, paper, score in scores:
            output.say(f"{paper}  {score:.3f}  {who}")


def queue(
    path: ProjectPath,
    limit: Limit = None,
    order: Annotated[QueueOrder | None, typer.Option("--order", help="Your queue's order from now on.")] = None,
    interest: Annotated[
        str | None, typer.Option("--interest", metavar="TEXT", help="What you are looking for, in a sentence.")
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """List what you have left to rate, in order."""
    with opened(path, reviewer, round_) as project:
        if order is not None or interest is not None:
            project.queue.choose(order, interest)
        output.papers(as_json, project.papers.each(project.papers.queue()[:limit]))
