"""In a full-text stage, each exclusion has a reason. Every gesture passes through here, whatever its route."""

import json
from collections.abc import Collection

from annotator.core.errors import AnnotatorError
from annotator.core.reasons import listed_reason
from annotator.core.rounds import Round
from annotator.core.verdicts import Decision
from annotator.core.wording import first_few, quoted
from annotator.store.connections import Connection
from annotator.store.declaring.kind import Kind
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.rating import RATING
from annotator.store.reads import full_texts
from annotator.store.viewpoint import Viewpoint

_MOST_NAMED = 9


class MissingReasonError(AnnotatorError):
    """An exclusion was refused, since it has no reason."""


def require_reasons(connection: Connection, view: Viewpoint, kinds: Collection[Kind]) -> None:
    """Raises if the change that is about to be stored excludes a paper without a reason.

    One that had none before its stage was marked may still be commented on.
    """
    stages = [id_ for id_, round_ in view.rounds.items() if round_.full_text]
    if not (stages and (RATING in kinds or DECISION in kinds)):
        return
    for kind, round_id, value, before in full_texts.intended_verdicts(connection, stages):
        round_, is_vote = view.rounds[round_id], kind == RATING.name
        lacks_reason = _vote_lacks_reason if is_vote else _decision_lacks_reason
        if lacks_reason(round_, value) and not (is_vote and before and lacks_reason(round_, before)):
            raise MissingReasonError(_refusal(round_, is_vote))


def _decision_lacks_reason(round_: Round, stored: str) -> bool:
    verdict = json.loads(stored)
    return verdict["value"] == Decision.EXCLUDE and not verdict.get("reason")


def _vote_lacks_reason(round_: Round, stored: str) -> bool:
    """Where the round lists reasons, it must be one of them. A low number is no exclusion."""
    verdict = json.loads(stored)
    comment = verdict.get("comment", "")
    has_reason = listed_reason(comment, round_.reasons) if round_.reasons else comment
    return round_.scale.spell(verdict["value"]) == Decision.EXCLUDE and not has_reason


def _refusal(round_: Round, is_vote: bool) -> str:
    listed = first_few([quoted(reason) for reason in round_.reasons], _MOST_NAMED)
    if is_vote:
        remedy = f"start the comment with one of {listed}" if listed else "give it as the comment"
    else:
        remedy = f"give one, such as {listed}" if listed else "give one"
    return f"{quoted(round_.name)} reads full texts, so each exclusion needs a reason; {remedy}."
