"""Turns a reviewer's project file into a page or a workbook, which therefore cannot hold more than that file."""

from collections.abc import Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from annotator.core.handouts import HandedPaper, Handout, Medium, Recipient
from annotator.core.papers import Paper
from annotator.core.pdfs.attachments import file_in, folder_of
from annotator.core.purposes import Purpose
from annotator.formats.handouts import page, workbook
from annotator.project.context import Context
from annotator.project.reviewing.comments import early_comments, joined
from annotator.store import pdf_folder
from annotator.store.connections import Connection
from annotator.store.database import Database
from annotator.store.exchange import carried_pdfs, own_work
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.reads import authority, library, papers, workloads
from annotator.store.reads.purpose import purpose_of
from annotator.store.viewpoint import Viewpoint


def convert(file: Path, medium: Medium, title: str, *, asks_bids: bool) -> bytes:
    """The PDFs that the file carries are unpacked beside it, so it must lie in a scratch folder.

    The file cannot tell whether bids are still collected, since it lacks the others' ratings.
    """
    with closing(Database(file)) as database, Context(database).reading() as (connection, view):
        folder = folder_of(file)
        carried_pdfs.unpack(connection, carried_pdfs.digests(connection), folder, may_differ=True)
        pdfs = {digest: file_in(folder, digest) for digest in sorted(pdf_folder.digests_in(folder))}
        handout = _handout(connection, view, title, pdfs, asks_bids)
    return page.write(handout) if medium is Medium.PAGE else workbook.write(handout)


def _handout(connection: Connection, view: Viewpoint, title: str, pdfs: Mapping[str, Path], asks_bids: bool) -> Handout:
    work, purpose = own_work.of_reviewer(connection, view.you.ids), purpose_of(connection, view)
    recipient = Recipient(
        project=work.project,
        name=view.you.name,
        ids=view.you.ids,
        leader=f"the {purpose.words.leader}",
        round_id=view.round.id,
        asks_bids=asks_bids,
        reaches_authors=purpose is Purpose.COMMITTEE,
        made=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        facts=work.facts,
        changes=work.changes,
    )
    token = f"{work.project} {view.you.id}"
    handed = _papers(connection, view)
    return Handout(f"{title}: {view.round.name}", token, view.settings, view.fields, handed, recipient, pdfs=pdfs)


def _papers(connection: Connection, view: Viewpoint) -> list[HandedPaper]:
    """Those that are asked of them, and then the others on which they have worked in this round."""
    numbers, asked = library.numbers(connection), set(workloads.papers_of(connection, view, left_only=False))
    loaded, early = papers.load(connection, view, numbers), early_comments(connection, view)
    records, noted = (
        library.record_ids_by_paper(connection, numbers),
        authority.noted_by_others(connection, view.you.ids),
    )
    handed = []
    for paper in map(loaded.__getitem__, numbers):
        comments = [rating.comment for rating in paper.ratings if rating.yours and rating.current]
        has_answered = any(answer.yours and answer.field.round == view.round.id for answer in paper.answers)
        if paper.number in asked or comments or has_answered or paper.number in early:
            own = _shown_record_first(connection, paper, records[paper.number])
            is_noted = any((CONFLICT_OF_INTEREST.name, id_) in noted for id_ in own)
            comment = joined([*comments, early.get(paper.number)])
            handed.append(HandedPaper(paper, own, paper.number in asked, comment, is_noted))
    return sorted(handed, key=lambda own: not own.asked)


def _shown_record_first(connection: Connection, paper: Paper, ids: list[str]) -> list[str]:
    """Work goes on the record whose abstract was read, so that it stays with that text if a merge is undone."""
    if len(ids) == 1:
        return ids
    shown = {
        id_
        for id_, record in library.records_of(connection, paper.number).items()
        if record.abstract == paper.fields.abstract
    }
    return sorted(ids, key=lambda id_: (id_ not in shown, id_ != paper.id, id_))
