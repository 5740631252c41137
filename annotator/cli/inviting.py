"""The command that gives people access to a project's server, and takes it away."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli import output
from annotator.cli.options import As, InRound, Json, ProjectPath, opened
from annotator.core.errors import AnnotatorError
from annotator.core.serving import InvitationReport, Opens
from annotator.core.wording import count

if TYPE_CHECKING:
    from annotator.project.project import Project


def invite(
    path: ProjectPath,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Without one, lists who has access.")] = None,
    out: Annotated[Path | None, typer.Argument(metavar="[OUT]", help="The file to write.", readable=False)] = None,
    revoke: Annotated[bool, typer.Option("--revoke", help="End their access instead.")] = False,
    chair: Annotated[bool, typer.Option("--chair", help="As a co-chair, who reads and may change everything.")] = False,
    everyone: Annotated[
        Path | None, typer.Option("--all", metavar="FOLDER", help="Invite every reviewer who has not been invited.")
    ] = None,
    reviewer: As = None,
    round_: InRound = None,
    as_json: Json = False,
) -> None:
    """Write somebody’s invitation to the project’s server. Inviting them again replaces it."""
    if everyone and (name or revoke or chair):
        raise typer.BadParameter("--all goes without a NAME, --revoke and --chair.")
    if (revoke or chair) and not name:
        raise typer.BadParameter("Say whose access it is about.", param_hint="NAME")
    if revoke and (out or chair):
        raise typer.BadParameter("--revoke goes without OUT and --chair.")
    with opened(path, reviewer, round_) as project:
        if not project.syncing.has_server:
            raise AnnotatorError("This project has no server yet; connect it with “sync PROJECT postgresql://…”.")
        if name and revoke:
            had_access = project.server.revoke(name)
            said = f"Revoked the access of {name}. What they have fetched stays with them."
            output.result(as_json, {"changed": int(had_access)}, said if had_access else f"{name} had no access.")
        elif name:
            _tell(project, project.server.invite(name, out, chair=chair, opens=opens_for(round_)), as_json)
        elif everyone:
            with output.progress_bar() as progress:
                people = project.server.uninvited()
                report = project.server.invite_each(everyone, people, progress, opens=opens_for(round_))
            _tell(project, report, as_json)
        else:
            members = project.server.members()
            data = [{"name": member.name, "access": member.access.name.lower()} for member in members]
            output.result(as_json, data, "\n".join(f"{member.name}: {member.access.value}" for member in members))


def opens_for(round_: str | None) -> Opens:
    """Only naming a round takes a server back to an earlier one."""
    return Opens.ALWAYS if round_ else Opens.UNLESS_EARLIER


def _tell(project: "Project", report: InvitationReport, as_json: bool) -> None:
    for warning in report.warnings:
        output.warn(warning)
    if len(report.invited) == 1:
        [one] = report.invited
        lines = [f"Wrote {one.path}. It holds a password, so send it to {one.name} alone."]
        lines += ["Their earlier invitation no longer works."] * one.replaces
    else:
        lines = [f"Wrote {count(len(report.invited), 'invitation')}. Each holds a password, and is for one person."]
    if state := project.server.state():
        lines.append(state.offer)
    written = [{"name": own.name, "file": str(own.path), "chair": own.is_chair} for own in report.invited]
    output.result(as_json, {"invitations": written}, "\n".join(lines))
