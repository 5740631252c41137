"""Reads what comes back from a page or a workbook as a bundle, which is then received like any copy."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from annotator.core.errors import AnnotatorError
from annotator.core.handouts import Medium
from annotator.formats.handouts import filled_workbook, replies, signs
from annotator.formats.readers import workbook
from annotator.formats.reading import UnreadableError
from annotator.project.library.inputs import Input
from annotator.project.teamwork.handouts.recognising import contents, has_work
from annotator.project.teamwork.handouts.workbook_facts import bundle_of
from annotator.store.connections import Connection
from annotator.store.exchange.bundle import Bundle, Fact

Remark = Callable[[str], object]

_BALLOT = b"id,reviewer,rating"


@dataclass(frozen=True, slots=True)
class Returned:
    """`reviewer` is the id of whose work it is. What a workbook brings depends on what its earlier saves have."""

    project: str
    reviewer: str
    reviewer_name: str
    bundle: Callable[[Remark, Connection], Bundle]
    unread: int = 0


def read(item: Input, remark: Remark) -> list[Returned]:
    try:
        parts = contents(item)
        meant = parts if len(parts) == 1 else [*filter(has_work, parts)] or filter(signs.is_page, parts)
        found = [returned for content in meant for returned in _in_content(content, remark)]
        if not found and _BALLOT in item.load():
            raise UnreadableError(
                "is a reading group’s ballot; choose Count ballots, or give it to the command “votes”"
            )
        if not found:
            raise UnreadableError(
                "is no copy of a project, reviewer’s workbook or reply from a page; choose a file that came back"
            )
    except UnreadableError as error:
        raise AnnotatorError(f"{item.name} {error}.") from error
    return found


def is_spent(item: Input, project: str) -> bool:
    """Whether it is an earlier page, or a workbook of this project in which nothing has been filled in."""
    with suppress(AnnotatorError, UnreadableError):
        if item.name.lower().endswith(Medium.PAGE):
            return signs.is_page(item.load())
        left_out: list[str] = []
        filled = filled_workbook.read(item.load(), left_out.append)
        return filled.origin.project == project and filled.now == filled.sent and not left_out
    return False


def _in_content(content: bytes, remark: Remark) -> Iterator[Returned]:
    if content.startswith(workbook.SIGNATURES):
        filled = filled_workbook.read(content, remark)
        origin = filled.origin
        yield Returned(origin.project, origin.ids[0], origin.name, partial(bundle_of, filled), filled.unread)
    elif signs.is_page(content):
        raise UnreadableError(
            "is a page, and work is kept in the browser and not in it; ask them to press Send back there, "
            "and to send the small file that it gives"
        )
    else:
        for reply in replies.read(content):
            yield Returned(reply.project, reply.reviewer, reply.name, partial(_bundle_of_reply, reply))


def _bundle_of_reply(reply: replies.Reply, remark: Remark, connection: Connection) -> Bundle:
    facts, changes = [Fact(*row) for row in reply.facts], [list(row) for row in reply.changes]
    return Bundle(reply.project, reviewer=reply.reviewer, facts=facts, changes=changes)
