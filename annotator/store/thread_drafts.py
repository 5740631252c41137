"""What somebody has typed in a paper's thread and not yet posted. It belongs to this copy, and to them."""

from sqlalchemy import Connection

from annotator.core.discussion import Draft
from annotator.store import local
from annotator.store.reads import library
from annotator.store.viewpoint import Viewpoint


def keep(connection: Connection, view: Viewpoint, draft: Draft) -> None:
    """It takes the place of the paper's draft for the same box. One without text is dropped."""
    drafts = [own for own in every(connection, view) if (own.paper, own.box) != (draft.paper, draft.box)]
    if draft.text.strip():
        drafts.append(draft)
    local.put(connection, _key(view), [(own.paper, own.box, own.text) for own in drafts])


def every(connection: Connection, view: Viewpoint) -> list[Draft]:
    """Those of the reader's round. The drafts of papers that have since been merged are joined."""
    stored = local.get(connection, _key(view), [])
    papers = library.papers_of(connection, [record for record, _, _ in stored]) if stored else []
    texts: dict[tuple[int, str], list[str]] = {}
    for paper, (_, box, text) in zip(papers, stored, strict=True):
        texts.setdefault((paper, box), []).append(text)
    return [Draft(paper, box, "\n\n".join(parts)) for (paper, box), parts in texts.items()]


def _key(view: Viewpoint) -> str:
    return f"thread drafts {view.you.id} {view.round.id}"
