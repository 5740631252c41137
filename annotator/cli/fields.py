"""The commands that list, define and fill in fields, and read reviews back."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, PaperId, ProjectPath, opened
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import ValueType
from annotator.core.wording import first_few, quoted

_MOST_PRINTED = 8


def fields(path: ProjectPath, reviewer: As = None, round_: InRound = None, as_json: Json = False) -> None:
    """List the fields: imported columns, your own, and the questions of forms."""
    with opened(path, reviewer, round_) as project:
        listed = [field for field in project.fields.all() if not field.hidden]
        facets = project.filters.facets([(field.id, field.choices) for field in listed], None)
    data, lines = [], []
    for facet in facets:
        field = facet.field
        own: dict[str, object] = {"name": field.title, "type": field.type, "origin": field.origin}
        if field.type.has_options:
            own["values"] = [{"value": value, "count": number} for value, number in facet.counts]
        if field.round:
            own |= {"required": field.required, "confidential": field.confidential}
        data.append(own)
        held = " to ".join(facet.extent or ()) or first_few([f"{v} {n:,}" for v, n in facet.counts], _MOST_PRINTED)
        lines.append(f"{field.title}  [{field.type}, {field.origin}]  {held}".rstrip())
    output.result(as_json, data, "\n".join(lines) or "There are no fields. Add one with “annotator field”.")


def field(
    path: ProjectPath,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    type_: Annotated[ValueType | None, typer.Option("--type", help="By default, text.")] = None,
    scale: Annotated[str | None, typer.Option("--scale", metavar="S", help="Such as 1-5.")] = None,
    options: Annotated[list[str] | None, typer.Option("--option", metavar="X", help="Name every option.")] = None,
    labels: Annotated[list[str] | None, typer.Option("--label", metavar="POINT=TEXT", help="For a scale.")] = None,
    form: Annotated[bool, typer.Option("--form", help="Make it a question of the round.")] = False,
    required: Annotated[bool | None, typer.Option("--required/--optional")] = None,
    confidential: Annotated[bool | None, typer.Option("--confidential/--not-confidential")] = None,
    long: Annotated[bool | None, typer.Option("--long/--short", help="A long text is Markdown.")] = None,
    hint: Annotated[str | None, typer.Option("--hint", metavar="TEXT", help="Help for whoever fills it in.")] = None,
    section: Annotated[str | None, typer.Option("--section", metavar="TITLE")] = None,
    shown: Annotated[bool | None, typer.Option("--show/--no-show", help="On rows, ballots and agendas.")] = None,
    role: Annotated[
        str | None, typer.Option("--use-as", metavar="title|link|venue|none", help="For an imported column.")
    ] = None,
    rename: Annotated[str | None, typer.Option("--rename", metavar="NAME")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Hide it and its values. Adding it again restores.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Add a field, or change what is given."""
    with opened(path, reviewer, round_) as project:
        if remove:
            changed = project.fields.remove(name)
        else:
            changed = project.fields.define(
                name,
                type_,
                scale=scale,
                labels=dict(map(_label, labels)) if labels else None,
                options=options,
                form=form,
                required=required,
                confidential=confidential,
                help=hint,
                section=section,
                long=long,
                shown=shown,
                hidden=False,
                role="" if role == "none" else role,
                rename=rename,
            )
    output.remark_on(changed)
    output.result(as_json, {"changed": int(bool(changed))}, changed.message)


def answer(
    path: ProjectPath,
    paper: PaperId,
    name: Annotated[str, typer.Argument(metavar="FIELD")],
    value: Annotated[str, typer.Argument(metavar="VALUE", help="Semicolons divide choices; none clears it.")],
    final: Annotated[bool, typer.Option("--final", help="Settle the answers to a question.")] = False,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Set one of your own fields, your answer to a question, or its final value."""
    with opened(path, reviewer, round_) as project:
        output.changed(as_json, project.answers.set(paper, name, None if value == "none" else value, final=final))


def reviews(
    path: ProjectPath,
    table: Annotated[Path, typer.Option("--import", metavar="FILE", help="CSV or XLSX.", readable=False)],
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Read a filled-in table of reviews, as “export --what reviews” writes it: all of it, or nothing."""
    with opened(path, reviewer, round_) as project:
        changed = project.reviews.import_file(table)
    output.remark_on(changed)
    output.changed(as_json, changed)


def _label(given: str) -> tuple[int, str]:
    point, _, text = given.partition("=")
    try:
        return int(point), text
    except ValueError as error:
        raise AnnotatorError(f"{quoted(given)} labels no point; give one such as 5=Expert.") from error
