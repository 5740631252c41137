"""The list of the kinds of fact. Writing, receiving, sending, blinding, deriving, searching and history all read it."""

from collections.abc import Callable, Iterable

from annotator.core.changes import Effect
from annotator.store.declaring import values
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import Kind
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.assignment import ASSIGNMENT
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.bid import BID
from annotator.store.kinds.column import COLUMN
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.correction import CORRECTION
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.decline import DECLINE
from annotator.store.kinds.description import DESCRIPTION
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.field import FIELD
from annotator.store.kinds.file_name import FILE_NAME
from annotator.store.kinds.final_value import FINAL_VALUE
from annotator.store.kinds.highlight import HIGHLIGHT
from annotator.store.kinds.lead import LEAD
from annotator.store.kinds.link import LINK
from annotator.store.kinds.match import MATCH
from annotator.store.kinds.meeting import MEETING
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.note import NOTE
from annotator.store.kinds.option import OPTION
from annotator.store.kinds.own_value import OWN_VALUE
from annotator.store.kinds.pdf import PDF
from annotator.store.kinds.pick import PICK
from annotator.store.kinds.preference import PREFERENCE
from annotator.store.kinds.project import PROJECT
from annotator.store.kinds.queue import QUEUE
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.kinds.round import ROUND
from annotator.store.kinds.saved_search import SAVED_SEARCH
from annotator.store.kinds.skip import SKIP
from annotator.store.kinds.source import SOURCE
from annotator.store.kinds.study import STUDY
from annotator.store.kinds.summary import SUMMARY
from annotator.store.kinds.tag import TAG
from annotator.store.kinds.tagging import TAGGING
from annotator.store.kinds.trash import TRASH
from annotator.store.kinds.turn import TURN
from annotator.store.kinds.unavailable import UNAVAILABLE

# A report of a received file counts the kinds in this order.
KINDS = (
    RATING,
    ANSWER,
    COMMENT,
    SUMMARY,
    NOTE,
    TAGGING,
    DECISION,
    OWN_VALUE,
    FINAL_VALUE,
    ASSIGNMENT,
    LEAD,
    BID,
    DECLINE,
    CONFLICT_OF_INTEREST,
    HIGHLIGHT,
    EARLY_COMMENT,
    ATTACHMENT,
    FILE_NAME,
    PDF,
    SKIP,
    TURN,
    QUEUE,
    MEMBERSHIP,
    UNAVAILABLE,
    STUDY,
    PICK,
    MEETING,
    MATCH,
    LINK,
    CORRECTION,
    PREFERENCE,
    TRASH,
    SOURCE,
    DESCRIPTION,
    PROJECT,
    REVIEWER,
    ROUND,
    TAG,
    SAVED_SEARCH,
    FIELD,
    OPTION,
    COLUMN,
)
BY_NAME = {kind.name: kind for kind in KINDS}


def names_where(test: Callable[[Kind], object]) -> list[str]:
    """The names of the kinds that pass a test, in the order of the list."""
    return [kind.name for kind in KINDS if test(kind)]


def known(names: Iterable[str]) -> list[Kind]:
    """Leaves out the kinds of later versions, whose facts are kept and passed on but never read."""
    return [BY_NAME[name] for name in names if name in BY_NAME]


def effects_of(names: Iterable[str], *, reshaped: bool) -> Effect:
    """What a change to these kinds makes out of date. It is `reshaped` if papers came, went, merged or changed."""
    changed, effects = known(names), Effect.NONE
    for kind in changed:
        effects |= kind.effects
    if not reshaped:
        return effects
    only_corrects = bool(changed) and all(kind.derived is Feeds.FIELDS for kind in changed)
    return effects | Effect.TAGS if only_corrects else effects | Effect.TAGS | Effect.LISTS


def misfit(kind_name: str, key: str, stored: str | None, *, is_owned: bool) -> str:
    """Says why a fact cannot be read, or is empty. A kind or key of a later version may have any value."""
    kind = BY_NAME.get(kind_name)
    if kind is not None and kind.owned != is_owned:
        return "it names no owner" if kind.owned else "it names an owner"
    if stored is None:
        return ""
    return kind.misfit(key, stored) if kind else values.misfit(values.ANYTHING, stored)
