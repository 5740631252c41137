"""Times what short numbers add to an import, and the reads and files of a large discussion.

Run it as `python -m tests.benchmarks.discussion CORPUS_FOLDER`.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from annotator import Project
from annotator.store.derived import short_ids as deriving
from annotator.store.reads import short_ids as reading
from tests.benchmarks.corpus import write_csv

IMPORTED, DISCUSSED, REVIEWERS = 100_000, 5000, 100


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def time_numbering(corpus, scratch):
    table, spent = write_csv(corpus, IMPORTED, scratch / "large.csv"), Counter()

    def timed(call):
        def wrapper(*arguments, **options):
            began, result = time.perf_counter(), call(*arguments, **options)
            spent["numbering"] += time.perf_counter() - began
            return result

        return wrapper

    with ExitStack() as stack, Project.create(scratch / "large.annot") as project:
        for module, name in ((reading, "for_import"), (deriving, "refresh_runs"), (deriving, "refresh")):
            stack.enter_context(mock.patch.object(module, name, timed(getattr(module, name))))
        for what, work in (
            (f"{IMPORTED:,} papers", lambda: project.sources.import_files([table])),
            ("one more", lambda: project.sources.import_text("Moths love lamps.")),
        ):
            print(f"Importing {what}: {seconds(work):.2f} s, of which numbering {spent.pop('numbering'):.2f} s")


def time_discussion(corpus, scratch):
    with Project.create(scratch / "committee.annot", reviewer="chair") as project:
        project.sources.import_files([write_csv(corpus, DISCUSSED, scratch / "submissions.csv")])
        project.fields.define("Strengths", form=True)
        project.reviewers.add(*(names := [f"Reviewer {number}" for number in range(REVIEWERS)]))
        project.assignments.top_up(3)
        for name in names:
            project.reviewers.act_as(name)
            project.ratings.set(own := project.papers.queue(), 3, "Sound, but the baseline is weak.")
            project.answers.set(own, "Strengths", "Clear writing.")
        project.reviewers.act_as("chair")
        news, send = project.discussions.news, lambda: project.exchange.send(scratch / "sent.annot", names[0])
        send()
        for what, work in (
            ("One reviewer’s file before", send),
            ("Starting, with leads", lambda: project.discussions.start(with_leads=True)),
            ("One reviewer’s file after", send),
            ("All that is new to the chair", news.all),
            ("What is new on one paper, the first time", lambda: news.of(1)),
            ("What is new on one paper", lambda: news.of(2)),
        ):
            print(f"{what}: {1000 * seconds(work):.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_HOME"] = str(Path(folder, "home"))
        time_numbering(Path(sys.argv[1]), Path(folder))
        time_discussion(Path(sys.argv[1]), Path(folder))
