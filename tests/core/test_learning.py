import random
from math import comb, floor

import numpy as np
import pytest
from scipy.optimize import minimize

from annotator.core.learning import clustering, features, map_layout, phrases, svm
from annotator.core.learning.prediction import Predictor, raising_words
from annotator.core.learning.simulation import Replay, replay
from annotator.core.learning.stopping import Stopping, p_value
from annotator.core.learning.terms import Document
from tests.made_up import SUBJECTS, on_subjects


def vectors(texts):
    return features.build([Document("", text) for text in texts], len(texts))


def test_the_solver_finds_the_optimum_of_the_squared_hinge():
    papers = vectors(on_subjects(24))[1]
    rows = np.hstack([papers.terms.toarray(), papers.dense, np.ones((24, 1))])
    signs, costs = np.float32([1, -1, -1] * 8), np.float32([9, 2, 0.3] * 8)

    def objective(weights):
        short = np.maximum(1 - signs * (rows @ weights), 0)
        return weights @ weights / 2 + costs @ short**2, weights - rows.T @ (2 * costs * signs * short)

    best = minimize(objective, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", tol=1e-12).x
    found = svm.coefficients(papers, signs, costs, np.zeros(24, np.float32))
    assert rows @ (rows.T @ found) == pytest.approx(rows @ best, abs=0.01)


@pytest.mark.parametrize(
    ("likings", "first", "last"),
    [
        ({0: 1, 1: -1}, 0, 1),
        ({0: 1}, 0, None),
        ({1: -1}, None, 1),
        ({0: 0, 1: -1}, 0, 1),
        ({0: 0.5, 1: 1, 2: -1}, 1, 2),
        ({0: 1, 1: 0, 2: -0.5}, 0, 2),
    ],
)
def test_papers_on_the_best_liked_subject_come_first(likings, first, last):
    order = [row % 4 for row in Predictor(vectors(on_subjects(40))[1]).predict(likings).order if row not in likings]
    assert first is None or set(order[:5]) == {first}
    assert last is None or order[-12:].count(last) > 4


def test_a_sentence_alone_orders_papers_and_names_its_words():
    texts = on_subjects(40)
    vocabulary, papers = vectors(texts)
    prediction = Predictor(papers).predict({}, vocabulary.vectors([Document("", "the melting of glaciers")]))
    assert {row % 4 for row in prediction.order[:5]} == {1}
    assert set(raising_words(Document("", "The glacier is melting in a garden."), vocabulary, prediction)) == {
        "glacier",
        "melting",
    }


@pytest.mark.parametrize("texts", [[], [""], ["", "", ""], ["same", "same", "same"], ["蜜蜂舞蹈", "蜜蜂", "?!"]])
def test_tiny_and_empty_libraries_give_finite_scores(texts):
    papers = vectors(texts)[1]
    assert Predictor(papers).predict({}) is None
    if texts:
        assert np.isfinite(Predictor(papers).predict({0: 1}).scores).all()
        points = clustering.subjects(texts)
        assert np.isfinite(map_layout.lay_out(points, clustering.grouped(points, 2))).all()


def test_a_replay_learns_a_label_only_after_showing_its_paper():
    papers, asked = vectors(on_subjects(40))[1], []
    honest = replay(papers, [0, 1], lambda row: asked.append(row) or row % 4 == 0)
    assert asked == honest.order and sorted(asked) == list(range(40))
    assert honest.loss == 0 and honest.recall_at_stop == 1
    late = set(honest.order[6:])
    flipped = replay(papers, [0, 1], lambda row: (row % 4 == 0) != (row in late))
    assert flipped.order[:7] == honest.order[:7] and flipped.order != honest.order


@pytest.mark.parametrize(
    ("found", "loss", "saved"),
    [([1, 0, 0, 0], 0, 0.7), ([0, 0, 1, 1], 1, -0.05), ([1, 0, 1, 0], 0.25, 0.2), ([0], None, None)],
)
def test_scores(found, loss, saved):
    scored = Replay((), found, 0)
    assert (scored.loss, scored.wss95) == pytest.approx((loss, saved))


def exact_p(read, unread):
    """Every stretch, in whole numbers."""
    values = []
    for size in range(1, len(read) + 1):
        seen = sum(read[-size:])
        relevant = floor(sum(read) / 0.95 + 1) - sum(read) + seen
        others = unread + size - relevant
        ways = sum(comb(relevant, k) * comb(others, size - k) for k in range(seen + 1)) if others >= 0 else 0
        values.append(ways / comb(unread + size, size))
    return min(values)


@pytest.mark.parametrize("seed", range(12))
def test_the_p_value_is_the_hypergeometric_tail(seed):
    chance = random.Random(seed)
    read = [chance.random() < 0.97**at for at in range(chance.randint(1, 150))]
    unread = chance.choice([0, 1, 20, 300])
    assert p_value(read, unread) == pytest.approx(exact_p(read, unread), abs=1e-9)


def test_the_advice_says_how_much_more_is_needed():
    early = Stopping([True] * 30 + [False] * 20, 400)
    assert early.advice.startswith("Keep reading") and f"{early.more_needed} more papers" in early.advice
    after = [Stopping([*early.read, *[False] * n], 400 - n) for n in (early.more_needed - 1, early.more_needed)]
    assert [stopping.may_stop for stopping in after] == [False, True]
    assert "with 95% confidence you have found at least 95% of the relevant papers" in after[1].advice
    assert not Stopping([], 0).may_stop


@pytest.mark.parametrize("size", [24, 400])
def test_topics_are_found_named_and_kept_apart_on_the_map(size):
    texts = on_subjects(size)
    points = clustering.subjects(texts) if size < clustering.SMALL else features.unit(vectors(texts)[1].dense)
    groups = clustering.grouped(points, 4)
    assert len({(row % 4, group) for row, group in enumerate(groups)}) == 4
    for names, subject in zip(phrases.names([texts[at::4] for at in range(4)], 2), SUBJECTS, strict=True):
        assert set(" ".join(names).split()) <= set(subject.split())
    places = map_layout.lay_out(points, groups)
    (left, top), (right, bottom) = places[::4].min(axis=0) - 0.001, places[::4].max(axis=0) + 0.001
    inside = map_layout.enclosed(places, [(left, top), (right, top), (right, bottom), (left, bottom)])
    assert np.flatnonzero(inside).tolist() == list(range(0, size, 4))
