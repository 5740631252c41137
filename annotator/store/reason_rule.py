"""The SQL function that reads the reason for exclusion out of a rating's comment, and the parameter that it takes."""

import json
from functools import lru_cache

from sqlalchemy import func

from annotator.core.ids import fold_name
from annotator.core.reasons import stated_reason
from annotator.core.rounds import Round
from annotator.store.expressions import Condition, Value, constant


def of(round_: Round) -> str | None:
    """None for a round in which reasons are not compared."""
    return json.dumps([round_.reasons, round_.scale.three_way]) if round_.full_text else None


def is_for_votes(rule: Value) -> Condition:
    """Whether the round is a full-text stage with a three-way scale."""
    return func.json_extract(rule, constant("$[1]")) == constant(1)


@lru_cache(maxsize=4096)
def reason_given(comment: str, rule: str) -> str | None:
    """It is the same for two spellings of one reason, and null for none."""
    listed, is_vote = json.loads(rule)
    return fold_name(stated_reason(comment, listed, in_own_words=is_vote)) or None
