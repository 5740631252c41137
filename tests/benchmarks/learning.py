"""Measures the learning queue.

    .venv/bin/python -m tests.benchmarks.learning quality SCREENING_FOLDER [--meaning] [--buscarpy PYTHON]
    .venv/bin/python -m tests.benchmarks.learning speed CORPUS_FOLDER

A screening set is a `*.csv.gz` with id, title, abstract and included. PYTHON is one that has buscarpy installed.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the window's learning process

from annotator import Project
from annotator.core.learning.stopping import p_value
from annotator.project.simulation import simulate
from tests.benchmarks import corpus
from tests.benchmarks.timing import command, milliseconds, report

PEER = """import json, sys, buscarpy
found = json.load(sys.stdin)
print(json.dumps([buscarpy.calculate_h0(found[:n], len(found)) for n in range(1, len(found) - 20, 10)]))"""


def quality(folder, with_model, peer):
    replays = []
    for path in sorted(folder.glob("*.csv.gz")):
        began = time.perf_counter()
        replays.append(replay := simulate(path, "included", with_model=with_model)[1])
        figures = (
            f"loss {replay.loss:.4f}, WSS@95 {replay.wss95:.3f}, stop after {replay.stop_at / len(replay.order):.0%}"
        )
        figures += f" at recall {replay.recall_at_stop:.3f}, {time.perf_counter() - began:.0f} s"
        if peer:
            found = [int(label) for label in replay.found]
            theirs = json.loads(subprocess.check_output([peer, "-c", PEER], input=json.dumps(found).encode()))
            ours = [p_value(found[:n], len(found) - n) for n in range(1, len(found) - 20, 10)]
            figures += f"; {len(ours)} p-values within {max(abs(a - b) for a, b in zip(ours, theirs, strict=True)):.0e}"
        report(path.name, figures)
    loss, saved = (statistics.mean(getattr(replay, name) for replay in replays) for name in ("loss", "wss95"))
    report("Mean", f"loss {loss:.4f}, WSS@95 {saved:.3f}")


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def speed(folder, scratch, size):
    """2,000 ratings, of which those that speak of translation are relevant."""
    path = scratch / f"{size}.annot"
    command("import", path, corpus.write_csv(folder, size, scratch / "corpus.csv"))
    with Project.open(path) as project:
        learning, papers, relevant = project.learning, project.papers.find(), set(project.papers.find("translation"))
        seconds, memory = timed(learning.ranking), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        report(f"{size:,}: features", f"{seconds:.1f} s, peak {memory:.0f} MB")
        rated = papers[:: len(papers) // 2000][:2000]
        project.ratings.set([paper for paper in rated if paper in relevant], 5)
        project.ratings.set([paper for paper in rated if paper not in relevant], 1)
        report("  first training", f"{timed(learning.ranking) * 1000:.0f} ms")
        project.queue.choose("relevant")
        times = []
        for _ in range(40):
            paper = project.papers.queue()[0]
            project.ratings.set(paper, 5 if paper in relevant else 1)
            times.append(timed(learning.ranking))
        report("  retraining and ranking", milliseconds(times))
        report("  similar papers", milliseconds([timed(learning.insight, paper) for paper in papers[:40]]))
        report("  topics", f"{timed(learning.topics):.1f} s")
    with Project.open(path) as project:
        report("  from the cache, and ranked", f"{timed(project.learning.ranking):.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["quality", "speed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--meaning", action="store_true")
    parser.add_argument("--buscarpy")
    given = parser.parse_args()
    if given.what == "quality":
        quality(given.folder, given.meaning, given.buscarpy)
    else:
        with tempfile.TemporaryDirectory() as home:
            os.environ["ANNOTATOR_HOME"] = home
            for size in (15_000, 100_000):
                speed(given.folder, Path(home), size)
