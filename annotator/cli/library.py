"""The commands that open, list, export and check a project."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, Limit, ProjectPath, opened
from annotator.cli.window import has_display, show_window
from annotator.core.errors import DamagedError
from annotator.core.fields.definitions import FieldOrder
from annotator.core.order import Order
from annotator.core.wording import count
from annotator.project.library.export_tables import ExportKind


def open_window(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PROJECT] [FILE...]", help="A .annot project, and files to import.", readable=False),
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
) -> None:
    """Open the window, and import the files: into the default project if none is named."""
    raise typer.Exit(show_window(paths or [], reviewer, round_))


def list_papers(
    path: ProjectPath,
    query: Annotated[list[str] | None, typer.Argument(metavar="[QUERY]", help="Which papers; all by default.")] = None,
    limit: Limit = None,
    sort: Annotated[
        str, typer.Option("--sort", metavar="ORDER", help=f"{', '.join(Order)}, or @NAME for a field.")
    ] = Order.ADDED.value,
    reverse: Annotated[bool, typer.Option("--reverse", help="The other way round.")] = False,
    meaning: Annotated[
        str | None, typer.Option("--meaning", metavar="TEXT", help="The matches closest to this in meaning.")
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Find papers."""
    order = _order(sort, reverse=reverse)
    with opened(path, reviewer, round_) as project:
        if meaning is None:
            found = project.papers.find(" ".join(query or []), order)
        else:
            with output.progress_bar() as progress:
                project.learning.embed_all(progress)
            found = project.papers.among(
                project.learning.by_meaning(meaning), project.papers.find(" ".join(query or []))
            )
        if "pdf:" in " ".join(query or []).lower() and (missing := len(project.attachments.texts.out_of_reach())):
            output.warn(f"This search leaves out {count(missing, 'missing PDF')}.")
        if reverse and (meaning is not None or isinstance(order, Order)):
            found = found[::-1]
        output.papers(as_json, project.papers.each(found[:limit]))


def _order(given: str, *, reverse: bool) -> Order | FieldOrder:
    if given.startswith("@"):
        return FieldOrder(given, reverse)
    if given not in tuple(Order):
        raise typer.BadParameter(f"choose from {', '.join(Order)}, or give @NAME for a field.", param_hint="--sort")
    return Order(given)


def export(
    path: ProjectPath,
    out: Annotated[
        str,
        typer.Argument(
            metavar="OUT", help="Ends in .csv, .tsv, .xlsx, .ris, .bib, .json, .jsonl or .md; - prints CSV."
        ),
    ],
    kind: Annotated[
        ExportKind, typer.Option("--what", help="What each row is; pages fills a folder.")
    ] = ExportKind.DECISIONS,
    query: Annotated[str | None, typer.Option("--query", metavar="QUERY", help="Only these papers.")] = None,
    semicolons: Annotated[bool, typer.Option("--semicolons", help="CSV for Excel with a decimal comma.")] = False,
    private: Annotated[bool, typer.Option("--private", help="With your private notes.")] = False,
    whose: Annotated[str | None, typer.Option("--for", metavar="NAME", help="Only this person’s reviews.")] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Write decisions, reviews, ratings, assignments or records, in the format that the name’s ending says."""
    with opened(path, reviewer, round_) as project:
        papers = None if query is None else project.papers.select(query)
        if blinding := project.rounds.blinding():
            output.warn(blinding)
        if out == "-":
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(newline="")
            project.exports.write(sys.stdout, kind, papers, semicolons=semicolons, private=private, reviewer=whose)
            return
        if kind is ExportKind.PAGES:
            with output.progress_bar() as progress:
                report = project.exports.save_pages(out, papers, progress, private=private)
            said = f"Wrote {count(report.pages, 'page')} to {out}. {report.remark}".strip()
            output.result(as_json, {"rows": report.pages, "edited": report.edited}, said)
            return
        with output.progress_bar() as progress:
            rows = project.exports.save(
                out, kind, papers, progress, semicolons=semicolons, private=private, reviewer=whose
            )
    output.result(as_json, {"rows": rows}, project.exports.describe_saved(out, rows))


def check(
    path: ProjectPath,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Make the derived tables anew from the facts.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Verify the file, its derived tables against the facts, and that ratings lie on their scales."""
    from annotator.project.project import CheckReport

    try:
        with opened(path, reviewer, round_) as project, output.progress_bar() as progress:
            report = project.check(rebuild=rebuild, progress=progress)
    except DamagedError:
        report = CheckReport((f"{path.name} is damaged.",), damaged=True)
    data = {"ok": report.ok, "problems": report.problems, "repaired": report.repaired}
    for remark in report.remarks:
        output.warn(remark)
    output.result(as_json, data, "\n".join([*report.repaired, *report.problems, report.verdict]))
    if not report.ok:
        raise typer.Exit(1)


def self_check() -> None:
    """Try this installation: open the window, import, learn, read a PDF and export, on a throwaway project."""
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from annotator.ui.app.self_check import steps

    for step in steps():
        output.say(step)
