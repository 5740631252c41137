"""The list of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from annotator.cli import (
    annotating,
    discussion,
    duplicates,
    exchange,
    fields,
    group,
    importing,
    inviting,
    learning,
    letters,
    library,
    pdfs,
    reporting,
    rounds,
    team,
)
from annotator.cli.options import QueryCommand
from annotator.version import VERSION

_COMMANDS: dict[str, Callable[..., None]] = {
    "open": library.open_window,
    "sample": importing.sample,
    "import": importing.import_files,
    "sources": importing.sources,
    "attach": pdfs.attach,
    "source": reporting.source,
    "list": library.list_papers,
    "tag": annotating.tag,
    "note": annotating.note,
    "rate": annotating.rate,
    "decide": annotating.decide,
    "fields": fields.fields,
    "field": fields.field,
    "answer": fields.answer,
    "reviews": fields.reviews,
    "reviewers": team.reviewers,
    "assign": team.assign,
    "affinity": team.affinity,
    "round": rounds.round_,
    "stats": rounds.stats,
    "comment": discussion.comment,
    "lead": discussion.lead,
    "summary": discussion.summary,
    "letters": letters.letters,
    "invitations": letters.invitations,
    "reminders": letters.reminders,
    "programme": letters.programme,
    "unavailable": reporting.unavailable,
    "study": reporting.study,
    "report": reporting.report,
    "queue": team.queue,
    "stopping": learning.stopping,
    "similar": learning.similar,
    "topics": learning.topics,
    "meaning": learning.meaning,
    "simulate": learning.simulate,
    "shortlist": group.shortlist,
    "ballot": group.ballot,
    "votes": group.votes,
    "pick": group.pick,
    "schedule": group.schedule,
    "minutes": group.minutes,
    "discussed": group.discussed,
    "agenda": group.agenda,
    "undo": annotating.undo,
    "redo": annotating.redo,
    "export": library.export,
    "duplicates": duplicates.duplicates,
    "merge": duplicates.merge,
    "separate": duplicates.separate,
    "send": exchange.send,
    "receive": exchange.receive,
    "sync": exchange.sync,
    "invite": inviting.invite,
    "rescue": exchange.rescue,
    "check": library.check,
    "self-check": library.self_check,
}
# Their arguments may start with a dash: a query, a note, a rating or an answer.
_DASHED = (
    "list",
    "tag",
    "note",
    "rate",
    "decide",
    "answer",
    "shortlist",
    "minutes",
    "discussed",
    "unavailable",
    "comment",
    "summary",
)


def _start(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Read, tag, rate and decide on a pile of paper abstracts. With no command, opens the window."""
    if version:
        print(f"Annotator {VERSION}")
        raise typer.Exit


def run(arguments: list[str]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_start)
    for name, command in _COMMANDS.items():
        app.command(name, cls=QueryCommand if name in _DASHED else None)(command)
    app(arguments, prog_name="annotator")
