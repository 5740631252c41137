"""The commands that draft mail and write the programme. None of them sends anything."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, ProjectPath, opened
from annotator.core.letters.usual import REMINDER
from annotator.core.wording import count

if TYPE_CHECKING:
    from annotator.project.letters.to_reviewers import WrittenDrafts
    from annotator.project.project import Project

Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="Its earlier drafts are replaced.", readable=False)]
TemplateFile = Annotated[
    Path | None, typer.Option("--template", metavar="FILE", help="A text to use this once.", readable=False)
]
Event = Annotated[str | None, typer.Option("--event", metavar="NAME", help="What was submitted to. It is kept.")]
Sender = Annotated[str | None, typer.Option("--from", metavar="ADDRESS", help="The sender. It is kept.")]
Keep = Annotated[bool, typer.Option("--keep", help="Keep the template in the project.")]


class Attached(StrEnum):
    HTML = "html"
    XLSX = "xlsx"
    ANNOT = "annot"
    INVITATION = "invitation"


def letters(
    path: ProjectPath,
    folder: Folder,
    template: TemplateFile = None,
    kept: Annotated[
        list[str] | None,
        typer.Option("--keep-template", metavar="OUTCOME=FILE", help="Keeps it in the project; no FILE is the usual."),
    ] = None,
    address_field: Annotated[
        str | None, typer.Option("--to", metavar="FIELD", help="The field with the addresses. It is kept.")
    ] = None,
    addresses: Annotated[
        Path | None,
        typer.Option("--addresses", metavar="FILE", help="A table of papers and emails. It is kept.", readable=False),
    ] = None,
    event: Event = None,
    sender: Sender = None,
    query: Annotated[str | None, typer.Option("--query", metavar="Q", help="Only these papers.")] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Draft a letter to the authors of each decided paper, and a table for mail merge. Nothing is sent."""
    if any("=" not in pair for pair in kept or ()):
        raise typer.BadParameter("write OUTCOME=FILE, such as Oral=oral.txt.", param_hint="--keep-template")
    with opened(path, reviewer, round_) as project:
        stationery, papers = project.stationery, None if query is None else project.papers.select(query)
        with _changing(project, any(given is not None for given in (kept, address_field, addresses, event, sender))):
            _describe(project, event, sender, address_field)
            for name, _, file in (pair.partition("=") for pair in kept or ()):
                stationery.keep_template(stationery.settings().key_of(name), _text(project, file or None))
            if addresses is not None:
                output.remark_on(stationery.import_addresses(addresses))
            with output.progress_bar() as progress:
                written = project.letters.write(folder, _text(project, template), papers, progress)
    for warning in written.warnings:
        output.warn(warning)
    lists = {key: getattr(written, key) for key in ("without_address", "withheld", "changed", "to_check", "warnings")}
    output.result(as_json, {"letters": written.letters, **lists}, written.message)


def invitations(
    path: ProjectPath,
    folder: Folder,
    attached: Annotated[
        Attached | None,
        typer.Option("--attach", help="By default what each got last, or else a page or an invitation to the server."),
    ] = None,
    pdfs: Annotated[bool, typer.Option("--pdfs", help="With the PDFs of their papers inside it.")] = False,
    template: TemplateFile = None,
    keep: Keep = False,
    event: Event = None,
    sender: Sender = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Draft an invitation to each reviewer, with their file attached. Nothing is sent."""
    with opened(path, reviewer, round_) as project, output.progress_bar() as progress:
        text, mail = _text(project, template), project.reviewer_mail
        with _keeping(project, event, sender, text, kept_as=mail.invitation().key if keep else None):
            written = mail.write_invitations(folder, f".{attached}" if attached else "", text, progress, pdfs=pdfs)
    _print_drafts("invitations", written, as_json)


def reminders(
    path: ProjectPath,
    folder: Folder,
    template: TemplateFile = None,
    keep: Keep = False,
    event: Event = None,
    sender: Sender = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Draft a reminder to each reviewer who has work left. Nothing is sent."""
    with opened(path, reviewer, round_) as project:
        text = _text(project, template)
        with _keeping(project, event, sender, text, kept_as=REMINDER if keep else None):
            written = project.reviewer_mail.write_reminders(folder, text)
    _print_drafts("reminders", written, as_json)


def programme(
    path: ProjectPath,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="Ends in .html or .docx.", readable=False)],
    abstracts: Annotated[bool, typer.Option("--abstracts/--no-abstracts")] = True,
    show_authors: Annotated[bool, typer.Option("--show-authors", help="Also where the round hides them.")] = False,
    event: Event = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Write the accepted papers as a programme, grouped by outcome."""
    with opened(path, reviewer, round_) as project, _changing(project, event is not None):
        _describe(project, event, None)
        written = project.accepted.save(out, abstracts=abstracts, show_authors=show_authors)
        for warning in written.warnings:
            output.warn(warning)
        if project.rounds.current().hides_authors and not show_authors:
            output.warn("The round hides the authors, so they are left out; add --show-authors to have them.")
    data = {"papers": written.size, "outcomes": {name: len(papers) for name, papers in written.groups}}
    output.result(as_json, data, f"Wrote {count(written.size, 'paper')} to {out.name}.")


def _changing(project: "Project", changes_settings: bool) -> AbstractContextManager[object]:
    """A command that is refused keeps no setting. One that changes none also works on a read-only project."""
    return project.all_or_nothing() if changes_settings else nullcontext()


@contextmanager
def _keeping(
    project: "Project", event: str | None, sender: str | None, text: str | None, *, kept_as: str | None
) -> Iterator[None]:
    """Stores the settings that are given, unless the block fails. `kept_as` is the key of the template to keep."""
    with _changing(project, (event, sender, kept_as) != (None, None, None)):
        _describe(project, event, sender)
        if kept_as is not None:
            project.stationery.keep_template(kept_as, text)
        yield


def _describe(project: "Project", event: str | None, sender: str | None, address_field: str | None = None) -> None:
    if (event, sender, address_field) != (None, None, None):
        project.stationery.change(event=event, sender=sender, address_field=address_field)


def _text(project: "Project", file: str | Path | None) -> str | None:
    return None if file is None else project.stationery.text_of_file(file)


def _print_drafts(key: str, written: "WrittenDrafts", as_json: bool) -> None:
    for warning in written.warnings:
        output.warn(warning)
    lists = {name: getattr(written, name) for name in ("reviewers", "without_address", "warnings")}
    output.result(as_json, {key: len(written.reviewers), **lists}, written.message)
