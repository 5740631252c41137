"""Invites people to the server, and revokes their access. None of it opens a round."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from annotator.core.ids import fold_name
from annotator.core.serving import Access, InvitationReport, Member, Opens
from annotator.core.wording import count
from annotator.project import jobs
from annotator.project.teamwork.server.invitations import SUFFIX
from annotator.ui.features.teamwork.server.link import ServerLink
from annotator.ui.features.teamwork.server.questions import ask
from annotator.ui.widgets.controls import ElidedLabel, Field, Item, label
from annotator.ui.widgets.outside import open_outside

_CO_CHAIR = (
    "A co-chair reads everything except private notes: all papers with their authors, and every review. They can "
    "change the project, invite people and revoke access."
)
_PROMOTED = (
    "A reviewer who becomes a co-chair joins as a new file, and their present invitation stops working. Let them "
    "exchange first."
)


def invite(link: ServerLink, member: Member) -> None:
    """Inviting somebody again ends their present invitation, so that asks first."""
    ask_where = partial(_ask_where, link, member.name, as_chair=False)
    if not member.may_connect:
        ask_where()
        return
    text = (
        "The one that they have stops working. Their work stays, and what they have not sent yet goes out once they "
        "open the new one."
    )
    ask(link.services.dialogs, f"Replace the invitation of {member.name}?", [text], "Replace it…", ask_where)


def invite_the_rest(link: ServerLink, people: int) -> None:
    def fail(error: Exception) -> None:
        link.tell_failure(error)
        link.exchange()  # by which this copy learns who has been invited so far

    def write(folder: Path) -> None:
        link.run_job(partial(jobs.invite_the_rest, folder), partial(_tell, link), fail)

    link.services.dialogs.files.ask_folder(f"Where to put {count(people, 'invitation')}", write)


def ask_co_chair(link: ServerLink, members: Sequence[Member]) -> None:
    """Nothing completes the name, since a slip would show everything to the wrong person."""
    known = {fold_name(member.name): member.name for member in members}
    field = Field("Name of the co-chair", "A new name, or that of somebody in the project")
    whose = ElidedLabel(" ", "strong")

    def say_whose(typed: str) -> None:
        name = known.get(fold_name(typed))
        whose.setText(f"{name} is in the project." if name else "That is a new name." if typed.strip() else " ")

    def go_on() -> None:
        if typed := field.text().strip():
            _ask_where(link, known.get(fold_name(typed), typed), as_chair=True)

    field.textChanged.connect(say_whose)
    content: list[Item | str] = [_CO_CHAIR, field, whose, label(_PROMOTED, "muted", wrap=True)]
    ask(link.services.dialogs, "Add a co-chair", content, "Write the invitation…", go_on, field)


def ask_to_revoke(link: ServerLink, member: Member) -> None:
    name = member.name
    lines = [
        "Their invitation stops working at once. This cannot be undone, but you can invite them again.",
        "The work that they have sent stays, and so do their assignments. What they have fetched stays with them.",
        *["They will no longer be a co-chair."] * (member.access is Access.CHAIR),
    ]

    def tell(had_access: bool) -> None:
        people = link.services.session.overview.reviewers
        left = sum(person.assigned - person.done for person in people if person.name == name)
        advice = f" Still assigned to them: {count(left, 'review')}. Retire them under Reviewers to free those."
        link.tell((f"Revoked the access of {name}." if had_access else f"{name} had no access.") + advice * bool(left))

    revoke = partial(link.run, f"Revoking the access of {name}", partial(link.server.revoke, name), tell)
    ask(link.services.dialogs, f"Revoke the access of {name}?", lines, "Revoke access", revoke)


def _ask_where(link: ServerLink, name: str, *, as_chair: bool) -> None:
    def write(path: Path) -> None:
        work = partial(link.server.invite, name, path, chair=as_chair, opens=Opens.NEVER)
        link.run(f"Inviting {name}", work, partial(_tell, link))

    files = link.services.dialogs.files
    files.ask_new_file(f"The invitation for {name}", link.server.file_name_for(name), "Invitation", SUFFIX, write)


def _tell(link: ServerLink, report: InvitationReport) -> None:
    if not report.invited:
        link.tell(" ".join(["Everyone has been invited already.", *report.warnings]), trouble=bool(report.warnings))
        return
    first = report.invited[0]
    if len(report.invited) == 1:
        lines = [f"Wrote {first.path.name}. It holds a password, so send it to {first.name} alone."]
        lines += ["Their earlier invitation no longer works."] * first.replaces
    else:
        written = f"Wrote {count(len(report.invited), 'invitation')} to {first.path.parent}."
        lines = [written, "Each holds a password, so send it to its person alone."]
    show = partial(open_outside, QUrl.fromLocalFile(first.path.parent.absolute()))
    link.tell(" ".join([*lines, *report.warnings]), [("Open the folder", show)], trouble=bool(report.warnings))
