"""Measures how many topics keep their names when a few papers are added.

    .venv/bin/python -m tests.benchmarks.topic_names FILE... --added N

The files are imported together. Five times, all but N random papers are grouped, the N are brought back from the trash,
and the project is opened and grouped again.
"""

import argparse
import os
import random
import shutil
import tempfile
from pathlib import Path

from annotator import Project

TRIALS = 5


def names(path):
    with Project.open(path) as project:
        return {topic.name for topic in project.learning.topics().topics}


def trial(whole, folder, added, seed):
    """How many names stayed, and how many there were."""
    os.environ["ANNOTATOR_HOME"] = str(folder / f"home-{seed}")
    path = shutil.copy(whole, folder / f"{seed}.annot")
    with Project.open(path) as project:
        held_back = random.Random(seed).sample(list(project.papers.find()), added)
        project.papers.trash(held_back)
    before = names(path)
    with Project.open(path) as project:
        project.papers.restore(held_back)
    return len(before & names(path)), len(before)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--added", type=int, required=True)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ANNOTATOR_HOME"] = scratch
        with Project.create(whole := Path(scratch, "whole.annot")) as project:
            size = project.sources.import_files(arguments.files).papers
        trials = [trial(whole, Path(scratch), arguments.added, seed) for seed in range(TRIALS)]
    kept, total = map(sum, zip(*trials, strict=True))
    print(f"{arguments.added} added to {size - arguments.added:,}: {kept} of {total} names stayed")


if __name__ == "__main__":
    main()
