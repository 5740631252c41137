"""Kills a process at a random moment of its work, and checks that the project has all that it acknowledged.

    .venv/bin/python -m tests.store.killing ROUNDS

It needs fork, which spares each round the start of an interpreter.
"""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from annotator import Project
from annotator.bundled import bundled
from annotator.store import edition, revisions
from tests.made_up import ABSTRACTS, papers

NEXT = """
from alembic import op
revision, down_revision = "0002", "0001"
def upgrade():
    op.execute("CREATE TABLE added (n)")
"""
BATCH, RETURNS = 20, 8


def rating(folder, done):
    with Project.open(folder / "p.annot") as project:
        for step in count():
            project.ratings.set(1, 1 + step % 5, str(step))
            done()


def importing(folder, done):
    with Project.open(folder / "p.annot") as project:
        for step in count():
            project.sources.import_text("\n\n".join(f"Moth {step} of kind {n} flew." for n in range(BATCH)))
            done()


def receiving(folder, done):
    with Project.open(folder / "p.annot") as project:
        for step in range(RETURNS):
            project.exchange.receive([folder.parent / f"{step}.annot"])
            done()


def migrating(folder, done):
    Project.open(folder / "p.annot").close()
    done()


def steps_stored(work, project):
    """A step that is there only in part gives a fraction."""
    shown = papers(project)
    assert [paper.fields.abstract for paper in shown[:6]] == ABSTRACTS
    if work is rating:
        return int(shown[0].ratings[0].comment) + 1 if shown[0].ratings else 0
    if work is importing:
        return (len(shown) - 6) / BATCH
    return sum(len(paper.ratings) for paper in shown) / 6 if work is receiving else 1


def killed(work, folder, delay):
    """The number of steps that it had acknowledged."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            work(folder, lambda: os.write(writing, b"."))
        except BaseException:
            os._exit(1)
        os._exit(0)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != 1
    os.close(writing)
    with os.fdopen(reading, "rb") as acknowledged:
        return len(acknowledged.read())


def prepare(scratch):
    with Project.create(scratch / "template.annot") as project:
        project.sources.import_text("\n\n".join(ABSTRACTS))
    for step in range(RETURNS):
        with Project.open(
            shutil.copy(scratch / "template.annot", scratch / f"{step}.annot"), reviewer=f"R{step}"
        ) as copy:
            copy.ratings.set(copy.papers.find(), 3)
    scripts = shutil.copytree(bundled("db"), scratch / "db")
    (scripts / "versions" / "0002_next.py").write_text(NEXT)
    revisions.bundled = lambda _, *parts: scripts.joinpath(*parts)


def seconds_to_migrate(scratch):
    """In a process of its own, like those that are killed, so that the kills are spread over all of that work."""
    edition.REVISION, began = "0002", time.monotonic()
    shutil.copy(scratch / "template.annot", scratch / "p.annot")
    if not (child := os.fork()):
        try:
            migrating(scratch, lambda: None)
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    return time.monotonic() - began


def main(rounds, scratch):
    os.environ["ANNOTATOR_HOME"] = str(scratch / "home")
    prepare(scratch)
    chance, interrupted, migration_time = random.Random(1), Counter(), seconds_to_migrate(scratch)
    for number in range(rounds):
        work = (rating, importing, receiving, migrating)[number % 4]
        edition.REVISION = "0002" if work is migrating else "0001"
        (folder := scratch / "round").mkdir()
        shutil.copy(scratch / "template.annot", folder / "p.annot")
        acknowledged = killed(work, folder, chance.uniform(0, 1.1 * migration_time if work is migrating else 0.2))
        with Project.open(folder / "p.annot") as project:
            assert steps_stored(work, project) in (acknowledged, acknowledged + 1), (number, work.__name__)
            assert project.check().problems == (), (number, work.__name__)
        interrupted[work.__name__] += acknowledged < {receiving: RETURNS, migrating: 1}.get(work, sys.maxsize)
        shutil.rmtree(folder)
    print(f"{rounds} rounds, nothing lost. Killed before it had finished: {dict(interrupted)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(int(sys.argv[1]), Path(name))
