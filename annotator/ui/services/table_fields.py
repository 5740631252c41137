"""Which fields are the table's columns."""

from collections.abc import Sequence

from annotator.core.fields import definitions
from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.fields.inference import promise_as_a_filter
from annotator.ui.services.overview import Overview

_MOST_IMPORTED = 4


def shown_columns(overview: Overview, chosen: Sequence[str] | None) -> list[FieldDefinition]:
    """The title always comes first. A chosen field that is no more is left out."""
    fields = _usual(overview) if chosen is None else filter(None, map(overview.fields.by_id, chosen))
    return [definitions.HEADING, *(own for own in fields if own != definitions.HEADING and not own.hidden)]


def _usual(overview: Overview) -> list[FieldDefinition]:
    """What people here have worked on, and then a few of the columns that came with the papers."""
    fields, totals = overview.fields, overview.totals
    others_rate = any(reviewer.rated and not reviewer.is_you for reviewer in overview.reviewers)
    mean = (
        [definitions.MEAN_RATING]
        if others_rate and overview.round.asks_rating and not overview.round.scale.three_way
        else []
    )
    verdicts = [definitions.YOUR_RATING] if totals.rated or not (others_rate or fields.form) else []
    verdicts += [definitions.DECISION] if overview.purpose.has_reviewers or any(totals.decided.values()) else []
    chosen = [own for own in fields.imported if own.shown]
    if questions := [question for question in fields.form if not question.is_long]:
        return [*mean, *questions, *verdicts, *fields.own, *chosen]
    telling = [own for own in fields.imported if not own.hidden and promise_as_a_filter(own.name) >= 0]
    brief = [own for own in telling if own.type in (ValueType.CHOICE, ValueType.NUMBER)]
    lists = [own for own in telling if own.type is ValueType.CHOICES]
    chosen = chosen or [*brief, *lists][:_MOST_IMPORTED]
    return [*fields.own, *mean, *verdicts, *chosen, definitions.YEAR, definitions.TAGS]
