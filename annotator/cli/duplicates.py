"""The commands that list, merge and separate duplicates."""

from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, PaperId, ProjectPath, opened


def duplicates(
    path: ProjectPath,
    merged: Annotated[bool, typer.Option("--merged", help="List what was merged without asking instead.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """List the pairs that wait for a person, the most likely first."""
    with opened(path, reviewer, round_) as project:
        pairs = project.duplicates.merges() if merged else project.duplicates.questions()
    data = [{"a": p.a, "b": p.b, "score": p.score, "reason": p.reason, "heading": p.heading} for p in pairs]
    lines = [f"{p.a} {p.b}  {p.heading}  [{p.reason}]" for p in pairs]
    output.result(as_json, data, "\n".join(lines) or "There is nothing to check.")


def merge(
    path: ProjectPath,
    first: PaperId,
    others: Annotated[list[str], typer.Argument(metavar="ID...", help="The papers to merge with it.")],
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Say that papers are the same. All work on them is kept."""
    with opened(path, reviewer, round_) as project:
        changed = project.duplicates.merge([first, *others])
        paper = project.papers.get(first).id
    output.result(as_json, {"changed": int(bool(changed)), "id": paper}, changed.message)


def separate(
    path: ProjectPath,
    first: PaperId,
    second: PaperId,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Say for good that two papers or records are different. If they were merged, the second leaves."""
    with opened(path, reviewer, round_) as project:
        changed = project.duplicates.separate(first, second)
    output.result(as_json, {"changed": int(bool(changed))}, changed.message)
