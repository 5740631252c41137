"""What goes out to somebody who does not have the program: their papers, for a browser's page or a workbook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from annotator.core.fields.catalogue import Catalogue
from annotator.core.papers import Paper
from annotator.core.rounds import Round


class Medium(StrEnum):
    """What a reviewer works in. The values are the endings of the files."""

    PAGE = ".html"
    WORKBOOK = ".xlsx"
    PROJECT = ".annot"


@dataclass(frozen=True, slots=True)
class HandedPaper:
    """Work goes on the first of its `records`. One that is not `asked` came only for the sake of earlier work.

    `comment` is the reviewer's own, with or without a rating. The reviewer cannot take back a `noted_conflict`, which
    somebody else wrote.
    """

    paper: Paper
    records: Sequence[str] = ()
    asked: bool = True
    comment: str = ""
    noted_conflict: bool = False


@dataclass(frozen=True, slots=True)
class Recipient:
    """The reviewer whom a handout is for. `facts` and `changes` are their own work, as the rows of a bundle.

    A committee's review `reaches_authors`. `made` is the time of writing, in UTC.
    """

    project: str
    name: str
    ids: Sequence[str]
    leader: str
    round_id: str
    asks_bids: bool
    reaches_authors: bool
    made: str
    facts: Sequence[Sequence[Any]]
    changes: Sequence[Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Handout:
    """A ballot has no `recipient`, and offers the names of the `members`. `pdfs` are files by their digests.

    `token` tells whose work in which project it is, or for a ballot which shortlist.
    """

    title: str
    token: str
    round: Round
    fields: Catalogue
    papers: Sequence[HandedPaper]
    recipient: Recipient | None = None
    members: Sequence[str] = ()
    pdfs: Mapping[str, Path] = field(default_factory=dict)
