"""The arguments and options that commands share, and opening the project that they name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from annotator.cli import output
from annotator.core.errors import DiskError, StorageError

if TYPE_CHECKING:
    from annotator.project.project import Project

# Files are checked where they are opened, so that an unreadable one is a refusal and not wrong usage.
ProjectPath = Annotated[Path, typer.Argument(metavar="PROJECT", help="The project file, NAME.annot.", readable=False)]
Query = Annotated[str, typer.Argument(metavar="QUERY", help="Which papers; * is all of them.")]
PaperId = Annotated[str, typer.Argument(metavar="ID", help="A paper's short number, its id, or the start of its id.")]
As = Annotated[str | None, typer.Option("--as", metavar="NAME", help="Who is acting; a new name is created.")]
InRound = Annotated[str | None, typer.Option("--round", metavar="NAME", help="Another round than the current.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Limit = Annotated[int | None, typer.Option("--limit", metavar="N", min=0, help="Print at most N papers.")]
_DOUBTFUL = (
    "This was saved under the name {name}, which is your login and also that of a reviewer from another computer. "
    "If that is somebody else, undo it and add --as NAME; if it is you, say so once in the window or add --as."
)
_SYNCED = "This project lies in a synced folder, where two computers can damage it; move it out, and use “sync”."


class QueryCommand(TyperCommand):
    """Takes `-survey` as an argument. Every option has two dashes, so a mistyped one is still wrong usage."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        valued = {name for option in self.params if not getattr(option, "is_flag", True) for name in option.opts}
        options: list[str] = []
        arguments: list[str] = []
        rest = iter(args)
        for item in rest:
            if item == "--":
                arguments += rest
            elif item.startswith("--") and item[2:3].isalpha():
                options.append(item)
                if item in valued:
                    if (value := next(rest, None)) is None:
                        return super().parse_args(ctx, options)  # reports the missing value
                    options.append(value)
            else:
                arguments.append(item)
        return super().parse_args(ctx, [*options, "--", *arguments])


@contextmanager
def opened(path: Path, reviewer: str | None, round_: str | None, *, create: bool = False) -> Iterator["Project"]:
    from annotator.project.project import Project  # --help does not need it

    # A project that this command creates holds nothing but its input, so the day's backup is kept for the first work.
    is_new = create and not os.path.lexists(path)
    with (Project.filling if create else Project.open)(path, reviewer=reviewer, round=round_) as project:
        before = project.history.last_change()
        yield project
        if reviewer is not None:
            with suppress(DiskError):  # they are created with their first change
                project.reviewers.join()
        try:
            if project.history.last_change() != before:
                if project.reviewers.you_are_doubtful:
                    output.warn(_DOUBTFUL.format(name=project.reviewers.you()))
                if not is_new:
                    project.backups.make_daily()
                if project.syncing.lies_in_synced_folder:
                    output.warn(_SYNCED)
        except StorageError as error:
            output.warn(f"No backup was made: {error}")
