"""What the authors of a paper are shown of its reviewing: the summary, and the reviews without names."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition, ValueType
from annotator.core.letters.anonymity import Anonymiser
from annotator.core.papers import Answer, Paper, Rating
from annotator.core.rounds import Round


@dataclass(frozen=True, slots=True)
class Feedback:
    """Both texts have their headings, or are empty. One that `may_name` a reviewer should be read before it goes."""

    summary: str = ""
    reviews: str = ""
    may_name: bool = False


def feedback(
    paper: Paper,
    rounds: Sequence[Round],
    questions: Sequence[FieldDefinition],
    committee: Collection[str],
    chairs: Collection[str] = (),
) -> Feedback:
    """It is that of the round which decided the paper, or else of the last one before it that has any.

    `questions` are in the order of their forms, and `committee` has everyone's names and addresses.
    """
    involved = {own.reviewer for own in paper.ratings} | {own.reviewer for own in paper.answers}
    involved |= {own.reviewer for own in paper.summaries} | {own.reviewer for own in paper.comments}
    involved |= {own.reviewer for own in paper.assignments}
    anonymiser, summary, reviews = Anonymiser(committee, sorted(involved)), "", ""
    for round_ in dropwhile(lambda round_: round_.name != paper.decided_in, reversed(rounds)):
        summary = summary or _summary(paper, round_, anonymiser, chairs)
        if reviews := "" if round_.is_shortlist else _reviews(paper, round_, questions, anonymiser):
            break
    return Feedback(summary, reviews, anonymiser.is_doubtful)


def _summary(paper: Paper, round_: Round, anonymiser: Anonymiser, chairs: Collection[str]) -> str:
    """Nobody can edit another's summary, so the chair's outranks the lead's, and that an earlier lead's."""
    counting = [
        own for own in paper.summaries if own.round == round_.name and own.reviewer not in paper.conflicts_of_interest
    ]
    by_chair, by_lead = ([own for own in counting if own.reviewer in names] for names in (chairs, [paper.lead]))
    texts = sorted({anonymiser.clean(own.text) for own in by_chair or by_lead or counting} - {""})
    return _under("Summary of the reviews", texts) if texts else ""


def _reviews(paper: Paper, round_: Round, questions: Sequence[FieldDefinition], anonymiser: Anonymiser) -> str:
    """Their order goes by a hash of their texts, so it says nothing of who wrote them, or when."""
    parts: dict[str, list[str]] = defaultdict(list)
    for rating in paper.ratings:
        if rating.round == round_.name and rating.absence is None:
            parts[rating.reviewer] += [_spell_rating(rating, round_), anonymiser.clean(rating.comment)]
    for question in (question for question in questions if not question.confidential):
        for answer in paper.answers:
            if answer.field.id == question.id and answer.round == round_.name and answer.absence is None:
                parts[answer.reviewer].append(_spell_answer(answer, anonymiser))
    texts = ["\n\n".join(filter(None, own)) for name, own in parts.items() if name not in paper.conflicts_of_interest]
    texts.sort(key=lambda text: hashlib.sha256(f"{paper.id}\0{text}".encode()).digest())
    return "\n\n".join(_under(f"Reviewer {number}", [text]) for number, text in enumerate(texts, 1))


def _spell_rating(rating: Rating, round_: Round) -> str:
    if round_.scale.three_way:
        return f"Recommendation: {rating.value}"
    label = f" ({round_.labels[rating.point]})" if rating.point in round_.labels else ""
    return f"Rating: {rating.value}{label}, on a scale from {round_.scale.low} to {round_.scale.high}"


def _spell_answer(answer: Answer, anonymiser: Anonymiser) -> str:
    question, text = answer.field, anonymiser.clean(values.spell_with_label(answer.field, answer.value))
    if question.type is ValueType.SCALE:
        text += f", on a scale from {question.scale.low} to {question.scale.high}"
    name = question.name if question.name.endswith(("?", ":")) else f"{question.name}:"
    return f"{name}\n{text}" if question.is_long or "\n" in text else f"{name} {text}"


def _under(heading: str, paragraphs: Sequence[str]) -> str:
    return "\n\n".join([f"{heading}\n{'-' * len(heading)}", *paragraphs])
