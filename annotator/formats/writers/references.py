"""What the exports for reference managers say of a paper, beyond its own fields."""

from dataclasses import replace

from annotator.core import cells
from annotator.core.papers import Paper
from annotator.core.records import Record
from annotator.formats.remarks import Remarks


def filled(paper: Paper) -> Record:
    """An entry without a title is useless there, so it gets its heading, and its listing as the venue."""
    fields = paper.fields
    return replace(
        fields, title=fields.title or paper.heading, venue=fields.venue or cells.listing(paper), year=cells.year(paper)
    )


def remarks(paper: Paper, *, with_tags: bool = False) -> str:
    """The decision, and which of the values are filled in."""
    fields = paper.fields
    return str(
        Remarks(
            decision=paper.decision or "",
            reason=paper.reason,
            tags="; ".join(paper.tags) if with_tags else "",
            derived_title="" if fields.title else paper.heading,
            listing=cells.listing(paper),
            listing_year="" if fields.year else str(cells.year(paper) or ""),
        )
    )
