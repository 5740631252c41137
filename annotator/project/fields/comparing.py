"""Sets the reviewers' answers to the form of the current round side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.core import paper_values
from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition, Value
from annotator.core.notes.highlights import Highlight
from annotator.core.papers import Answer, Paper
from annotator.project.context import Subject
from annotator.project.reviewing.rounds import blind_round_sharing_papers
from annotator.store.connections import Connection
from annotator.store.reads import annotations, completion, fields, library, papers
from annotator.store.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class ComparedPaper:
    """How many of its questions have different answers, and how many of those have no final value yet."""

    paper: int
    heading: str
    differing: int
    unsettled: int


@dataclass(frozen=True, slots=True)
class ComparedQuestion:
    """`answers` and `evidence` are by reviewer, in the order of `Comparison.reviewers`. `final` was given."""

    question: FieldDefinition
    answers: Sequence[Sequence[Answer]]
    evidence: Sequence[Sequence[Highlight]]
    final: Value | None
    differs: bool

    @property
    def is_unsettled(self) -> bool:
        return self.differs and self.final is None


@dataclass(frozen=True, slots=True)
class Comparison:
    paper: Paper
    reviewers: Sequence[str]
    questions: Sequence[ComparedQuestion]


class Comparisons(Subject):
    """Where a round is blind, the chair alone is shown a paper's answers here, once its reviews are all in."""

    def all(self) -> list[ComparedPaper]:
        """The papers of the round that have answers, in the order in which they were imported."""
        with self._context.reading() as (connection, view):
            opened = _for_the_chair(connection, view)
            differing: dict[int, list[bool]] = {}
            for question in view.fields.form:
                settled = fields.final_values(connection, opened, question)
                for paper, given in fields.answers_by_paper(connection, opened, question).items():
                    differing.setdefault(paper, [])
                    if _differ(question, list(given.values())):
                        differing[paper].append(paper not in settled)
            shown = set(differing)
            if opened is not view:
                shown.intersection_update(completion.with_all_reviews(connection, view))
            titles = library.titles(connection, [paper for paper in library.numbers(connection) if paper in shown])
        return [ComparedPaper(n, title.heading, len(differing[n]), sum(differing[n])) for n, title in titles.items()]

    def of(self, paper: int) -> Comparison | None:
        """None if the paper is no more."""
        with self._context.reading() as (connection, view):
            opened = _for_the_chair(connection, view)
            view = opened if opened is view or paper in completion.with_all_reviews(connection, view) else view
            if (loaded := papers.load(connection, view, [paper]).get(paper)) is None:
                return None
            marked = annotations.highlights_on_paper(connection, view, loaded.number)
        given = [answer for answer in loaded.answers if answer.field.round == view.round.id]
        reviewers = list(dict.fromkeys(answer.reviewer for answer in given))
        questions = [
            ComparedQuestion(
                question,
                [[own for own in given if (own.field.id, own.reviewer) == (question.id, who)] for who in reviewers],
                [[own for own in marked.get(who, ()) if question.title in own.questions] for who in reviewers],
                paper_values.given_value(loaded, question),
                _differ(question, [answer.value for answer in paper_values.answers_to(loaded, question)]),
            )
            for question in view.fields.form
        ]
        return Comparison(loaded, reviewers, questions)


def _differ(question: FieldDefinition, given: Sequence[Value]) -> bool:
    """Two people never write the same paragraphs, so those are no difference to settle."""
    return len(given) > 1 and not question.is_long and values.agreed(given) is None


def _for_the_chair(connection: Connection, view: Viewpoint) -> Viewpoint:
    """This round's answers are also hidden while another blind round has its papers."""
    return completion.as_if_open(view) if view.is_chair and blind_round_sharing_papers(connection, view) else view
