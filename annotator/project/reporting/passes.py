"""Gathers what the project has recorded of how each round was done."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from annotator.core.agreement import agreement
from annotator.core.order import QueueOrder
from annotator.core.report.methods import Pass, StoppingTest
from annotator.core.report.prisma import Outcome, Prisma
from annotator.project.reporting.counting import rounds_of_reports
from annotator.project.reviewing.queue import stopping_of
from annotator.project.reviewing.rounds import blind_round_sharing_papers
from annotator.store.connections import Connection
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.turn import TURN
from annotator.store.reads import names, ratings, reporting
from annotator.store.reads.reporting import Act, Setting
from annotator.store.viewpoint import Viewpoint


def passes(connection: Connection, view: Viewpoint, prisma: Prisma) -> Iterator[Pass]:
    """The rounds in which anybody has reviewed or decided.

    A stopping rule matters only if records were left unread, and a report that was not retrieved was not assessed.
    """
    has_unread, not_retrieved = bool(prisma.papers(Outcome.UNREAD)), set(prisma.papers(Outcome.NOT_RETRIEVED))
    spellings = names.spellings(connection)
    rated, answered, decided, turns = (reporting.acts(connection, kind) for kind in (RATING, ANSWER, DECISION, TURN))
    blindings = {id_: reporting.past_blinding(connection, id_) for id_ in view.rounds}
    for id_, round_ in view.rounds.items():
        named = names.by_id(connection, id_)
        assert named is not None
        there = replace(view, round=named)
        reads_reports = id_ in rounds_of_reports(view) or not round_.asks_rating
        left_out = not_retrieved if reads_reports else set()
        if round_.asks_rating:
            counting = {review for review in ratings.finished(connection, there) if review[0] not in left_out}
            acts = [act for act in rated.get(id_, ()) if (act.paper, act.person) in counting]
        else:
            acts = answered.get(id_, [])
        if round_.is_shortlist or not (acts or id_ in decided):
            continue
        reviews = {(act.paper, act.person) for act in acts}
        # A blind round that has all papers hides the work of every other round too.
        blinding = [past for own, past in blindings.items() if own == id_ or view.rounds[own].whole]
        is_hidden = blind_round_sharing_papers(connection, there)
        in_turn = [turn for turn in turns.get(id_, ()) if (turn.paper, turn.person) in reviews]
        points = [own for paper, own in ratings.points_by_reviewer(connection, there).items() if paper not in left_out]
        readers = sorted({turn.person for turn in in_turn if not is_hidden or turn.person == view.you.id})
        yield Pass(
            round=round_,
            reads_reports=reads_reports,
            reviews=dict(sorted(Counter(spellings.get(person, "") for _, person in reviews).items())),
            by_number_of_reviews=Counter(Counter(paper for paper, _ in reviews).values()),
            ratings=len(acts),
            blind_ratings=sum(any(_value_at(past, act) for past in blinding) for act in acts),
            agreement=None if is_hidden else agreement(points, ordinal=not round_.scale.three_way),
            decided=len({act.paper for act in decided.get(id_, ())}),
            deciders=sorted({spellings[act.person] for act in decided.get(id_, ()) if act.person in spellings}),
            learned={spellings.get(who, ""): number for who, number in _learned(connection, id_, in_turn).items()},
            stopping_tests=list(_stopping_tests(connection, there, readers)) if has_unread and round_.whole else (),
        )


def _value_at(past: Sequence[Setting], act: Act) -> object:
    """What a setting was when somebody acted."""
    before = bisect(past, act.moment, key=attrgetter("moment"))
    return past[before - 1].value if before else None


def _learned(connection: Connection, round_id: str, turns: Sequence[Act]) -> Counter[str]:
    """How many papers each person took from their queue while it put the most likely relevant first."""
    orders: dict[str, list[Setting]] = {}
    for setting in reporting.past_queue_orders(connection, round_id):
        orders.setdefault(setting.owner, []).append(setting)
    return Counter(turn.person for turn in turns if _value_at(orders.get(turn.person, ()), turn) == QueueOrder.RELEVANT)


def _stopping_tests(connection: Connection, view: Viewpoint, readers: Sequence[str]) -> Iterator[StoppingTest]:
    """The test as each of these people would see it now, if they have papers left."""
    from annotator.core.learning.stopping import CONFIDENCE, RECALL  # loads NumPy

    for person in filter(None, (names.by_id(connection, id_) for id_ in readers)):
        test = stopping_of(connection, replace(view, you=person), RECALL)
        if test.read and test.unread:
            yield StoppingTest(person.name, len(test.read), test.p, test.may_stop, RECALL, CONFIDENCE)
