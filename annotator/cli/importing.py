"""The commands that bring papers in, and list where they came from."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import output
from annotator.cli.inputs import expanded
from annotator.cli.options import As, InRound, Json, ProjectPath, opened
from annotator.cli.reporting import source_json, source_line
from annotator.core.errors import AnnotatorError
from annotator.core.wording import count
from annotator.project.library.inputs import MAPPABLE, Bring, Format, Layout, ReadOptions

if TYPE_CHECKING:
    from annotator.project.library.import_report import ImportReport

_READING = "How to read the files, where recognising it fails"
_DELIMITERS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}


def _reading(name: str, metavar: str | None, help_: str) -> object:
    return typer.Option(name, metavar=metavar, help=help_, rich_help_panel=_READING, show_default=False)


def sample(path: ProjectPath, reviewer: As = None, round_: InRound = None, as_json: Json = False) -> None:
    """Create a project of made-up abstracts to try things on."""
    with opened(path, reviewer, round_, create=True) as project:
        if project.sources.all():
            raise AnnotatorError(f"{path} has papers already; give the sample a new name.")
        report = project.sources.import_sample()
    _print(report, as_json)


def import_files(
    path: ProjectPath,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders.", readable=False)],
    bring: Annotated[
        list[str] | None,
        typer.Option("--bring", metavar="WHAT", help="Also take the files’ tags, notes, decisions, or all."),
    ] = None,
    format_: Annotated[Format | None, _reading("--format", "NAME", f"One of {', '.join(Format)}.")] = None,
    encoding: Annotated[str | None, _reading("--encoding", "NAME", "Such as utf-8 or cp1252.")] = None,
    layout: Annotated[Layout | None, _reading("--layout", "NAME", f"Of plain text: {', '.join(Layout)}.")] = None,
    delimiter: Annotated[str | None, _reading("--delimiter", "SIGN", "Between cells: a sign, or tab.")] = None,
    header: Annotated[int | None, _reading("--header-row", "N", "The row that names the columns; 0 is none.")] = None,
    sheet: Annotated[str | None, _reading("--sheet", "NAME", "Only this sheet of a workbook.")] = None,
    columns: Annotated[
        list[str] | None,
        _reading("--column", "FIELD=NAME", f"A column’s name or number, for one of {', '.join(MAPPABLE)}."),
    ] = None,
    join: Annotated[str, _reading("--join", "N,N…", "Entries that continue the one before, counted from 1.")] = "",
    drop: Annotated[str, _reading("--drop", "N,N…", "Entries to leave out.")] = "",
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Import abstracts and merge duplicates. Creates the project if needed."""
    if header is not None and header < 0:
        raise typer.BadParameter("give a row’s number, or 0.", param_hint="--header-row")
    options = ReadOptions(
        format_,
        encoding,
        layout,
        delimiter and _DELIMITERS.get(delimiter, delimiter),
        header,
        sheet,
        dict(map(_column, columns or [])),
        _numbers(join, "--join"),
        _numbers(drop, "--drop"),
        _brought(bring or []),
    )
    files = expanded(files)
    with opened(path, reviewer, round_, create=True) as project, output.progress_bar() as progress:
        report = project.sources.import_files(files, progress, options)
        new = [source for source in project.sources.all() if source.name in report.sources]
    if update := max((source.description.update for source in new), default=0):
        output.warn(
            f"This is reported as update {update} of the review, with {count(report.added, 'new record')} to screen. "
            f"If it is none, say so with “source --update {update - 1}”."
        )
    _print(report, as_json)


def sources(
    path: ProjectPath,
    remove: Annotated[str | None, typer.Option("--remove", metavar="NAME", help="Move it to the trash.")] = None,
    restore: Annotated[str | None, typer.Option("--restore", metavar="NAME", help="Bring it back.")] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """List the imported files with their counts, or remove one."""
    with opened(path, reviewer, round_) as project:
        steps = (remove, project.sources.trash), (restore, project.sources.restore)
        for source, step in [(project.sources.named(name), step) for name, step in steps if name is not None]:
            output.warn(step(source).message)
        found = project.sources.all()
    text = "\n".join(map(source_line, found)) or "Nothing has been imported yet."
    output.result(as_json, list(map(source_json, found)), text)


def _column(text: str) -> tuple[str, str]:
    field, sign, name = text.partition("=")
    if not sign or field.lower() not in MAPPABLE:
        raise typer.BadParameter(f"write FIELD=NAME, with one of {', '.join(MAPPABLE)}.", param_hint="--column")
    return field.lower(), name


def _numbers(text: str, flag: str) -> frozenset[int]:
    if not re.fullmatch(r"[\s,]*(?:[1-9][0-9]{0,8}(?:[\s,]+|\Z))*", text):
        raise typer.BadParameter("give numbers from 1, such as 3,7.", param_hint=flag)
    return frozenset(map(int, text.replace(",", " ").split()))


def _brought(given: list[str]) -> frozenset[Bring]:
    words = {word for text in given for word in text.replace(",", " ").split()}
    if words - {*Bring, "all"}:
        raise typer.BadParameter("choose from tags, notes, decisions and all.", param_hint="--bring")
    return frozenset(Bring if "all" in words else map(Bring, words))


def _print(report: "ImportReport", as_json: bool) -> None:
    for problem in report.problems:
        output.warn(f"Skipped {problem}.")
    for warning in report.warnings:
        output.warn(f"{warning}.")
    if not (as_json or report.changed or report.brought):
        output.warn("Everything was here already, so nothing changed.")
    keys = ("read", "added", "duplicates", "skipped", "to_check", "papers", "problems", "warnings")
    text = "\n".join([str(report), *([report.brought.message] if report.brought else [])])
    output.result(as_json, {key: getattr(report, key) for key in keys}, text)
