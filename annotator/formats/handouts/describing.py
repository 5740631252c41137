"""What a page and a workbook both say of a paper: its byline, and what others have written about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from annotator.core import paper_values
from annotator.core.addresses import own_address
from annotator.core.fields import values
from annotator.core.fields.catalogue import Catalogue
from annotator.core.fields.definitions import Origin
from annotator.core.handouts import Handout
from annotator.core.markup import plain
from annotator.core.papers import Paper

_MOST_AUTHORS = 3


@dataclass(frozen=True, slots=True)
class Part:
    """One thing that a review says. A `is_long` text is Markdown, and a comment has no `name`."""

    name: str
    text: str
    is_long: bool = False


@dataclass(frozen=True, slots=True)
class OtherReview:
    reviewer: str
    parts: Sequence[Part]
    time: str


def byline(handout: Handout, paper: Paper) -> str:
    """A reviewer, who must notice conflicts of interest, is told of every author."""
    authors, most = paper.fields.authors, None if handout.recipient else _MOST_AUTHORS
    names = "; ".join(map(plain, authors[:most])) + (" et al." if most and len(authors) > most else "")
    credit = names, plain(paper.fields.venue), str(paper.fields.year or "")
    chosen = (
        _columns_in_full(paper, handout.fields)
        if handout.recipient
        else paper_values.chosen_texts(paper, handout.fields)
    )
    return " · ".join(filter(None, (*credit, *chosen)))


def _columns_in_full(paper: Paper, fields: Catalogue) -> list[str]:
    """A reviewer's file has only the columns that were chosen for it."""
    shown = (field for field in fields if field.origin is Origin.IMPORTED and not field.hidden and field.role is None)
    return [f"{field.name}: {text}" for field in shown if (text := paper_values.text_of(paper, field))]


def address(handout: Handout, paper: Paper) -> str:
    """Where a reviewer is not to know the authors, a link would name them with one click."""
    return "" if handout.recipient and handout.round.hides_authors else own_address(paper)


def deadline(handout: Handout) -> str:
    """That of the reviews says nothing to those who are discussing them after it."""
    due = handout.round.due
    return "" if due is None or (handout.round.in_discussion and due < date.today()) else due.isoformat()


def other_reviews(handout: Handout, paper: Paper) -> list[OtherReview]:
    """Those of this round that count, in the order of the reviewers' names."""
    parts: dict[str, list[Part]] = {}
    times = {}
    for rating in paper.ratings:
        if rating.counts and not rating.yours:
            meaning = handout.round.labels.get(rating.point, "")
            parts[rating.reviewer] = [Part("Rating", f"{rating.value} {meaning}".strip())]
            parts[rating.reviewer] += [Part("", rating.comment, is_long=True)] if rating.comment else []
            times[rating.reviewer] = rating.time
    for question in handout.fields.form:
        name = f"{question.name} (for the committee)" if question.confidential else question.name
        for answer in paper_values.answers_to(paper, question):
            if not answer.yours:
                text = values.spell_with_label(question, answer.value)
                parts.setdefault(answer.reviewer, []).append(Part(name, text, question.is_long))
    return [OtherReview(name, parts[name], times.get(name, "")) for name in sorted(parts, key=str.casefold)]
