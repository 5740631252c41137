"""Says what the cells of a workbook's row mean: a value for each of some slots."""

import re
from typing import NamedTuple

from annotator.core.bids import BID_NAMES
from annotator.core.fields import stored
from annotator.core.ids import fold_name, tidy
from annotator.core.verdicts import Decision, Scale
from annotator.formats.handouts import workbook_columns as columns
from annotator.formats.handouts.filled_workbook import Cells
from annotator.store.declaring.kind import Kind
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.bid import BID
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.note import NOTE
from annotator.store.kinds.rating import RATING, rating_value
from annotator.store.kinds.summary import SUMMARY
from annotator.store.kinds.tagging import TAGGING
from annotator.store.kinds.unavailable import UNAVAILABLE

_BIDS = {name: bid for bid, name in BID_NAMES.items()}
_LONGEST_TAG = 100


class Slot(NamedTuple):
    """Of the reviewer, on one paper. A tag's key is its folded name here, and not yet its id."""

    kind: Kind
    key: str


def values_in(origin: columns.Origin, cells: Cells) -> dict[Slot, object]:
    """None takes a value back. An empty cell has no slot here. A tag's value is its name, and a comment's its text."""
    round_ = origin.round
    texts = {
        columns.NOTE: Slot(NOTE, ""),
        columns.SUMMARY: Slot(SUMMARY, round_),
        columns.DISCUSSION: Slot(COMMENT, f"{round_} w{origin.id}"),
    }
    marks = {
        columns.CONFLICT: Slot(CONFLICT_OF_INTEREST, origin.ids[0]),
        columns.DECLINE: Slot(DECLINE, round_),
        columns.UNAVAILABLE: Slot(UNAVAILABLE, round_),
    }
    found: dict[Slot, object] = {slot: cells[id_] or None for id_, slot in (texts | marks).items() if id_ in cells}
    if columns.BID in cells:
        found[Slot(BID, "")] = _BIDS.get(str(cells[columns.BID]))
    for question in origin.columns:
        if question.round and question.id in cells:
            value = cells[question.id]
            found[Slot(ANSWER, f"{round_} {question.id}")] = (
                None if value is None else stored.to_stored(question, value)
            )
    names = (tidy(name)[:_LONGEST_TAG] for name in re.split(r"[;\n]", str(cells.get(columns.TAGS) or "")))
    found |= {Slot(TAGGING, fold_name(name)): name for name in names if name}
    return found | _rating(origin, cells)


def _rating(origin: columns.Origin, cells: Cells) -> dict[Slot, object]:
    """A reason alone is a vote to exclude. A comment without a rating waits for one, as it does in the window."""
    rating, early, scale = Slot(RATING, origin.round), Slot(EARLY_COMMENT, origin.round), Scale.parse(origin.scale)
    reason, words = str(cells.get(columns.REASON) or ""), str(cells.get(columns.COMMENT) or "")
    given = cells.get(columns.RATING, Decision.EXCLUDE if reason else None)
    if given is not None:
        comment = ": ".join(filter(None, (reason if given == Decision.EXCLUDE else "", words)))
        return {rating: rating_value(scale.read(str(given)), scale, comment), early: None}
    found: dict[Slot, object] = {rating: None} if columns.RATING in cells else {}
    return found | {early: words or None} if columns.COMMENT in cells else found
