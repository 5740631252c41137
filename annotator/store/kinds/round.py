"""A pass of reviewing. The key says which of its settings it is."""

import re
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from sqlalchemy import not_

from annotator.core.changes import Effect
from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import folded
from annotator.core.outcomes import Outcome
from annotator.core.verdicts import Decision, Scale
from annotator.store.declaring.blinding import Visibility
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import About, Kind
from annotator.store.declaring.presenting import OTHER_VALUE, PastFact
from annotator.store.declaring.sharing import Audience, Sharing, Writer
from annotator.store.declaring.values import MARK, TEXT, TEXTS, WHOLE, Shape, Whole
from annotator.store.expressions import one_of


class StoredOutcome(TypedDict):
    """A search goes by `folded`. One that is `removed` is kept, so that its id is never given to another."""

    id: str
    name: str
    folded: str
    counts_as: Decision
    quota: NotRequired[Whole]
    removed: NotRequired[bool]


def outcomes_value(outcomes: Sequence[Outcome], removed: Sequence[Outcome]) -> list[StoredOutcome] | None:
    value = []
    for outcome in (*outcomes, *removed):
        stored = StoredOutcome(
            id=outcome.id, name=outcome.name, folded=folded(outcome.name), counts_as=outcome.counts_as
        )
        if outcome in removed:
            stored["removed"] = True
        elif outcome.quota is not None:
            stored["quota"] = outcome.quota
        value.append(stored)
    return value or None


def _require_points(labels: dict[str, str]) -> None:
    if not all(re.fullmatch(r"-?[0-9]{1,9}", point) for point in labels):
        raise AnnotatorError("only the points of a scale have labels")


LABELS = Shape(dict[str, str], _require_points)
SETTINGS = {
    "scale": Shape(str, Scale.parse),
    "labels": LABELS,
    "criteria": TEXT,
    "reasons": TEXTS,  # for exclusion
    "blind": MARK,
    "hides_authors": MARK,
    "limited": MARK,  # it has only the papers that were put into it
    "stage": MARK,  # a limited round: it also has every paper that the rounds before it include
    "full_text": MARK,  # a stage: it reads full texts, and each exclusion needs a reason
    "per_paper": WHOLE,  # how many reviewers each paper was last assigned
    "unrated": MARK,  # its form alone makes a review, without a rating
    "discussion": MARK,  # a paper's reviewers are sent each other's reviews and comments
    "deadline": TEXT,  # the date by which reviews are due, in ISO 8601
    "shortlist": MARK,  # it is a reading group's vote
    "outcomes": Shape(list[StoredOutcome]),
}
# What the round's mail is made from. Only those who draft it read these.
MAIL_SETTINGS = {
    "templates": Shape(dict[str, str]),  # by the id of an outcome, a decision's word, or what reviewers are asked for
    "event": TEXT,  # what the papers were submitted to
    "sender": TEXT,
    "address_field": TEXT,  # the id of the field that has the authors' addresses
    "addresses": Shape(dict[str, list[str]]),  # by a record's id, as a file of authors gave them
}
_NOT_FOR_REVIEWERS = ("outcomes", *MAIL_SETTINGS)
# The one setting that a paper's history tells of.
TOLD_IN_HISTORY = "blind"


def _tell(past: PastFact) -> str:
    name = past.names.get(past.subject, "")
    return f"Blinded {name}" if past.value else f"Opened {name}"


ROUND: Kind = Kind(
    name="round",
    about=About.NAME,
    owned=False,
    value={"name": TEXT, "rank": WHOLE, **SETTINGS, **MAIL_SETTINGS},
    writer=Writer.TEAM,
    sharing=Sharing(
        Audience.EVERYONE,
        only_if=lambda to: not_(one_of(to.fact.c.key, _NOT_FOR_REVIEWERS)),
        in_every_bundle=("name", "rank", "scale", "blind"),
    ),
    visibility=Visibility.EVERYONE,
    is_work=False,
    derived=Feeds.NAMES,
    effects=Effect.VIEWPOINT | Effect.TAGS,
    search=None,
    paper_part=None,
    export_columns={},
    noun=OTHER_VALUE,
    history=_tell,
)
