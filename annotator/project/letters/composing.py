"""Makes the letter to a decided paper's authors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.core import cells, paper_values
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldDefinition
from annotator.core.letters.addresses import addresses_in, distinct, guess_field
from annotator.core.letters.drafts import Draft
from annotator.core.letters.feedback import Feedback, feedback
from annotator.core.letters.templates import Template
from annotator.core.markup import plain
from annotator.core.outcomes import outcome_named
from annotator.core.papers import Paper
from annotator.core.wording import first_few, in_a_row
from annotator.project.letters.stationery import WORDS, MailSettings, read_settings
from annotator.store.connections import Connection
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import completion, library, names, papers
from annotator.store.viewpoint import Viewpoint

_BATCH = 500
_MOST_NAMED = 15
_PAPERS_TO_GUESS_FROM = 200
_OF_REVIEWERS = frozenset({"reviews", "summary"})
_BLIND = (
    "The letters would lack the reviews, which are hidden while the round is blind; "
    "the chair opens it under Criteria, or with “round --open”."
)


@dataclass(frozen=True, slots=True)
class Letter:
    """`values` are those of its placeholders. One that `may_name` a reviewer should be read before it goes."""

    draft: Draft
    values: Mapping[str, str]
    may_name: bool


@dataclass(frozen=True, slots=True)
class Addressee:
    """A decided paper, with the `key` of its template and all that a letter can say of it.

    Its feedback `is_blind` if blinding hides some of it, and `is_barred` by the reader's conflict of interest.
    """

    to: Sequence[str]
    key: str
    values: Mapping[str, str]
    may_name: bool
    is_blind: bool
    is_barred: bool
    is_untitled: bool = False

    @property
    def title(self) -> str:
        return f"{self.values['number']}  {self.values['title']}"

    def is_withheld(self, template: Template) -> bool:
        return self.is_barred and not _OF_REVIEWERS.isdisjoint(template.placeholders)

    def quotes_a_heading(self, template: Template) -> bool:
        """Whether its letter would give the authors a title that they never wrote."""
        return self.is_untitled and "title" in template.placeholders and not self.is_withheld(template)

    def lacks_reviews(self, template: Template) -> bool:
        return self.is_blind and not _OF_REVIEWERS.isdisjoint(template.placeholders)

    def letter(self, template: Template, sender: str) -> Letter:
        """The values lack the feedback that the template has no place for."""
        unused = _OF_REVIEWERS - template.placeholders
        if self.is_withheld(template):
            raise AnnotatorError(
                "You have a conflict of interest with this paper, so another member writes its letter."
            )
        if self.lacks_reviews(template):
            raise AnnotatorError(_BLIND)
        draft = Draft(self.to, *template.fill(self.values), sender)
        return Letter(draft, {**self.values, **dict.fromkeys(unused, "")}, self.may_name and unused != _OF_REVIEWERS)


@dataclass(frozen=True, slots=True)
class Mailing:
    """`address_field` is the chosen one, or else the guessed."""

    settings: MailSettings
    address_field: FieldDefinition | None
    addressees: Sequence[Addressee]


def read_mailing(connection: Connection, view: Viewpoint, numbers: Sequence[int]) -> Mailing:
    """It has those of these papers that are decided."""
    settings = read_settings(connection, view)
    view = settings.view
    if view.hides_authors:
        raise AnnotatorError("This round hides the authors, so only the chair can write to them.")
    sample = papers.load(connection, view, library.numbers(connection)[:_PAPERS_TO_GUESS_FROM])
    field = settings.address_field or guess_field(settings.fields, list(sample.values()))
    emails = names.properties(connection, REVIEWER, "email").values()
    committee = frozenset([*(person.name for person in names.every(connection, REVIEWER)), *emails])
    addressees = []
    for start in range(0, len(numbers), _BATCH):
        batch = numbers[start : start + _BATCH]
        shown = papers.load(connection, view, batch)
        # These tell only whether anything is hidden.
        whole = papers.load(connection, completion.as_if_open(view), batch) if view.is_blinded else shown
        for paper in (shown[number] for number in batch if number in shown and shown[number].decision):
            is_blind = _amount_of_feedback(paper) != _amount_of_feedback(whole[paper.number])
            addressees.append(_addressee(paper, settings, field, committee, is_blind=is_blind))
    return Mailing(settings, field, addressees)


def numbered(numbers: Sequence[str]) -> str:
    """As in "paper 2", "papers 2 and 9", and for many, "papers 2, 9, … (40 in all)"."""
    if len(numbers) > _MOST_NAMED:
        return f"papers {first_few(numbers, _MOST_NAMED)} ({len(numbers):,} in all)"
    return f"{'paper' if len(numbers) == 1 else 'papers'} {in_a_row(numbers)}"


def spell_authors(paper: Paper) -> str:
    """Names that are written "Lee, Ann" are divided by semicolons."""
    authors = [plain(name) for name in paper.fields.authors]
    return "; ".join(authors) if any("," in name for name in authors) else in_a_row(authors)


def _amount_of_feedback(paper: Paper) -> int:
    return len(paper.ratings) + len(paper.answers) + len(paper.summaries)


def _addressee(
    paper: Paper, settings: MailSettings, field: FieldDefinition | None, committee: frozenset[str], *, is_blind: bool
) -> Addressee:
    assert paper.decision is not None
    view = settings.view
    is_barred = view.you.name in paper.conflicts_of_interest
    rounds, questions = list(view.rounds.values()), view.fields.questions
    told = Feedback() if is_barred else feedback(paper, rounds, questions, committee, settings.chairs)
    values = {
        **settings.shared_values,
        **{f"@{own.key}": paper_values.text_of(paper, own) for own in settings.fields},
        "id": paper.id,
        "number": " ".join(cells.short_id(paper).split()),
        "title": " ".join(paper.heading.split()),
        "authors": spell_authors(paper),
        "outcome": paper.outcome or WORDS.decided[paper.decision],
        "decision": WORDS.decided[paper.decision].lower(),
        "reason": paper.reason,
        "summary": told.summary,
        "reviews": told.reviews,
    }
    records = dict.fromkeys([paper.id, *(seen.record for seen in paper.sightings)])
    listed = [address for id_ in records for text in settings.addresses.get(id_, ()) for address in addresses_in(text)]
    in_field = addresses_in(paper_values.text_of(paper, field)) if field else []
    to = distinct((in_field or listed) if settings.address_field else (listed or in_field))
    outcome = outcome_named(view.settings.outcomes, paper.outcome)
    key = outcome.id if outcome and outcome.counts_as is paper.decision else paper.decision.value
    return Addressee(to, key, values, told.may_name, is_blind, is_barred, is_untitled=not paper.fields.title)
