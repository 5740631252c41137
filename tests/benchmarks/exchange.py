"""Times receiving: 50,000 facts in one file, and the returns of 100 reviewers.

    .venv/bin/python -m tests.benchmarks.exchange CORPUS_FOLDER

The project has 5,000 corpus papers. Each time includes the backup that is made first.
"""

import json
import os
import sys
import tempfile
import time
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from annotator import Project
from tests.benchmarks.duplicates import corpus


def timed(name, project, files):
    began = time.perf_counter()
    report = project.exchange.receive(files)
    received = time.perf_counter()
    project.history.undo()
    print(f"{name}: {report} in {received - began:.2f} s; undone in {time.perf_counter() - received:.2f} s")


def main(folder, scratch):
    os.environ["ANNOTATOR_HOME"] = str(scratch)
    with Project.create(scratch / "chair.annot") as project:
        project.sources.import_text("\n".join(json.dumps(asdict(record)) for record in islice(corpus(folder), 5000)))
        names = [f"Reviewer {number}" for number in range(100)]
        project.reviewers.add(*names)
        project.assignments.top_up(3)
        project.exchange.send(scratch / "whole.annot")
        with Project.open(scratch / "whole.annot") as copy:
            for name in names[:10]:
                copy.reviewers.act_as(name)
                copy.ratings.set(copy.papers.find(), 3)
        timed("One file", project, [scratch / "whole.annot"])
        began = time.perf_counter()
        files = project.exchange.send_each(scratch, names)
        print(f"100 sends: {time.perf_counter() - began:.1f} s, {files[0].stat().st_size / 1e6:.1f} MB each")
        for file in files:
            with Project.open(file) as copy, copy.all_or_nothing():
                for paper in copy.papers.queue():
                    copy.ratings.set(paper, 1 + paper % 5)
        timed("100 returns", project, files)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        main(sys.argv[1], Path(name))
