"""The columns of a reviewer's workbook that are filled in, each described as a field, and what they start with."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec

from annotator.core import paper_values
from annotator.core.bids import BID_NAMES, nearest_bid
from annotator.core.fields import values
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Option, ValueType
from annotator.core.handouts import HandedPaper, Handout, Recipient
from annotator.core.papers import Absence, Paper
from annotator.core.reasons import listed_reason, with_reason
from annotator.core.verdicts import Decision
from annotator.core.wording import BETWEEN_VERSIONS
from annotator.formats.handouts.packing import ChangeRow, FactRow

# The ids of the columns that are no questions. They are part of the file format.
BID, RATING, REASON, COMMENT, TAGS, NOTE = "bid", "rating", "reason", "comment", "tags", "note"
CONFLICT, DECLINE, UNAVAILABLE, DISCUSSION, SUMMARY = "interest", "decline", "unavailable", "discussion", "summary"
# The hidden column by which a row is known, and the others that are only read.
ID = "id"
READ_ONLY = ("No.", "Title", ID, "reviewer", "Abstract")


class SentRow(msgspec.Struct):
    """Work goes on the first of the `records`. `cells` has the text that each of its open columns went out with."""

    number: str
    records: list[str]
    cells: dict[str, str]


class Origin(msgspec.Struct):
    """All that is needed to read a workbook when it comes back, whatever has happened to the project since."""

    version: int
    id: str
    made: str
    project: str
    name: str
    ids: list[str]
    round: str
    scale: str
    columns: list[FieldDefinition]
    rows: dict[str, SentRow]
    facts: list[FactRow]
    changes: list[ChangeRow]


def columns_of(handout: Handout, recipient: Recipient) -> list[FieldDefinition]:
    """No two have the same name."""
    own = list(_for_bidding() if recipient.asks_bids else _for_reviewing(handout, recipient))
    own += [
        FieldDefinition("Tags", id=TAGS, help="Your own labels, divided by semicolons."),
        FieldDefinition("Note", id=NOTE, is_long=True, help="It is sent back too, but never to the authors."),
    ]
    taken = {folded(name) for name in (*READ_ONLY, *(column.name for column in own if not column.round))}
    for at, column in enumerate(own):
        if column.round:
            while folded(own[at].name) in taken:
                own[at] = replace(column, name=f"{own[at].name} (question)")
            taken.add(folded(own[at].name))
    return own


def _for_bidding() -> Iterator[FieldDefinition]:
    yield _choice("Bid", BID, BID_NAMES.values(), "How much you would like to review the paper.")
    yield _mark("Conflict of interest", CONFLICT, "With yes, you will not be given the paper, nor see its reviews.")


def _for_reviewing(handout: Handout, recipient: Recipient) -> Iterator[FieldDefinition]:
    round_, form = handout.round, handout.fields.form
    if round_.asks_rating or not form:
        if round_.scale.three_way:
            yield replace(_choice("Rating", RATING, Decision, ""), required=True)
        else:
            yield FieldDefinition(
                "Rating", ValueType.SCALE, id=RATING, scale=round_.scale, labels=round_.labels, required=True
            )
        if round_.scale.three_way and round_.reasons:
            yield _choice("Reason", REASON, round_.reasons, "Why you exclude it.")
        yield FieldDefinition(
            "Comment",
            id=COMMENT,
            is_long=True,
            help="On your rating." + " The authors may be sent it." * recipient.reaches_authors,
        )
    yield from form
    if round_.in_discussion:
        advice = "One comment for the other reviewers, whose own are on the sheet Discussion. The authors never see it."
        yield FieldDefinition("Add to the discussion", id=DISCUSSION, is_long=True, help=advice)
    if round_.in_discussion and any(handed.paper.you_lead for handed in handout.papers):
        advice = "Only where you are the lead reviewer. The authors will read it, without your name."
        yield FieldDefinition("Summary", id=SUMMARY, is_long=True, help=advice)
    yield _mark("Conflict of interest", CONFLICT, "With yes, no rating of yours counts.")
    yield _mark("Decline", DECLINE, "With yes, the paper goes to somebody else.")
    if round_.full_text:
        yield _mark("Not retrieved", UNAVAILABLE, "The full text cannot be had.")


def _choice(name: str, id_: str, labels: Iterable[str], help_: str) -> FieldDefinition:
    return FieldDefinition(
        name, ValueType.CHOICE, id=id_, options=tuple(Option(str(own)) for own in labels), help=help_
    )


def _mark(name: str, id_: str, help_: str) -> FieldDefinition:
    return FieldDefinition(name, ValueType.YES_NO, id=id_, help=help_)


def cells_of(handout: Handout, recipient: Recipient, handed: HandedPaper) -> dict[str, str]:
    """What the reviewer has said so far, by the id of the column. Of values in conflict, only texts are given."""
    paper, rating, reasons = handed.paper, handed.paper.your_rating, handout.round.reasons
    words = with_reason(handed.comment, "", reasons) if rating and rating.value == Decision.EXCLUDE else handed.comment
    marks = {CONFLICT: paper.conflicts_of_interest, DECLINE: paper.declined, UNAVAILABLE: paper.not_retrieved_by}
    cells = {
        BID: BID_NAMES[nearest_bid(paper.your_bid)] if paper.your_bid else "",
        RATING: str(rating.value) if rating else "",
        REASON: listed_reason(handed.comment, reasons) if words != handed.comment else "",
        COMMENT: words,
        TAGS: "; ".join(paper.tags),
        NOTE: BETWEEN_VERSIONS.join(note.text for note in paper.notes if note.yours),
        **{column: values.YES if recipient.name in names else "" for column, names in marks.items()},
        **{question.id: _answer(paper, question) for question in handout.fields.form},
    }
    if handed.asked:
        cells[DISCUSSION] = ""
    if paper.you_lead:
        cells[SUMMARY] = BETWEEN_VERSIONS.join(own.text for own in paper.summaries if own.yours and own.current)
    return cells


def _answer(paper: Paper, question: FieldDefinition) -> str:
    shown = (None, Absence.CONFLICT) if question.type is ValueType.TEXT else (None,)
    versions = paper_values.your_versions(paper, question)
    return BETWEEN_VERSIONS.join(values.spell(own.value) for own in versions if own.absence in shown)
