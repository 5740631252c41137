"""The methods paragraph. Each sentence says something that the project has recorded, and nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from annotator.core.agreement import Agreement
from annotator.core.rounds import Round
from annotator.core.wording import count, in_a_row, named_or_counted, quoted

_MOST_NAMED = 12
_MONTHS = "January February March April May June July August September October November December"


@dataclass(frozen=True, slots=True)
class StoppingTest:
    """The test of Callaghan and Müller-Hansen on what one screener read in their queue's order."""

    screener: str
    read: int
    p: float
    is_met: bool
    recall: float
    confidence: float


@dataclass(frozen=True, slots=True)
class Pass:
    """What was done in one round. It `reads_reports` from the stage on that assesses them.

    `reviews` counts each person's papers, and `by_number_of_reviews` the papers that had one review, two, and so on.
    Of all `ratings`, `blind_ratings` were given while the round was blind, and `learned` counts those of each person
    that were given in the order of the learning queue. `agreement` is None while blinding hides it.
    """

    round: Round
    reads_reports: bool
    reviews: Mapping[str, int]
    by_number_of_reviews: Mapping[int, int]
    ratings: int = 0
    blind_ratings: int = 0
    agreement: Agreement | None = None
    decided: int = 0
    deciders: Sequence[str] = ()
    learned: Mapping[str, int] = field(default_factory=dict)
    stopping_tests: Sequence[StoppingTest] = ()


def day(when: date) -> str:
    """In English, whatever the computer's language."""
    return f"{when.day} {_MONTHS.split()[when.month - 1]} {when.year}"


def describe(own: Pass) -> str:
    noun = "report" if own.reads_reports else "record"
    sentences = [*_who_reviewed(own, noun), *_blinding(own), *_agreement(own, noun), *_learning(own, noun)]
    if own.decided:
        where = "" if own.reviews else f" in the round {quoted(own.round.name)}"
        by = f" by {named_or_counted(own.deciders, _MOST_NAMED, 'people')}" if own.deciders else ""
        decisions = "The decision on" if own.decided == 1 else "The decisions on"
        sentences.append(f"{decisions} {count(own.decided, noun)}{where} {_was(own.decided)} recorded{by}.")
    return " ".join(sentences)


def _who_reviewed(own: Pass, noun: str) -> Iterator[str]:
    if not own.reviews:
        return
    papers = count(sum(own.by_number_of_reviews.values()), noun)
    if not own.round.asks_rating:
        work = f"extracted data from {papers}"
    elif own.round.full_text:
        work = f"assessed the full text of {papers}"
    else:
        work = f"{'assessed' if own.reads_reports else 'screened'} {papers}"
    start = f"In the round {quoted(own.round.name)}"
    if len(own.reviews) == 1:
        yield f"{start}, one reviewer ({next(iter(own.reviews))}) {work}."
        return
    named = f" ({in_a_row(list(own.reviews))})" if len(own.reviews) <= _MOST_NAMED else ""
    yield f"{start}, {count(len(own.reviews), 'reviewer')}{named} {work}."
    shares = sorted(own.by_number_of_reviews.items(), reverse=True)
    if len(shares) == 1:
        yield f"Each {noun} had {count(shares[0][0], 'reviewer')}."
    else:
        parts = [f"{number:,} had {count(size, 'reviewer')}" for size, number in shares]
        yield f"Of these, {in_a_row(parts)}."


def _blinding(own: Pass) -> Iterator[str]:
    if len(own.reviews) < 2 or not own.ratings:
        return
    what = "ratings" if own.round.asks_rating else "answers"
    if own.blind_ratings == own.ratings:
        yield f"They worked independently, blind to each other’s {what}."
    elif own.blind_ratings:
        blind = f"{own.blind_ratings:,} {_was(own.blind_ratings)}"
        yield f"Of their {own.ratings:,} {what}, {blind} given blind to the others’."
    else:  # a clean copy has no history, so this cannot say that there was none
        yield "No blinding is recorded for this round."


def _agreement(own: Pass, noun: str) -> Iterator[str]:
    found = own.agreement
    if found is None or found.percent is None:
        return
    kappa = ("Cohen’s kappa", found.cohen) if len(found.pairs) == 1 else ("Fleiss’ kappa", found.fleiss)
    figures = [
        f"{name} {value:z.2f}" for name, value in (kappa, ("Krippendorff’s alpha", found.alpha)) if value is not None
    ]
    beyond_chance = f" ({', '.join(figures)})" if figures else ""
    papers = count(found.papers, noun)
    yield f"On the {papers} with two ratings or more, agreement was {found.percent:.0f}%{beyond_chance}."


def _learning(own: Pass, noun: str) -> Iterator[str]:
    if own.learned:
        who = in_a_row([f"{name} rated {count(number, noun)}" for name, number in own.learned.items()])
        yield (
            f"{who} in an order set by active learning, in which a model that is retrained on the reviewer’s ratings "
            "offers the most likely relevant first; the model excluded nothing."
        )
    for test in own.stopping_tests:
        figure = "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
        yield (
            f"After {test.screener} had read {count(test.read, noun)} in the queue’s order, the stopping rule of "
            f"Callaghan and Müller-Hansen (2020) for {test.recall:.0%} recall at {test.confidence:.0%} confidence "
            f"was {'met' if test.is_met else 'not met'} ({figure})."
        )


def _was(number: int) -> str:
    return "was" if number == 1 else "were"
