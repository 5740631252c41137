"""Times assignment and compares it with the optimum, and simulates calibration.

    .venv/bin/python -m tests.benchmarks.assignment CORPUS_FOLDER

Each reviewer's profile is five corpus abstracts. One pair in a hundred has a bid, and one in five hundred a conflict.
"""

import resource
import sys
import time
from itertools import islice

import numpy as np
from scipy.stats import spearmanr

from annotator.core.calibration import calibrated
from annotator.core.planning import optimal
from annotator.core.planning.expertise import Expertise
from annotator.core.planning.fairness import lifted
from annotator.core.planning.problem import Problem
from tests.benchmarks.duplicates import corpus


def assigning(texts, papers, reviewers):
    chance = np.random.default_rng(1)
    profiles = [texts[papers + 5 * at : papers + 5 * at + 5] for at in range(reviewers)]
    began = time.perf_counter()
    scores = 0.9 * Expertise(texts[:papers], profiles).scores
    print(f"{papers:,} x {reviewers:,}: expertise in {time.perf_counter() - began:.1f} s")
    scores += (chance.random(scores.shape) < 0.01) * chance.choice([-2, 1, 2], scores.shape)
    limits = np.full(papers, 3), np.zeros(reviewers, int), np.full(reviewers, papers)
    problem = Problem(scores, chance.random(scores.shape) > 0.002, *limits)
    began = time.perf_counter()
    best = optimal.best_plan(problem)
    solved = time.perf_counter() - began
    fair = lifted(problem, best)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"  solved in {solved:.2f} s, lifted by {time.perf_counter() - began:.2f} s, {memory:.0f} MB")
    optimal._EXACT_UP_TO, usual = scores.size, optimal._EXACT_UP_TO
    optimum = scores[optimal.best_plan(problem)].sum()
    optimal._EXACT_UP_TO = usual
    for name, plan in (("solved", best), ("lifted", fair)):
        served, loads = np.sort((scores * plan).sum(axis=1) / 3), plan.sum(axis=0)
        print(
            f"  {name}: {100 * (1 - scores[plan].sum() / optimum):.3f}% from the optimum, loads {loads.min()} to "
            f"{loads.max()}, the worst-served 1% at {served[: papers // 100].mean():.3f}"
        )


def calibrating(offset_variance, runs=300):
    chance, gains = np.random.default_rng(1), []
    for _ in range(runs):
        quality, offsets = chance.normal(0, 1.28**0.5, 200), chance.normal(0, offset_variance**0.5, 30)
        ratings = {
            paper: {
                str(who): round(5.5 + true + offsets[who] + chance.normal(0, 1.27**0.5))
                for who in chance.choice(30, 3, False)
            }
            for paper, true in enumerate(quality)
        }
        raw = [np.mean(list(unit.values())) for unit in ratings.values()]
        gains.append(spearmanr(quality, list(calibrated(ratings).means.values()))[0] - spearmanr(quality, raw)[0])
    print(f"Calibration, offset variance {offset_variance}: Spearman gains {np.mean(gains):+.4f} on average")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    abstracts = [f"{record.title} {record.abstract}" for record in islice(corpus(sys.argv[1]), 15_000)]
    assigning(abstracts, 1000, 100)
    assigning(abstracts, 10_000, 1000)
    for variance in (0, 0.24, 1):
        calibrating(variance)
